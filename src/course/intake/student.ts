import type { Submission } from "../../model/submission.ts";

export type ClassFormat = "canvas" | "moodle" | "blackboard" | "brightspace" | "gradescope" | "folder";

export interface Student {
  id: string;
  name?: string;
  /** A bad upload sets `problem`. Rejects, with a GraderError, only if the download itself cannot be read. */
  read(): Promise<Submission>;
}
