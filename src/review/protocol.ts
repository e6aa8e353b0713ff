import type { Standing } from "../course/adjust/index.ts";
import type { Edit, Position, ReusableComment, Rule, WrittenChange } from "../model/decision.ts";
import type { Result } from "../model/result.ts";
import type { Absent, Leads } from "../report/page/class-data.ts";

/** What the server tells the page. It holds only what has changed since the version that the page had. */
export interface Update {
  version: number;
  /** The whole class, in order. */
  ids: string[];
  students: StudentState[];
  leads?: Leads;
  /** In the order in which they are listed. */
  comments: [key: string, comment: ReusableComment][];
  questions: QuestionState[];
  absent: Absent[];
  /** Where new decisions are saved. */
  file: string;
  /** Whether names were hidden when the page was last used. */
  hidesNames: boolean;
  /** Whether the reports and the gradebook on disk have yet to catch up with the decisions. */
  isWriting: boolean;
  /** What is wrong with the adjustments, or with writing the reports. */
  problems: string[];
}

export interface StudentState {
  result: Result;
  decisions: ListedDecision[];
  /** What the work earns with each other file that could be the submission. */
  alternatives: { file: string; result: Result }[];
  /** All that they and their partner go by: names, ids and logins. */
  names: string[];
}

export interface ListedDecision {
  change: WrittenChange;
  position: Position;
  standing: Standing;
  /** For a stale one: the same change, with its line where the new hand-in has it. */
  renewed?: WrittenChange;
}

export interface QuestionState {
  id: string;
  title: string;
  rule?: Rule;
  /** Whether the class agrees on an answer, which could be accepted. */
  hasAnswers: boolean;
  /** How many marks each rule raises. */
  gainers: Record<Exclude<Rule, "keep">, number>;
}

export interface DecisionRequest {
  since: number;
  /** What the decision is called in its confirmation. */
  label: string;
  edits: Edit[];
  /** The version of the class that the marker had before them when they began to decide. By default, `since`. */
  seen?: number;
  /** The marker has been told which decisions this one replaces. */
  isWarned?: boolean;
  /** The marker has answered the question that the server put. */
  isConfirmed?: boolean;
  /** For an undo: the `state` that the decision left. */
  undoes?: string;
  hidesNames?: boolean;
}

/** A decision is saved, or else waits for the answer to a question. One that is refused gets an error instead. */
export type DecisionReply = { update: Update } & ({ confirmation: string; undo: Undo } | { question: string });

export interface Undo {
  edits: Edit[];
  /** A digest of all that the decision touched, as it left it. The undo is refused once that has changed. */
  state: string;
}
