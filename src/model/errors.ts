/** The user can mend this: a wrong flag, spec or input path. Exit code 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** The grader could not do its work. Never a student's zero, and never cached. Exit code 3. */
export class GraderError extends Error {
  override name = "GraderError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A mistake in one value of a spec. Whoever read the value knows its place, and makes a UsageError of it. */
export class Mistake extends Error {}
