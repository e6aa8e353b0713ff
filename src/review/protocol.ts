import type { Edit, ReusableComment, WrittenChange } from "../model/decision.ts";
import type { Result } from "../model/result.ts";
import type { Leads } from "../report/page/class-data.ts";

/** What the server tells the page. It holds only what has changed since the version that the page had. */
export interface Update {
  version: number;
  /** The whole class, in order. */
  ids: string[];
  students: StudentState[];
  leads?: Leads;
  comments: [key: string, comment: ReusableComment][];
  /** Rows of the gradebook for which there is neither a hand-in nor a decision. */
  absent: { id: string; name: string }[];
  /** Where new decisions are saved. */
  file: string;
  /** Whether the reports and the gradebook on disk have yet to catch up with the decisions. */
  isWriting: boolean;
  /** What is wrong with the adjustments, or with writing the reports. */
  problems: string[];
}

export interface StudentState {
  result: Result;
  decisions: { change: WrittenChange; isStale: boolean }[];
  /** What the work earns with each other file that could be the submission. */
  alternatives: { file: string; result: Result }[];
}

export interface DecisionRequest {
  since: number;
  edits: Edit[];
}

export interface DecisionReply {
  update: Update;
  /** The edits that take the decision back. */
  undo: Edit[];
}
