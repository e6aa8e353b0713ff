import { posix } from "node:path";
import { isSource, sourceExtensions } from "../../languages/registry.ts";
import { type Doubt, reviewFields } from "../../model/doubt.ts";
import type { SourceText } from "../../model/result.ts";
import type { Submission, Upload } from "../../model/submission.ts";
import { earlierStems, firstFew, isZip, LITTER_NOTICE, withoutLitter } from "../../support/file-names.ts";
import { compareText, type Entry } from "./entry.ts";
import { importsOf } from "./imports.ts";
import { LimitError } from "./limits.ts";
import { type FoundFiles, findSources } from "./search.ts";
import { adviceOn } from "./tool-files.ts";

/** A submission, less whose it is and when it came. */
export type Work = Pick<Submission, "sources" | "problem" | "uploads" | "notices" | "review" | "doubts">;

/**
 * How the entries reached the grader, which decides whether their packaging is judged.
 * - `uploaded`: through an LMS, which may have renamed them.
 * - `packed`: one archive, named by the student.
 * - `packed-and-renamed`: one archive, named by whoever collected the class.
 * - `unpacked`: a folder's content, or loose source files.
 */
export type Arrival = "uploaded" | "packed" | "packed-and-renamed" | "unpacked";

/** A bad hand-in becomes a `problem`. Only a fault of this machine throws, as a GraderError. */
export async function gatherWork(entries: Entry[], arrival: Arrival): Promise<Work> {
  let found: FoundFiles;
  try {
    found = await findSources(entries);
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { sources: [], problem: { status: "unreadable", reason: error.message }, notices: [], review: [] };
  }
  const notices: string[] = [];
  if (found.leftOut.length > 0) notices.push(`Left out, as not your source code: ${firstFew(found.leftOut)}.`);
  if (found.litter > 0) notices.push(LITTER_NOTICE);
  if (found.sources.length === 0) return { sources: [], problem: problemOf(found), notices, review: [] };

  const sources = arrival === "uploaded" ? await undoRenaming(found.sources, entries, notices) : found.sources;
  sources.sort((a, b) => compareText(a.path, b.path));
  const uploads = uploadsOf(withoutLitter(entries), arrival, found);
  const refusals = firstRefusals(found.refusals);
  const doubts = refusals.map((message): Doubt => ({ kind: "hand-in", message }));
  return { sources, ...(uploads && { uploads }), notices: [...notices, ...refusals], ...reviewOf(doubts) };
}

/** A submission that is in no doubt has no `doubts` field, as in the first release. */
export function reviewOf(doubts: Doubt[]): Pick<Work, "review" | "doubts"> {
  return doubts.length > 0 ? reviewFields(doubts) : { review: [] };
}

/** A folder that holds just a zip is that zip, handed in; any other is already unpacked. */
export function gatherStudentFolder(entries: Entry[]): Promise<Work> {
  const [only, ...others] = withoutLitter(entries);
  return gatherWork(entries, only?.kind === "file" && isZip(only.name) && others.length === 0 ? "packed" : "unpacked");
}

function problemOf({ refusals, leftOut }: FoundFiles): NonNullable<Work["problem"]> {
  if (refusals.length > 0) return { status: "unreadable", reason: firstRefusals(refusals).join("\n") };
  if (leftOut.length === 0) return { status: "missing", reason: `No files were found. ${handInSources()}` };
  const disguised = leftOut.find((path) => isSource(path.replace(/\.(txt|rtf|docx?|pdf)$/i, "")));
  const advice = disguised
    ? `Save ${disguised} from your code editor, so that its name ends without ${posix.extname(disguised)}.`
    : (adviceOn(leftOut) ?? handInSources());
  return { status: "missing", reason: `No source code was found, only ${firstFew(leftOut, 4)}. ${advice}` };
}

function handInSources(): string {
  return `Hand in the source files that you wrote (${sourceExtensions()}).`;
}

function firstRefusals(refusals: string[]): string[] {
  return refusals.length > 6 ? [...refusals.slice(0, 5), `${refusals.length - 5} more files were not read.`] : refusals;
}

/** An LMS renames only what was uploaded loose, never what is inside a zip. */
async function undoRenaming(sources: SourceText[], uploaded: Entry[], notices: string[]): Promise<SourceText[]> {
  const loose = new Set(uploaded.map(({ name }) => name));
  const mayBeRenamed = (path: string): boolean => loose.has(path) && earlierStems(path).length > 1;
  const taken = new Set(sources.map(({ path }) => path));
  // `part-2` may be a file's real name, by which another file imports it.
  const imports = sources.length > 1 && [...taken].some(mayBeRenamed) ? await Promise.all(sources.map(importsOf)) : [];
  const imported = new Set(imports.flat(2).map((path) => path.toLowerCase()));
  return sources.map(({ path, text }) => {
    if (!mayBeRenamed(path)) return { path, text };
    const names = earlierStems(path).map((stem) => stem + posix.extname(path));
    const original = names.find((name) => imported.has(name.toLowerCase())) ?? names.at(-1) ?? path;
    if (taken.has(original)) return { path, text };
    taken.add(original);
    notices.push(`${path} was read as ${original}.`);
    return { path: original, text };
  });
}

function uploadsOf(entries: Entry[], arrival: Arrival, found: FoundFiles): Upload[] | undefined {
  // Nobody can upload a folder: someone has unpacked this hand-in since.
  if (arrival === "unpacked" || entries.some(({ kind }) => kind === "folder")) return undefined;
  return entries.map((entry) => {
    const paths = isZip(entry.name) ? found.zipPaths.get(entry) : undefined;
    const named = arrival !== "packed-and-renamed" || !paths;
    return { ...(named && { name: entry.name }), ...(paths && { entries: paths }) };
  });
}
