const MB = 1024 * 1024;

/** Each is far above what a class brings. Past one, the work is refused before it is read. */
export const LIMITS = {
  /** One source file. A larger one is left out. */
  sourceBytes: 1 * MB,
  /** One student's source files together. */
  sourceFiles: 500,
  allSourceBytes: 8 * MB,
  /** One student's zips together, zips inside zips included. */
  zipBytes: 200 * MB,
  /** One student's files and folders. */
  entries: 20_000,
  /** A zip in a zip in a zip. The class's download does not count. */
  zipDepth: 3,
  folderDepth: 32,
  /** Entries of a zipped class. An unpacked class has no such limit. */
  classEntries: 50_000,
  gradescopeMetadataBytes: 400 * MB,
  gradebookBytes: 10 * MB,
  gradebookRows: 50_000,
  gradebookColumns: 10_000,
} as const;

/** A student's work is past a limit, so none of it is graded. */
export class LimitError extends Error {
  override name = "LimitError";
}

export function inMegabytes(bytes: number): string {
  return `${Math.ceil(bytes / MB)} MB`;
}
