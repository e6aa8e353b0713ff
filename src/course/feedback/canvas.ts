import { isSource } from "../../languages/registry.ts";
import type { Result } from "../../model/result.ts";
import { studentPage } from "../../report/html/index.ts";
import { textReport } from "../../report/text.ts";
import { firstFew, isZip } from "../../support/file-names.ts";
import { FILES, type NamedContent, type StudentRecord } from "../output/index.ts";
import { type BulkFeedback, zipOf } from "./zip.ts";

/**
 * The zip that Canvas's "Re-Upload Submissions" takes. Canvas attaches each file to a comment under the name of the
 * student's own upload, so its content must suit that name: the page inside a zip, or plain text for a source file.
 */
export async function canvasFeedback(results: readonly Result[], students: StudentRecord[]): Promise<BulkFeedback> {
  const uploadsOf = new Map(students.map(({ result, uploadNames }) => [result.id, uploadNames]));
  const entries = new Map<string, NamedContent[1]>();
  const leftOut: string[] = [];
  for (const result of results) {
    const uploads = uploadsOf.get(result.id) ?? [];
    const name = uploads.find(isZip) ?? uploads.find(isSource);
    if (name === undefined) leftOut.push(result.id);
    else if (isZip(name)) entries.set(name, await zipOf([["feedback.html", studentPage(result)]]));
    else entries.set(name, textReport(result, { colour: false }));
  }
  const notice = `Not in ${FILES.canvasFeedback}, for want of an uploaded zip or source file: ${firstFew(leftOut, Infinity)}.`;
  return { files: [[FILES.canvasFeedback, await zipOf(entries)]], notices: leftOut.length > 0 ? [notice] : [] };
}
