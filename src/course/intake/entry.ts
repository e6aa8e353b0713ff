/** Something in a folder, on disk or in a zip. Its content is read only when asked for. */
export type Entry = FileEntry | FolderEntry | RefusedEntry;

export interface FileEntry {
  kind: "file";
  name: string;
  size(): Promise<number>;
  read(): Promise<Uint8Array>;
}

export interface FolderEntry {
  kind: "folder";
  name: string;
  /** In order of name. */
  list(): Promise<Entry[]>;
}

/** Never opened: a link, say. */
export interface RefusedEntry {
  kind: "refused";
  name: string;
  /** Completes "NAME was not read: ". */
  why: string;
}

export const IS_A_LINK = "it is a link, and links are not followed. Hand in the file itself.";

/** The same on every machine, unlike an order that follows the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function sortedByName(entries: Entry[]): Entry[] {
  return entries.sort((a, b) => compareText(a.name, b.name));
}
