import type { SourceText } from "./result.ts";
import type { Library } from "./unit-tests.ts";

/** What a spec holds for the tests that students write. */
export interface StudentTests {
  /** The names of their files. A student pack keeps these, since such a file is no part of the program. */
  names: string[];
  libraries: Library[];
}

/** A check of one file of a student's tests. */
export interface StudentTestsTest {
  kind: "student-tests";
  file: string;
  /** The instructor's own. Without them, the plan has some that are made from the reference. */
  versions?: FaultyVersion[];
}

/** The reference with a fault that a student's tests should catch. */
export interface FaultyVersion {
  /** These take the place of the reference's files of the same paths. */
  files: SourceText[];
  /** All that a student is told of it: where the fault is, and of what kind. */
  method?: string;
  fault: string;
}
