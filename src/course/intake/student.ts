import type { Submission } from "../../model/submission.ts";
import { compareText } from "./entry.ts";

export type ClassFormat = "canvas" | "moodle" | "blackboard" | "brightspace" | "gradescope" | "folder";

export interface Student {
  id: string;
  name?: string;
  /** The names of their uploads in an LMS's download, by which Canvas takes feedback back. */
  uploadNames?: string[];
  /** A bad upload sets `problem`. Rejects, with a GraderError, only if the download itself cannot be read. */
  read(): Promise<Submission>;
}

export function inOrderOfId(students: Student[]): Student[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return students.toSorted((a, b) => compare(a.id, b.id) || compareText(a.id, b.id));
}

/** A time with no zone is read as UTC, so that the order does not depend on this machine's summer time. */
export function timeOf({ submittedAt = "" }: { submittedAt?: string | undefined }): number {
  return Date.parse(`${submittedAt}Z`) || Date.parse(submittedAt) || 0;
}
