import { isSource } from "../../languages/registry.ts";
import { codeOfNotebook, isNotebook, MAX_NOTEBOOK_BYTES } from "../../model/notebook.ts";
import type { SourceText } from "../../model/result.ts";
import { isLitter, isOtherArchive, isZip, withoutLitter } from "../../support/file-names.ts";
import { decodeSource } from "../../support/files.ts";
import type { Entry, FileEntry, FolderEntry } from "./entry.ts";
import { inMegabytes, LIMITS, LimitError } from "./limits.ts";
import { isGeneratedFolder, isLanguageArchive, isToolFolder } from "./tool-files.ts";

/** What became of each thing that a student handed in. */
export interface FoundFiles {
  sources: SourceText[];
  /** Paths of what is not the student's source code. A folder's ends in `/`. */
  leftOut: string[];
  litter: number;
  /** A sentence for each thing that might hold source code and could not be read. */
  refusals: string[];
  /** The paths in each zip that was opened. */
  zipPaths: Map<Entry, string[]>;
}

interface Search extends FoundFiles {
  used: { entries: number; zipBytes: number; sourceBytes: number };
  /** Generated folders and a language's own archives. They are searched only when nothing else holds source code. */
  lastResorts: { path: string; search(): Promise<void> }[];
}

interface Place {
  /** Empty, or ending in `/`. */
  folder: string;
  folderDepth: number;
  zipDepth: number;
}

const ZIP_AGAIN = "Make the zip again, check that it opens, and hand that in.";
const ONLY_SOURCES = "Hand in only your own source files.";

class DamagedFile extends Error {}

/** Looks for source code through folders and zips. Throws a LimitError as soon as a limit is passed. */
export async function findSources(entries: Entry[]): Promise<FoundFiles> {
  const used = { entries: 0, zipBytes: 0, sourceBytes: 0 };
  const search: Search = {
    sources: [],
    leftOut: [],
    litter: 0,
    refusals: [],
    zipPaths: new Map(),
    used,
    lastResorts: [],
  };
  await searchAll(search, entries, { folder: "", folderDepth: 0, zipDepth: 0 });
  const needed = search.sources.length === 0;
  for (const resort of search.lastResorts) {
    if (needed) await resort.search();
    else search.leftOut.push(resort.path);
  }
  return search;
}

async function searchAll(search: Search, entries: Entry[], place: Place): Promise<void> {
  if (place.folderDepth > LIMITS.folderDepth) {
    throw new LimitError(`Folders are nested more than ${LIMITS.folderDepth} deep. ${ONLY_SOURCES}`);
  }
  if (place.zipDepth === 0) countEntries(search, entries.length);
  const own = withoutLitter(entries);
  search.litter += entries.length - own.length;
  for (const entry of own) {
    const path = place.folder + entry.name;
    // A lone zip stands for its content; beside other files it is a folder, so that no two paths clash.
    const inside = own.length === 1 ? place : { ...place, folder: `${path}/` };
    if (entry.kind === "refused") search.refusals.push(`${path} was not read: ${entry.why}`);
    else if (entry.kind === "folder") await searchFolder(search, entry, place);
    else if (isSource(path)) await unlessDamaged(search, path, () => takeSource(search, entry, path));
    else if (isZip(path)) await searchZip(search, entry, path, inside);
    else if (isLanguageArchive(path))
      search.lastResorts.push({ path, search: () => searchZip(search, entry, path, inside) });
    else if (isOtherArchive(path))
      search.refusals.push(`${path} was not read: only .zip archives can be. ${ZIP_AGAIN}`);
    else search.leftOut.push(path);
  }
}

async function searchFolder(search: Search, folder: FolderEntry, place: Place): Promise<void> {
  const path = `${place.folder}${folder.name}/`;
  if (isToolFolder(folder.name)) {
    search.leftOut.push(path);
    return;
  }
  const entries = await folder.list();
  const enter = () => searchAll(search, entries, { ...place, folder: path, folderDepth: place.folderDepth + 1 });
  const contents = entries.map(({ name }) => name);
  if (isGeneratedFolder(folder.name, contents)) search.lastResorts.push({ path, search: enter });
  else await enter();
}

async function takeSource(search: Search, file: FileEntry, path: string): Promise<void> {
  const isWhole = isNotebook(path) && (await file.size()) <= MAX_NOTEBOOK_BYTES;
  const cells = isWhole ? codeOfNotebook(decodeSource(await file.read())) : undefined;
  if (isWhole && cells === undefined) {
    search.refusals.push(`${path} was not read: it is not a whole notebook in Python. Save it again from Jupyter.`);
    return;
  }
  const size = cells?.length ?? (await file.size());
  if (size > LIMITS.sourceBytes) {
    const rule = `a source file may be ${inMegabytes(LIMITS.sourceBytes)} at most`;
    search.refusals.push(`${path} was not read: ${rule}, and it is ${inMegabytes(size)}. ${ONLY_SOURCES}`);
    return;
  }
  search.used.sourceBytes += size;
  if (search.sources.length >= LIMITS.sourceFiles || search.used.sourceBytes > LIMITS.allSourceBytes) {
    const limit = `${LIMITS.sourceFiles} source files or ${inMegabytes(LIMITS.allSourceBytes)} of source code`;
    throw new LimitError(`There are more than ${limit}. ${ONLY_SOURCES}`);
  }
  const text = cells ?? decodeSource(await file.read());
  if (isFullOfNul(text)) {
    search.refusals.push(`${path} was not read: it is full of NUL characters. Save it as UTF-8 from your code editor.`);
  } else search.sources.push({ path, text });
}

/** A program may have a NUL in a string, but only another encoding or a damaged file has so many. */
function isFullOfNul(text: string): boolean {
  return text.replaceAll("\0", "").length < text.length * 0.9;
}

async function searchZip(search: Search, file: FileEntry, path: string, inside: Place): Promise<void> {
  if (inside.zipDepth >= LIMITS.zipDepth) {
    throw new LimitError(`Zips are nested more than ${LIMITS.zipDepth} deep. Zip your folder once.`);
  }
  search.used.zipBytes += await file.size();
  if (search.used.zipBytes > LIMITS.zipBytes) {
    throw new LimitError(`The zips come to more than ${inMegabytes(LIMITS.zipBytes)}. ${ONLY_SOURCES}`);
  }
  const { openZip } = await import("./zip.ts");
  await unlessDamaged(search, path, async () => {
    const damaged = (_: string, cause: unknown) => new DamagedFile("its content in the zip is damaged.", { cause });
    const zip = await openZip(await file.read(), { maxEntries: LIMITS.entries, damaged }).catch((cause: unknown) => {
      if (cause instanceof LimitError) throw tooManyEntries();
      throw new DamagedFile("it is cut short, or is not really a zip.", { cause });
    });
    countEntries(search, zip.entryCount);
    if (zip.encrypted) {
      search.refusals.push(`${path} was not read: it is locked with a password. Make the zip again without one.`);
      return;
    }
    search.zipPaths.set(
      file,
      zip.paths.filter((inner) => !isLitter(inner)),
    );
    await searchAll(search, await zip.root.list(), { ...inside, zipDepth: inside.zipDepth + 1 });
  });
}

async function unlessDamaged(search: Search, path: string, read: () => Promise<void>): Promise<void> {
  try {
    await read();
  } catch (error) {
    if (!(error instanceof DamagedFile)) throw error;
    search.refusals.push(`${path} was not read: ${error.message} ${ZIP_AGAIN}`);
  }
}

function countEntries(search: Search, count: number): void {
  search.used.entries += count;
  if (search.used.entries > LIMITS.entries) throw tooManyEntries();
}

function tooManyEntries(): LimitError {
  return new LimitError(`There are more than ${LIMITS.entries} files and folders. ${ONLY_SOURCES}`);
}
