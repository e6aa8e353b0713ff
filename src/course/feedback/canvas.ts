import { isSource } from "../../languages/registry.ts";
import { reviewFields } from "../../model/doubt.ts";
import type { Result } from "../../model/result.ts";
import { forFeedback } from "../../report/audience.ts";
import { studentPage } from "../../report/html/index.ts";
import { textReport } from "../../report/text.ts";
import { firstFew, isZip } from "../../support/file-names.ts";
import { groupBy } from "../../support/group-by.ts";
import { type CanvasName, isNameOf, readingsOf } from "../intake/lms/canvas.ts";
import { FILES, type LastRun, type NamedContent } from "../output/index.ts";
import { type BulkFeedback, zipOf } from "./zip.ts";

const FOR_GROUP = "This is the feedback on your group's work. Your own mark is the one in Canvas.";

/** The upload to which a student's feedback is attached. */
interface Upload extends CanvasName {
  result: Result;
  /** Before any decision about this student. */
  graded: Result;
}

/**
 * The zip that Canvas's "Re-Upload Submissions" takes. Canvas attaches each file to a comment under the name of the
 * student's own upload, so its content must suit that name: the page inside a zip, or plain text for a source file.
 */
export async function canvasFeedback(
  results: readonly Result[],
  { students, showHidden }: Pick<LastRun, "students" | "showHidden">,
): Promise<BulkFeedback> {
  const records = new Map(students.map((record) => [record.result.id, record]));
  const leftOut: string[] = [];
  const uploads = results.flatMap((result): Upload[] => {
    const { uploadNames = [], result: graded = result } = records.get(result.id) ?? {};
    const name = readingsOf(uploadNames.find(isZip) ?? uploadNames.find(isSource) ?? "").find(
      ({ id }) => id === result.id,
    );
    if (!name) leftOut.push(result.id);
    return name ? [{ ...name, result, graded }] : [];
  });
  const entries: NamedContent[] = [];
  for (const sharing of groupBy(uploads, ({ attachment }) => attachment ?? "").values()) {
    const upload = sharing[0] as Upload;
    const result = forFeedback(forAllWhoSeeIt(upload, sharing.length > 1), { showHidden });
    const content = isZip(upload.file ?? "")
      ? await zipOf([["feedback.html", studentPage(result, { showHidden })]])
      : textReport(result, { colour: false });
    entries.push([entryName(upload), content]);
  }
  const notice = `Not in ${FILES.canvasFeedback}, for want of an uploaded zip or source file: ${firstFew(leftOut, Infinity)}.`;
  return { files: [[FILES.canvasFeedback, await zipOf(entries)]], notices: leftOut.length > 0 ? [notice] : [] };
}

/**
 * Canvas shows a member's feedback to the whole group, so a group's holds nothing about one person. Members who are
 * graded one by one have the same attachment. A group that is graded as one has a name that is not its user's.
 */
function forAllWhoSeeIt({ name, result, graded }: Upload, isShared: boolean): Result {
  const isGroupName = name !== undefined && result.name !== undefined && !isNameOf(name, result.name);
  if (!isShared && !isGroupName) return result;
  const work = isShared ? graded : result;
  return {
    ...work,
    ...reviewFields([]),
    id: "Your group",
    name: undefined,
    gradebook: undefined,
    adjustments: work.adjustments.map(({ kind, points }) => ({ kind, points, reason: "By your instructor." })),
    notices: [FOR_GROUP, ...work.notices],
  };
}

/**
 * Canvas takes the first two numbers between underscores for the user and the attachment, and ignores a file whose last
 * part begins with "link". It shows neither the name nor the file's name from here, so both can be made harmless.
 */
function entryName({ id, name, attachment, file = "" }: Upload): string {
  const start = name === undefined ? "" : `${name.replace(/\P{L}/gu, "") || "student"}_`;
  return `${start}${id}_${attachment}_${file.replace(/(^|_)(?=link[^_]*$)/i, "$1feedback-")}`;
}
