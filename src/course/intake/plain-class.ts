import { isSource } from "../../languages/registry.ts";
import { stemOf } from "../../support/file-names.ts";
import type { Entry } from "./entry.ts";
import { gatherStudentFolder, gatherWork, type Work } from "./gather.ts";
import type { Student } from "./student.ts";
import { isToolFolder } from "./tool-files.ts";

/** What an instructor keeps beside the submissions: rosters, notes and settings. */
const PAPERWORK = /^(readme|licen[cs]e)$|\.(csv|tsv|xlsx?|ods|md|json|ya?ml|html?|log)$|^[^.]*\.txt$/i;

/** Any other file counts as a student, so that one who handed in a PDF is told so. */
export function couldBeStudent(entry: Entry): boolean {
  return !isToolFolder(entry.name) && (entry.kind === "folder" || !PAPERWORK.test(entry.name));
}

/** A student for each entry, known by its name. */
export function plainStudents(entries: Entry[]): Student[] {
  const uses = new Map<string, number>();
  for (const entry of entries) {
    for (const name of new Set([entry.name.toLowerCase(), shortName(entry).toLowerCase()])) {
      uses.set(name, (uses.get(name) ?? 0) + 1);
    }
  }
  const seen = new Map<string, number>();
  return entries.map((entry) => {
    const name = uses.get(shortName(entry).toLowerCase()) === 1 ? shortName(entry) : entry.name;
    const copy = (seen.get(name) ?? 0) + 1;
    seen.set(name, copy);
    // Only a zip can hold two entries of one name.
    const id = copy === 1 ? name : `${name} (entry ${copy})`;
    return { id, read: async () => ({ id, ...(await gather(entry)) }) };
  });
}

function shortName(entry: Entry): string {
  return entry.kind === "file" ? stemOf(entry.name).replace(/\.(tar|zip)$/i, "") : entry.name;
}

async function gather(entry: Entry): Promise<Work> {
  if (entry.kind === "folder") return gatherStudentFolder(await entry.list());
  return gatherWork([entry], isSource(entry.name) ? "unpacked" : "packed-and-renamed");
}
