import type { Doubt } from "./doubt.ts";
import type { SourceText } from "./result.ts";

/** One student's work, unpacked and decoded, wherever it came from. */
export interface Submission {
  id: string;
  name?: string;
  /** Source files of any language, by relative path with `/`, in path order. */
  sources: SourceText[];
  /** Set when there is nothing to grade. */
  problem?: { status: "unreadable" | "missing"; reason: string };
  /** What the student handed in; absent for an unpacked folder or a source file, whose packaging is not judged. */
  uploads?: Upload[];
  /** Entries left out, and earlier attempts passed over. */
  notices: string[];
  review: string[];
  /** The reasons for review with their kinds; see `doubtsOf`. */
  doubts?: Doubt[];
  submittedAt?: string;
  late?: boolean;
}

export interface Upload {
  /** Absent where the name is not the student's choice, as in a class folder of zips named by student. */
  name?: string;
  /** For a zip, its files, less what an operating system added. */
  entries?: string[];
}

/** The hand-in that a spec asks for. */
export interface HandIn {
  zip: string;
  holds: string[];
}
