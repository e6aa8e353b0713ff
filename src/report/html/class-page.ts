import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Result } from "../../model/result.ts";
import { packageRoot } from "../../support/places.ts";
import { Markup, markup } from "../markup.ts";
import { type Absent, type Leads, NO_LEADS } from "../page/class-data.ts";
import { CLASS_STYLE } from "./class-style.ts";
import { htmlDocument } from "./document.ts";
import { FEEDBACK_STYLE } from "./style.ts";

export const STAFF_STYLE: string = FEEDBACK_STYLE + CLASS_STYLE;
export const PAGE_ROOT: Markup = markup`<div id="page"></div><noscript>This page needs JavaScript. The marks are in grades.csv too.</noscript>\n`;

/** The instructor's report.html: the class at a glance, and each student's feedback behind a link. */
export function classPage(results: readonly Result[], leads: Leads = NO_LEADS): string {
  return [...classPagePieces(results, leads)].join("");
}

/** The same page a student at a time, which spares a large class one huge string. */
export function classPagePieces(
  results: readonly Result[],
  leads: Leads = NO_LEADS,
  absent: Absent[] = [],
): Iterable<string> {
  const title = `${results[0]?.assignment.title ?? "No submissions"}: class report`;
  return htmlDocument({
    title,
    style: STAFF_STYLE,
    script: pageScript("report-page"),
    body: body(results, leads, absent),
  });
}

/** A bundle that the build made from a page's `main.tsx`. */
export function pageScript(name: "report-page" | "review-page"): string {
  // A browser hashes the script for the policy after it has made its line ends alike.
  return readFileSync(join(packageRoot, "dist", `${name}.js`), "utf8").replaceAll("\r", "");
}

function* body(results: readonly Result[], leads: Leads, absent: Absent[]): Generator<Markup> {
  yield markup`${PAGE_ROOT}<script type="application/json" id="class-data">{"leads":${inert(leads)},"absent":${inert(absent)},"results":[`;
  for (const [i, result] of results.entries()) yield markup`${i > 0 && ","}\n${inert(result)}`;
  yield markup`]}</script>\n`;
}

/** JSON that cannot end its data block, since it holds no `<`. */
function inert(value: unknown): Markup {
  return new Markup(JSON.stringify(value).replaceAll("<", "\\u003c"));
}
