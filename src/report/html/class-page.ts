import type { Result } from "../../model/result.ts";
import { figuresOf, lossesOf, reviewReasons, statusCounts } from "../class-figures.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { commonMistakes, type Mistake } from "../mistakes.ts";
import { count, STATUS_WORDS } from "../wording.ts";
import { CLASS_SCRIPT } from "./class-script.ts";
import { distribution } from "./distribution.ts";
import { htmlDocument } from "./document.ts";
import { feedback } from "./feedback.ts";
import { CLASS_STYLE, FEEDBACK_STYLE } from "./style.ts";

const MAX_MISTAKES = 12;
const COLUMNS = ["Student", "Id", "Mark", "Status", "Lost"];

type LinkTo = (result: Result) => Markup;

/** The instructor's report.html: the class at a glance, and each student's feedback behind a link. */
export function classPage(results: readonly Result[]): string {
  return [...classPagePieces(results)].join("");
}

/** The same page a student at a time, which spares a large class one huge string. */
export function classPagePieces(results: readonly Result[]): Iterable<string> {
  const title = results[0]?.assignment.title ?? "No submissions";
  const [style, body] = [FEEDBACK_STYLE + CLASS_STYLE, bodyPieces(title, results)];
  return htmlDocument({ title: `${title}: class report`, style, script: CLASS_SCRIPT, body });
}

function* bodyPieces(title: string, results: readonly Result[]): Generator<Markup> {
  const numbers = new Map(results.map((result, i) => [result, i + 1]));
  const linkTo: LinkTo = (result) => markup`<a href="#student-${numbers.get(result)}">${result.name || result.id}</a>`;
  yield markup`<main><div id="overview">
${overview(title, results)}
${reviewList(results, linkTo)}
${mistakeList(results, linkTo)}
${studentTable(results, linkTo)}
</div>
<div id="detail" hidden><nav aria-label="Students"><a href="#class">← The whole class</a>
<button id="previous">Previous</button><button id="next">Next</button></nav>
<div id="feedback" tabindex="-1"></div></div></main>
`;
  for (const [index, result] of results.entries()) yield storedFeedback(result, index);
}

/**
 * The browser builds no elements from a data block, so a large class opens quickly.
 * Nothing inside can end the block, because every `<` of a student's is escaped.
 */
function storedFeedback(result: Result, index: number): Markup {
  const scope = `student-${index + 1}-`;
  return markup`<script type="text/plain" id="${scope}stored">${feedback(result, scope)}</script>\n`;
}

function overview(title: string, results: readonly Result[]): Markup {
  const figures = figuresOf(results);
  const shown = figures && { Mean: figures.mean, Median: figures.median, "Full marks": figures.fullMarks };
  const entries = Object.entries(shown ?? {}).map(
    ([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`,
  );
  const counts = results.length > 0 && `${count(results.length, "submission")}: ${statusCounts(results)}`;
  const leftOut = figures && figures.marks.length < results.length;
  return markup`<header class="top"><div><h1>${title}</h1><p class="soft">${counts}</p></div>
<dl class="figures">${entries}</dl></header>
${figures && markup`<h2>Marks out of ${figures.maxScore}</h2>${distribution(figures)}`}
${leftOut && markup`<p class="soft">Missing work and work without a mark are not counted in the figures.</p>`}`;
}

function reviewList(results: readonly Result[], linkTo: LinkTo): Markup {
  const entries = results.flatMap((result) => {
    const reasons = reviewReasons(result);
    return reasons.length > 0 ? markup`<li>${linkTo(result)}: ${reasons.join(" ")}</li>` : [];
  });
  if (entries.length === 0) return markup`<h2>To review</h2><p>No mark is in doubt.</p>`;
  return markup`<h2>To review (${entries.length})</h2><div class="card doubt"><ul class="review">${entries}</ul></div>`;
}

function mistakeList(results: readonly Result[], linkTo: LinkTo): Content {
  const mistakes = commonMistakes(results);
  if (mistakes.length === 0) return undefined;
  const entries = mistakes.slice(0, MAX_MISTAKES).map((mistake) => mistakeEntry(mistake, results.length, linkTo));
  const rarer = mistakes.length - entries.length;
  return markup`<h2>Most common mistakes</h2><ol class="mistakes">${entries}</ol>
${rarer > 0 && markup`<p class="soft">Not listed: ${count(rarer, "rarer mistake")}.</p>`}`;
}

function mistakeEntry({ item, how, example, students, lost }: Mistake, classSize: number, linkTo: LinkTo): Markup {
  const share = Math.max(Math.round((100 * students.size) / classSize), 1);
  const links = [...students].map((student, i) => [i > 0 && ", ", linkTo(student)]);
  return markup`<li><details><summary><span><b>${item}</b> ${how ?? example.split(". ")[0]}</span>
<span>${count(students.size, "student")} <span class="soft">(${share}%)</span></span></summary>
<p class="said">For example: ${example}</p><p class="soft">${count(lost, "point")} in all, from ${links}</p></details></li>`;
}

function studentTable(results: readonly Result[], linkTo: LinkTo): Markup {
  const rows = results.map((result) => {
    const flag = reviewReasons(result).length > 0 && markup` <span class="flag">review</span>`;
    return markup`<tr><th scope="row">${linkTo(result)}</th><td>${result.id}</td>\
<td data-mark="${result.score ?? -1}">${result.score ?? "none"}</td>\
<td>${STATUS_WORDS[result.status]}${flag}</td><td>${lossesOf(result)}</td></tr>\n`;
  });
  const headings = COLUMNS.map((name) => markup`<th scope="col"><button>${name}</button></th>`);
  return markup`<h2>Students</h2><div class="search">
<label>Search <input id="search" type="search" placeholder="Name, id, status or item" autocomplete="off"></label>
<span id="matches" class="soft" role="status"></span></div>
<table id="students"><thead><tr>${headings}</tr></thead><tbody>${rows}</tbody></table>`;
}
