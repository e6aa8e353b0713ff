import type { Program } from "../languages/language.ts";
import type { Plan } from "../plan/plan.ts";
import type { Session } from "../run/session.ts";
import type { Spec } from "../spec/spec.ts";

/** What an exam is held on. */
export interface Paper {
  spec: Spec;
  plan: Plan;
  program: Program;
  session: Session;
  /** The reference keeps its own wording, so a spec's `reword` applies to what it prints too. */
  isReference?: boolean;
}
