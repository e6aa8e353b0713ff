import type { Result } from "../../model/result.ts";
import { type FeedbackOptions, forFeedback } from "../audience.ts";
import { markup } from "../markup.ts";
import { studentOf } from "../wording.ts";
import { htmlDocument } from "./document.ts";
import { feedback, heading } from "./feedback.ts";
import { FEEDBACK_STYLE } from "./style.ts";

/**
 * One student's feedback. It has no script, so it works where an LMS or a mail program allows none.
 * It is pure ASCII, because PowerShell garbles anything else in output that is redirected to a file.
 */
export function studentPage(whole: Result, options?: FeedbackOptions): string {
  const result = forFeedback(whole, options);
  const title = `${result.assignment.title}: ${studentOf(result)}`;
  const body = [markup`<main>${heading(result)}${feedback(result, "")}</main>\n`];
  const page = [...htmlDocument({ title, style: FEEDBACK_STYLE, body })].join("");
  return page.replace(/\P{ASCII}/gu, (character) => `&#${character.codePointAt(0)};`);
}
