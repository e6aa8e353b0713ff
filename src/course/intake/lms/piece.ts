import type { Entry } from "../entry.ts";

/** What an LMS's naming says about one entry of its download. */
export interface Piece {
  entry: Entry;
  id: string;
  name?: string | undefined;
  content: Content;
  /** The same for all pieces of one attempt. Absent where a download holds only the latest. */
  attempt?: string;
  /** ISO 8601. */
  submittedAt?: string | undefined;
  late?: boolean;
  /** Why it is not certain whose work this is. */
  doubt?: string;
}

export type Content =
  /** One upload, with the name that it had before the LMS put the student in front. */
  | { kind: "upload"; name: string }
  /** A folder of uploads. */
  | { kind: "uploads" }
  /** A folder into which the LMS has unpacked the student's zip. */
  | { kind: "unpacked" }
  /** Text or a link typed into the LMS. */
  | { kind: "typed" }
  /** The LMS's own record of an attempt. */
  | { kind: "receipt" };

/** The content of an entry whose name ends in an upload's name, or, for a folder of uploads, in nothing. */
export function uploadsNamed(entry: Entry, name: string | undefined): Content {
  return !name && entry.kind === "folder" ? { kind: "uploads" } : { kind: "upload", name: name || entry.name };
}
