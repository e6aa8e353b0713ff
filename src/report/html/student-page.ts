import type { Result } from "../../model/result.ts";
import { markup } from "../markup.ts";
import { studentOf } from "../wording.ts";
import { htmlDocument } from "./document.ts";
import { feedback } from "./feedback.ts";
import { FEEDBACK_STYLE } from "./style.ts";

/** One student's feedback. It has no script, so it works where an LMS or a mail program allows none. */
export function studentPage(result: Result): string {
  const title = `${result.assignment.title}: ${studentOf(result)}`;
  const body = [markup`<main>${feedback(result, "")}</main>\n`];
  return [...htmlDocument({ title, style: FEEDBACK_STYLE, body })].join("");
}
