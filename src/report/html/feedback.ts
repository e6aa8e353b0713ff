import { fileAndLine } from "../../model/notebook.ts";
import { type Location, pendingPointsOf, type Result, roundPoints, unmarkedPoints } from "../../model/result.ts";
import {
  byItem,
  type Finding,
  findingsOf,
  furtherReasons,
  placeOf,
  remarksOf,
  toldOnce,
  totalOf,
} from "../findings.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { isPending, waitingPoints } from "../waiting.ts";
import {
  count,
  editHeading,
  gradebookWords,
  hasNoMark,
  STATUS_HEADLINES,
  salvageSentence,
  signed,
  smallPrint,
  suspectSentence,
  waitingSentences,
} from "../wording.ts";
import { comparison } from "./comparison.ts";
import { faultHighlights, type Listing, listingOf } from "./listing.ts";

/** All that there is to say of one submission, below its heading. `scope` starts each of its element ids. */
export function feedback(result: Result, scope: string): Content {
  const { faults: all, notes, undecided } = findingsOf(result);
  const faults = toldOnce(all);
  const comments = result.comments ?? [];
  const linked = [...notes, ...undecided, ...comments].flatMap((it) => placeOf(it) ?? []);
  const listing = listingOf(result, [...faultHighlights(result, faults), ...linked], scope);
  const cards = (findings: Finding[]): Markup[] => findings.map((finding) => card(finding, finding.title, listing));
  const adjustments = result.adjustments.map(
    ({ points, reason }) => markup`${points !== 0 && markup`<b>${signed(points)}:</b> `}${reason}`,
  );
  const remarks = remarksOf(result).map(({ text, location }) => markup`${text} ${linkTo(location, listing)}`);
  const numbered = faults.map((fault, i) => card(fault, `${i + 1}. ${fault.title}`, listing));
  return [
    statusCard(result, faults, listing),
    listCard("For your instructor to review", furtherReasons(result), "card doubt"),
    listCard("Adjustments, included in the mark", adjustments, "card"),
    section("What to fix", numbered),
    listCard("Comments from your marker", remarks, "card"),
    section("What the grader could not judge", cards(undecided)),
    section("Notes that cost no points", cards(notes)),
    result.status === "graded" && section("Points", [pointsByItem(result)]),
    section(
      "About what you handed in",
      result.notices.map((notice) => markup`<p class="said">${notice}</p>`),
    ),
    section("Your code", listing.files),
    markup`<footer>${smallPrint(result).join(" ")}</footer>`,
  ];
}

/** Whose work it is, the mark, and what the gradebook holds. */
export function heading(result: Result): Markup {
  const { id, name, assignment, score, maxScore, gradebook } = result;
  const waiting = waitingPoints(result);
  const outOf = markup`<small> / ${roundPoints(maxScore - unmarkedPoints(result))}${waiting > 0 && " so far"}</small>`;
  const about = name && name !== id ? `${assignment.title} · ${id}` : assignment.title;
  const remarks = [
    ...waitingSentences(result),
    gradebook && `Gradebook: ${gradebookWords(gradebook)}. ${(waiting === 0 && gradebook.why) || ""}`.trim(),
  ].map((remark) => remark && markup`<p class="soft">${remark}</p>`);
  return markup`<header class="top"><div><h1>${name || id}</h1><p class="soft">${about}</p></div>
<div class="outcome"><p class="mark">${hasNoMark(result) ? "No mark" : [score ?? 0, outOf]}</p>${remarks}</div></header>`;
}

function statusCard(result: Result, faults: Finding[], listing: Listing): Content {
  const { status, message, location, checks } = result;
  const salvage = salvageSentence(result);
  if (status === "graded" && !message && !salvage) {
    const passed = checks.every((check) => check.status === "passed" || check.manual || check.maxScore === 0);
    const praise = markup`<p class="card good"><b>Nothing to fix.</b> Every check that carries points passed.</p>`;
    return passed && faults.length === 0 && praise;
  }
  const detail = status === "compile-error" ? preformatted(message ?? "") : markup`<p class="said">${message}</p>`;
  return markup`<section class="card doubt"><h2>${STATUS_HEADLINES[status]}</h2>${detail}${[
    location && markup`<p>The first error is at ${linkTo(location, listing)}.</p>`,
    salvage && markup`<p><b>${salvage}</b></p>`,
  ]}</section>`;
}

function listCard(title: string, entries: Content[], classes: string): Content {
  const list = entries.map((entry) => markup`<li class="said">${entry}</li>`);
  return list.length > 0 && markup`<section class="${classes}"><h2>${title}</h2><ul>${list}</ul></section>`;
}

function section(title: string, content: Markup[]): Content {
  return content.length > 0 && markup`<section><h2>${title}</h2>${content}</section>\n`;
}

function card(finding: Finding, title: string, listing: Listing): Markup {
  const { lost, pending, hidden, message, difference, errorOutput, suspect, fix, knockOn } = finding;
  return markup`<article class="card"><header><h3>${title}</h3>${[
    linkTo(placeOf(finding), listing),
    hidden && markup`<span class="soft">hidden check</span>`,
    lost > 0 && markup`<strong class="bad">−${count(lost, "point")}</strong>`,
    Boolean(pending) && markup`<strong>${count(pending ?? 0, "point")} waiting</strong>`,
  ]}</header><p class="said">${message}</p>${[
    difference && comparison(difference),
    errorOutput && markup`<p class="soft">It wrote to standard error:</p>${preformatted(errorOutput)}`,
    suspect && markup`<p><b>${suspectSentence(suspect)}</b></p>`,
    fix?.edits.map(
      (edit) => markup`<p class="soft">${editHeading(edit)}${!fix.forStudent && " (not shown to the student)"}:</p>\
<pre class="edit"><del>− ${edit.before.trim()}</del><ins>+ ${edit.after.trim()}</ins></pre>`,
    ),
    knockOn && markup`<p class="soft">${knockOn}</p>`,
  ]}</article>\n`;
}

function linkTo(location: Location | undefined, listing: Listing): Content {
  if (!location) return undefined;
  const [anchor, place] = [listing.anchorOf(location), fileAndLine(location)];
  return anchor ? markup`<a href="#${anchor}">${place}</a>` : markup`<span class="soft">${place}</span>`;
}

/** A tab becomes one space, which is how a compiler counts it when it places a caret. */
function preformatted(text: string): Markup {
  return markup`<pre>${text.trimEnd().replaceAll("\t", " ")}</pre>`;
}

function pointsByItem(result: Result): Markup {
  const { checks, deductions } = result;
  const items = [...byItem(checks)].map(([item, parts]) => {
    const [score, maxScore] = [totalOf(parts, "score"), totalOf(parts, "maxScore")];
    if (parts.some(({ status }) => status === "unmarked")) {
      return unmarkedPoints(result) > 0 && entry(`… ${item}`, `${maxScore} to mark`, false);
    }
    const pending = totalOf(parts.filter(isPending), "maxScore");
    if (pending > 0 && pendingPointsOf(result) > 0)
      return entry(`… ${item}`, `${score} / ${maxScore}, with ${pending} undecided`, false);
    const passed = parts.every((part) => part.status === "passed" || part.maxScore === 0);
    const sign = score < maxScore ? "✗" : passed ? markup`<span class="good">✓</span>` : "○";
    return maxScore > 0 && entry(markup`${sign} ${item}`, `${score} / ${maxScore}`, score < maxScore);
  });
  const deducted = deductions.map(({ id, points }) => entry(`✗ ${id} (deduction)`, `−${points}`, true));
  const kept = checks.some(({ status, score }) => score > 0 && ["consequence", "undecided"].includes(status));
  const key =
    kept &&
    markup`<p class="soft">○ No points were taken: it is spoilt only by another fault, or is left to the instructor.</p>`;
  return markup`<dl class="points">${items}${deducted}</dl>${key}`;
}

function entry(name: Content, points: string, lost: boolean): Markup {
  return markup`<div${lost && markup` class="bad"`}><dt>${name}</dt><dd>${points}</dd></div>`;
}
