import type { Result } from "../../model/result.ts";
import type { FeedbackOptions } from "../../report/audience.ts";
import { studentPage } from "../../report/html/index.ts";
import { firstFew } from "../../support/file-names.ts";
import { type Gradebook, matchPeople } from "../gradebook/index.ts";
import { FILES, type NamedContent } from "../output/index.ts";
import { type BulkFeedback, zipOf } from "./zip.ts";

/** A page, and the participant or group that is to get it. */
interface Addressed {
  result: Result;
  id: string;
  name?: string;
}

/**
 * The zips that Moodle's "Upload multiple feedback files in a zip" takes. In a group assignment, some versions read
 * each number as a participant's and others as a group's, so groups get a zip for each reading.
 */
export async function moodleFeedback(
  results: readonly Result[],
  options: FeedbackOptions,
  gradebook?: Gradebook,
): Promise<BulkFeedback> {
  const entryOf = (to: Addressed): NamedContent => [pathOf(to), studentPage(to.result, options)];
  const asDownloaded = (result: Result): Addressed => ({ result, id: result.id, name: result.name });
  const participants = (gradebook ? membersIn(gradebook, results) : results.map(asDownloaded)).filter(hasNumber);
  const groups = new Set(participants.filter(({ id, result }) => id !== result.id).map(({ result }) => result));
  const addressed = new Set(participants.map(({ result }) => result));
  const leftOut = results.filter((result) => !addressed.has(result)).map(({ id }) => id);

  const files: NamedContent[] = [[FILES.moodleFeedback, await zipOf(participants.map(entryOf))]];
  const notices: string[] = [];
  if (leftOut.length > 0) {
    notices.push(`Not in ${FILES.moodleFeedback}, for want of a participant number: ${firstFew(leftOut, Infinity)}.`);
  }
  if (groups.size > 0) {
    files.push([FILES.moodleGroupFeedback, await zipOf([...groups].map(asDownloaded).filter(hasNumber).map(entryOf))]);
    notices.push(
      `${FILES.moodleFeedback} is addressed to each member of a group. If Moodle's confirmation page lists nobody, ` +
        `or the wrong people, your version goes by groups: cancel, and upload ${FILES.moodleGroupFeedback}.`,
    );
  }
  return { files, notices };
}

/** A download's number may be a group's. Only the worksheet can tell, and say who the members are. */
function membersIn(gradebook: Gradebook, results: readonly Result[]): Addressed[] {
  return [...matchPeople(gradebook, [...results], "moodle")].flatMap(([result, match]) =>
    match.state === "matched"
      ? match.rows.map(({ ids, name }) => ({ result, id: ids.get("identifier") ?? "", name }))
      : [],
  );
}

function hasNumber({ id }: Addressed): boolean {
  return /^\d+$/.test(id);
}

/** Moodle splits the folder's name at underscores and reads only the number, so the name may hold none. */
function pathOf({ id, name = "" }: Addressed): string {
  const words = name.match(/[\p{L}\p{M}\p{N}'-]+/gu) ?? ["Participant"];
  return `${words.join(" ")}_${id}_assignsubmission_file/feedback.html`;
}
