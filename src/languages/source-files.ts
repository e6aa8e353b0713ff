/** What the grader needs to know about a language's files in order to find them in a hand-in. */
export interface SourceFiles {
  /** As a student would be told them, such as `.java`. */
  extensions: string[];
  isSource(path: string): boolean;
}
