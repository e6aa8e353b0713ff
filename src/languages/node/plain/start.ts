/** What ../plain.ts and the process that it starts agree on. */

/** The process writes this on standard error, and then a Problem without its step, as JSON. */
export const REPORT_SIGN = "\u0005report\u0005";

/** A bundle has no modules of its own, so it asks this for what Node would tell each. */
export interface PlainHost {
  filename: string;
  dirname: string;
  meta(isEntry: boolean): object;
  /** Starts a program that exports its `main` and leaves the call to another. */
  callMain(exported: Record<string, unknown>): unknown;
}
