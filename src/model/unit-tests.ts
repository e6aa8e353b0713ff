import type { MethodKey } from "./steps.ts";

/** An instructor's own tests, which a framework of their language runs. Each is a case that calls its key. */
export interface UnitTests {
  /** The paths of the given files that hold them and their helpers. */
  files: string[];
  tests: UnitTest[];
  /** Those of the framework, where the spec's own lack it. */
  libraries: Library[];
  resources?: Resource[];
  /** In Python: the modules that the tests import from the students. */
  modules?: string[];
  /** In Python: false if no test can leave anything behind for a later one. */
  sharesState?: boolean;
}

/**
 * As a test's name, this stands for all the tests of a file that a student wrote. The value of its call is a list with
 * an entry for each of them: its name, then `passed`, `skipped`, `failed` for an assertion or `error` for any other
 * failure, then a message.
 */
export const EVERY_TEST = "*";

/** A data file that tests read. */
export interface Resource {
  /** By which they name it, with `/`. */
  path: string;
  base64: string;
}

export interface UnitTest {
  key: MethodKey;
  /** Its class, after those that it is nested in. */
  owner: string[];
  name: string;
  /** What runs it, in the language's own terms. */
  framework: string;
  /** The file of its class, which is not that of its code if it is inherited. */
  listedIn: string;
  /** Where its code is, with offsets in the file's text. */
  file: string;
  start: number;
  end: number;
}

/** A compiled library. It is held whole, so that a pack needs nothing installed. */
export interface Library {
  name: string;
  base64: string;
  packages: string[];
}

export function unitTestOf({ unitTests }: { unitTests?: UnitTests }, key: MethodKey | undefined): UnitTest | undefined {
  return unitTests?.tests.find((test) => test.key === key);
}
