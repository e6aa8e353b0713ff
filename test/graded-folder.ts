import { FILES, lastRunFile, withOutputFolder } from "../dist/src/course/output/index.js";

/** A Canvas export with a row for each student, whose column "Lab" is out of 100. */
export function canvasExport(students, cells = {}) {
  const rows = students.map(({ id, name }) => `"${name}",${id},${cells[id] ?? ""}`);
  return ["Student,ID,Lab (7)", "Points Possible,,100", ...rows, ""].join("\n");
}

/** Gives a folder the record that `grade` leaves for `review`, from Results that no grading made. */
export async function writeGradedFolder(
  folder,
  results,
  { gradebook, alternatives = {}, earlierWork = {}, ...more } = {},
) {
  const students = results.map((result) => ({
    result: { fingerprint: "first", ...result },
    alternatives: alternatives[result.id],
    earlierWork: earlierWork[result.id],
  }));
  const run = { format: "folder", specDigest: "", column: gradebook && "Lab (7)", students, ...more };
  const write = [lastRunFile(run), ...(gradebook ? [[FILES.gradebookExport, gradebook]] : [])];
  await withOutputFolder(folder, (opened) => opened.change({ write }));
  return folder;
}
