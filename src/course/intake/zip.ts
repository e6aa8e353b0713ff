import type { FileHandle } from "node:fs/promises";
import { Reader, Uint8ArrayReader, Uint8ArrayWriter, type Entry as ZipEntry, ZipReader } from "@zip.js/zip.js";
import { type Entry, type FileEntry, type FolderEntry, IS_A_LINK, sortedByName } from "./entry.ts";
import { LimitError } from "./limits.ts";

export interface Zip {
  root: FolderEntry;
  /** Of its files, with `/`. */
  paths: string[];
  entryCount: number;
  encrypted: boolean;
}

export interface ZipOptions {
  maxEntries: number;
  /** What to throw when a file's content proves damaged. */
  damaged(path: string, cause: unknown): Error;
}

/** A file of the zip, by its path below the folder being listed. */
interface Member {
  path: string;
  entry: Entry;
}

/** Reads a zip's table of contents. Nothing is inflated until it is read, and never past its declared size. */
export async function openZip(source: Uint8Array | FileHandle, options: ZipOptions): Promise<Zip> {
  const reader = source instanceof Uint8Array ? new Uint8ArrayReader(source) : new DiskReader(source);
  // Names are judged one by one in `listMembers`, so that one bad name does not cost the other files.
  const zip = new ZipReader(reader, { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" });
  const members: Member[] = [];
  const paths: string[] = [];
  let [entryCount, encrypted] = [0, false];
  const onprogress = (_: number, total: number): void => {
    entryCount = total;
  };
  for await (const stored of zip.getEntriesGenerator({ onprogress })) {
    if (entryCount > options.maxEntries) throw new LimitError("it holds too many entries");
    const path = tidyPath(stored.filename);
    if (path === "") continue;
    const entry = entryOf(stored, path, options);
    members.push({ path: entry.kind === "folder" ? `${path}/` : path, entry });
    if (entry.kind !== "folder") paths.push(path);
    encrypted ||= stored.encrypted;
  }
  return { root: folderOf("", members), paths, entryCount, encrypted };
}

/** Older Windows tools write backslashes. A leading slash stays, to be refused. */
function tidyPath(stored: string): string {
  const parts = stored.normalize().split(/[\\/]/);
  return parts.filter((part, index) => part !== "." && (part !== "" || index === 0)).join("/");
}

function entryOf(stored: ZipEntry, path: string, options: ZipOptions): Entry {
  if (stored.directory || stored.filename.endsWith("\\")) return folderOf(path, []);
  if (stored.symlink) return { kind: "refused", name: path, why: IS_A_LINK };
  const read: FileEntry["read"] = () =>
    stored.getData<Uint8Array>(new Uint8ArrayWriter()).catch((cause: unknown) => {
      throw options.damaged(path, cause);
    });
  return { kind: "file", name: path, size: async () => stored.uncompressedSize, read };
}

function folderOf(name: string, members: Member[]): FolderEntry {
  return { kind: "folder", name, list: async () => listMembers(members) };
}

function listMembers(members: Member[]): Entry[] {
  const refused: Entry[] = [];
  const files = new Map<string, Entry>();
  const folders = new Map<string, Member[]>();
  for (const { path, entry } of members) {
    const slash = path.indexOf("/");
    if (/^(\/|[a-z]:\/|\.\.(\/|$))/i.test(path)) {
      const why = "its path leads out of the folder. Zip the folder itself, from the folder that holds it.";
      if (entry.kind !== "folder") refused.push({ kind: "refused", name: path, why });
    } else if (slash < 0) {
      if (files.has(path)) refused.push({ kind: "refused", name: path, why: "a later file in the zip has its name." });
      files.set(path, { ...entry, name: path });
    } else {
      const [name, below] = [path.slice(0, slash), path.slice(slash + 1)];
      const inside = folders.get(name) ?? [];
      if (below) inside.push({ path: below, entry });
      folders.set(name, inside);
    }
  }
  return sortedByName([...files.values(), ...[...folders].map(([name, inside]) => folderOf(name, inside)), ...refused]);
}

/** Reads by position, so that a download of any size stays on disk and many students can be read at once. */
class DiskReader extends Reader<FileHandle> {
  readonly #file: FileHandle;

  constructor(file: FileHandle) {
    super(file);
    this.#file = file;
  }

  override async init(): Promise<void> {
    await super.init?.();
    this.size = (await this.#file.stat()).size;
  }

  override async readUint8Array(position: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - position)));
    const { bytesRead } = await this.#file.read(bytes, 0, bytes.length, position);
    return bytes.subarray(0, bytesRead);
  }
}
