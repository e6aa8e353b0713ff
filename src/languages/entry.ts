import type { LanguageName, SourceText } from "../model/result.ts";
import type { Declared } from "../model/signature.ts";
import type { Spec, ToolchainSpec } from "../model/spec.ts";
import type { Library, Resource, UnitTest, UnitTests } from "../model/unit-tests.ts";
import type { Grammar } from "../syntax/grammar.ts";
import type { Language, OpenOptions } from "./language.ts";
import type { SourceFiles } from "./source-files.ts";

/**
 * - `process`: how to build and run a whole program.
 * - `syntax`: a grammar, for source rules, similarity and edits.
 * - `calls`: a runner that speaks the protocol, for methods, objects and typed values.
 * - `steering`: hooks in that runner, for chosen random numbers and stand-ins.
 */
export type Tier = "process" | "syntax" | "calls" | "steering";

/** A language's line in the registry. Whatever is slow to load is behind a function. */
export interface LanguageEntry {
  name: LanguageName;
  /** Its name in messages. */
  title: string;
  files: SourceFiles;
  /** What it supplies. A spec that needs more does not accept it. */
  tiers: Tier[];
  /** Its guard confines a program even where the system has no sandbox to offer. */
  hasFirmGuard?: boolean;
  /** The spec's own description of it, for a language that is not built in. */
  toolchain?: ToolchainSpec;
  /** The folder, from `languages/`, of the assignment that `doctor` grades. The default is `trial` in its own folder. */
  trial?: string;
  /** Whether a given file starts the program in place of the student's `main`. */
  isDriver?(source: SourceText): boolean;
  /** Whether `doctor` is content on a machine that lacks the toolchain. */
  optional?: boolean;
  /**
   * Puts a signature that is written in this language into the form of a spec; undefined if it is not. Default
   * arguments make it several, the shortest first.
   */
  readSignature?(text: string, className: string): string[] | undefined;
  /** The reverse of `readSignature`. A spec that is drafted from a reference in such a language is written in its style. */
  writeSignature?(method: Declared): string;
  /** Its runner can call a special method that the spec does not list, as a step's operator may ask. */
  hasSpecialMethods?: boolean;
  /** Its compiler checks every name, so that classes which build together also fit together. */
  isTyped?: boolean;
  /** Makes a file part of the same program as another. Absent where files reach each other by imports. */
  moveBeside?(text: string, neighbour: string): string;
  /** Reads the compiled libraries that a spec's `classPath` names. Throws a Mistake. */
  readLibraries?(paths: string[]): Promise<Libraries>;
  /** Lists the tests in an instructor's files. Throws a Mistake. Absent where the language has no test framework. */
  readTests?(request: TestRequest): Promise<TestFiles>;
  /** For a student pack: what takes the place of a hidden test, and the files that its framework loads unasked. */
  testFiles?: { emptyStatement: string; implicit: string[] };
  /** What the tests that students write need, beyond the spec's own libraries. Throws a Mistake. */
  testLibraries?(libraries: Library[]): Promise<Library[]>;
  /** The packages that a spec needs, each as `name==version`. Throws a GraderError that says how to install a missing one. */
  requirements?(spec: Spec): Promise<string[]>;
  /** Finds the toolchain on this machine. Throws a GraderError that says how to install a missing one. */
  open(options: OpenOptions): Promise<Language>;
  /** Asks the toolchain for the full names in its library that end in one of these words, such as `java.lang.Math.pow`. */
  libraryNames?(words: string[]): Promise<string[]>;
  /** Loads the parser. It needs no toolchain. Absent without the syntax tier. */
  grammar?(): Promise<Grammar>;
}

export interface Libraries {
  libraries: Library[];
  /** The simple names of the classes in them that a step may use. */
  classes: string[];
}

export interface TestRequest {
  files: SourceText[];
  /** The rest of the spec, with its reference and libraries but as yet no rubric. */
  spec: Spec;
  /** By each file's path, the key of the item that names it, such as `pytest`. */
  frameworks: Record<string, string>;
  resources: Resource[];
  /** The names of the other files in the tests' folders. */
  neighbours: string[];
  /** The text of one of those, or of a file in the spec's own folder. */
  readBeside(name: string): string | undefined;
}

export interface TestFiles extends Pick<UnitTests, "modules" | "sharesState"> {
  /** As they are to be compiled, with their line numbers unchanged. */
  files: SourceText[];
  tests: FoundTest[];
  libraries: Library[];
}

export interface FoundTest extends Omit<UnitTest, "key"> {
  /** Its name for people, if it has one. */
  title?: string;
  /** The file that the spec names, where the test is kept in another. */
  writtenIn?: string;
  line: number;
  /** Its weight and visibility, where the test itself states them. */
  points?: number;
  hidden?: boolean;
}
