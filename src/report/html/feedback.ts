import type { Result } from "../../model/result.ts";
import { byItem, type Finding, findingsOf, totalOf } from "../findings.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { verbatim } from "../terminal.ts";
import { count, fileAndLine, STATUS_HEADLINES, signed, smallPrint } from "../wording.ts";
import { comparison } from "./comparison.ts";
import { type Listing, listingOf } from "./listing.ts";

/** All that there is to say of one submission. `scope` starts each of its element ids. */
export function feedback(result: Result, scope: string): Content {
  const { faults, notes, undecided } = findingsOf(result);
  const listing = listingOf(result.sources, scope, faults, [...notes, ...undecided]);
  const cards = (findings: Finding[]): Markup[] => findings.map((finding) => card(finding, finding.title, listing));
  const adjustments = result.adjustments.map(({ points, reason }) => markup`<b>${signed(points)}:</b> ${reason}`);
  const numbered = faults.map((fault, i) => card(fault, `${i + 1}. ${fault.title}`, listing));
  return [
    heading(result),
    statusCard(result, faults),
    listCard("For your instructor to review", result.review, "card doubt"),
    listCard("Adjustments, included in the mark", adjustments, "card"),
    section("What to fix", numbered),
    section("Undecided, so the points are kept", cards(undecided)),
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

function heading({ id, name, assignment, score, maxScore }: Result): Markup {
  const mark = score === null ? "No mark" : markup`${score}<small> / ${maxScore}</small>`;
  const about = name && name !== id ? `${assignment.title} · ${id}` : assignment.title;
  return markup`<header class="top"><div><h1>${name || id}</h1><p class="soft">${about}</p></div>
<p class="mark">${mark}</p></header>`;
}

function statusCard({ status, message, checks }: Result, faults: Finding[]): Content {
  if (status === "graded" && !message) {
    const clean = faults.length === 0 && checks.every((check) => check.status === "passed" || check.maxScore === 0);
    return clean && markup`<p class="card good"><b>Nothing to fix.</b> Every check that carries points passed.</p>`;
  }
  const detail =
    status === "compile-error"
      ? markup`<pre>${verbatim(message ?? "").join("\n")}</pre>`
      : markup`<p class="said">${message}</p>`;
  return markup`<section class="card doubt"><h2>${STATUS_HEADLINES[status]}</h2>${detail}</section>`;
}

function listCard(title: string, entries: Content[], classes: string): Content {
  const list = entries.map((entry) => markup`<li class="said">${entry}</li>`);
  return list.length > 0 && markup`<section class="${classes}"><h2>${title}</h2><ul>${list}</ul></section>`;
}

function section(title: string, content: Markup[]): Content {
  return content.length > 0 && markup`<section><h2>${title}</h2>${content}</section>\n`;
}

function card({ lost, message, location, difference, knockOn }: Finding, title: string, listing: Listing): Markup {
  const anchor = location && listing.anchorOf(location);
  const place = location && fileAndLine(location);
  return markup`<article class="card"><header><h3>${title}</h3>${[
    anchor ? markup`<a href="#${anchor}">${place}</a>` : place && markup`<span class="soft">${place}</span>`,
    lost > 0 && markup`<strong class="bad">−${count(lost, "point")}</strong>`,
  ]}</header><p class="said">${message}</p>${[
    difference && comparison(difference),
    knockOn && markup`<p class="soft">${knockOn}</p>`,
  ]}</article>\n`;
}

function pointsByItem({ checks, deductions }: Result): Markup {
  const items = [...byItem(checks)].map(([item, parts]) => {
    const [score, maxScore] = [totalOf(parts, "score"), totalOf(parts, "maxScore")];
    const passed = parts.every((part) => part.status === "passed" || part.maxScore === 0);
    const sign = score < maxScore ? "✗" : passed ? markup`<span class="good">✓</span>` : "○";
    return maxScore > 0 && entry(markup`${sign} ${item}`, `${score} / ${maxScore}`, score < maxScore);
  });
  const deducted = deductions.map(({ id, points }) => entry(`✗ ${id} (deduction)`, `−${points}`, true));
  const kept = checks.some(({ status, maxScore }) => maxScore > 0 && ["consequence", "undecided"].includes(status));
  const key =
    kept &&
    markup`<p class="soft">○ No points were taken: it is spoilt only by another fault, or is left to the instructor.</p>`;
  return markup`<dl class="points">${items}${deducted}</dl>${key}`;
}

function entry(name: Content, points: string, lost: boolean): Markup {
  return markup`<div${lost && markup` class="bad"`}><dt>${name}</dt><dd>${points}</dd></div>`;
}
