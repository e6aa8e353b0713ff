import type { Difference } from "../../model/result.ts";
import { compareLines, firstDifference, markRow, type Row, SPACE_SIGN, type Span, standInFor } from "../compare.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { revealed } from "../printable.ts";
import { count } from "../wording.ts";

const ROWS_BEFORE = 2;
const ROWS_FROM_DIFFERENCE = 4;
/** A print flood adds thousands of lines that all say the same. */
const MAX_ROWS_FROM_DIFFERENCE = 100;

/** Expected beside actual around the first difference, with the whole run a click away. */
export function comparison(difference: Difference): Content {
  const rows = compareLines(difference);
  const first = firstDifference(rows);
  if (first < 0) return undefined;
  const near = rows.slice(Math.max(first - ROWS_BEFORE, 0), first + ROWS_FROM_DIFFERENCE);
  const whole = rows.slice(0, first + MAX_ROWS_FROM_DIFFERENCE);
  const differing = count(rows.filter((row) => row.differs).length, "line");
  const rest =
    rows.length > whole.length && markup`<p class="soft">And ${count(rows.length - whole.length, "more line")}.</p>`;
  return [
    table(near),
    near.length < rows.length &&
      markup`<details><summary>The whole run, with ${differing} marked</summary>${table(whole)}${rest}</details>`,
  ];
}

function table(rows: Row[]): Markup {
  const body = markup`${rows.map(tableRow)}`;
  const key =
    body.source.includes(`<mark>${SPACE_SIGN}`) &&
    markup`<p class="soft">A dot (${SPACE_SIGN}) stands for a space.</p>`;
  return markup`<table class="diff"><thead><tr><th>Expected</th><th>Your program</th></tr></thead>\
<tbody>${body}</tbody></table>${key}`;
}

function tableRow(row: Row): Markup {
  if (!row.differs) {
    const line = revealed(row.actual || " ");
    return markup`<tr><td>${line}</td><td>${line}</td></tr>`;
  }
  const { expected, actual } = markRow(row);
  return markup`<tr class="differs"><td>${cell(row.expected, expected)}</td><td>${cell(row.actual, actual)}</td></tr>`;
}

function cell(line: string | undefined, spans: Span[]): Content {
  const standIn = standInFor(line);
  if (standIn) return markup`<i>${standIn}</i>`;
  return spans.map(({ text, marked }) => (marked ? markup`<mark>${text}</mark>` : text));
}
