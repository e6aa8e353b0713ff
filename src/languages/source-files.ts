import type { SourceText } from "../model/result.ts";

/** What the grader needs to know about a language's files in order to find them in a hand-in. Paths have `/`. */
export interface SourceFiles {
  /** As a student would be told them, such as `.java`. */
  extensions: string[];
  isSource(path: string): boolean;
  /** Whether a source file is only included by others, so that it does not tell which language a hand-in is in. */
  isHeader?(path: string): boolean;
  /** The class that a file with this stem stands for, where that is not the stem itself. */
  classNameFor?(stem: string): string;
  /** Folders in which its tools keep settings or installed packages. They are never searched. */
  toolFolders?: string[];
  /** Whether a tool wrote this folder, which holds these names. It is searched only if nothing else holds source code. */
  isGeneratedFolder?(name: string, contents: string[]): boolean;
  /** Whether a file is a zip under the language's own name. It too is searched only as a last resort. */
  isArchive?(path: string): boolean;
  /** What to tell a student who handed in this file in place of source code, if the language knows its kind. */
  adviceOn?(path: string): string | undefined;
  /**
   * For each import in a file, the paths that it could mean, the likeliest first. They start from the same folder as
   * the file's own path, and need not exist. Absent for a language whose files do not name one another.
   */
  importsOf?(source: SourceText): Promise<string[][]>;
}
