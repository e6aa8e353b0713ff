import type { Program } from "../../languages/language.ts";
import type { Plan } from "../../model/plan.ts";
import type { Spec } from "../../model/spec.ts";
import type { Session } from "../../sandbox/session.ts";

/** What an exam is held on. */
export interface Paper {
  spec: Spec;
  plan: Plan;
  program: Program;
  session: Session;
  /** The reference keeps its own wording, so a spec's `reword` applies to what it prints too. */
  isReference?: boolean;
}
