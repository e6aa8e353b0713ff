import type { LanguageName } from "../model/result.ts";
import type { Grammar } from "../syntax/grammar.ts";
import type { Language, OpenOptions } from "./language.ts";
import type { SourceFiles } from "./source-files.ts";

/** A language's line in the registry. Whatever is slow to load is behind a function. */
export interface LanguageEntry {
  name: LanguageName;
  /** Its name in messages. */
  title: string;
  files: SourceFiles;
  /** Whether `doctor` is content on a machine that lacks the toolchain. */
  optional?: boolean;
  /**
   * Puts a signature that is written in this language into the form of a spec; undefined if it is not. Default
   * arguments make it several, the shortest first.
   */
  readSignature?(text: string, className: string): string[] | undefined;
  /** Its compiler checks every name, so that classes which build together also fit together. */
  isTyped?: boolean;
  /** Makes a file part of the same program as another. Absent where files reach each other by imports. */
  moveBeside?(text: string, neighbour: string): string;
  /** Finds the toolchain on this machine. Throws a GraderError that says how to install a missing one. */
  open(options: OpenOptions): Promise<Language>;
  /** Loads the parser. It needs no toolchain. */
  grammar(): Promise<Grammar>;
}
