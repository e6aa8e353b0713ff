import type { Plan } from "../../model/plan.ts";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import { CaseRunner } from "../observe/case-runner.ts";
import { ReadingStyle } from "../observe/reading-style.ts";
import { Checkers } from "../plan/checkers.ts";
import type { Toolchain, Toolchains } from "../toolchains.ts";
import { Sessions } from "./sessions.ts";

/** Makes edited copies of the reference ready for a spec's cases. Close it afterwards. */
export class MutantRunner {
  private readonly spec: Spec;
  private readonly plan: Plan;
  private readonly sessions: Sessions;
  private readonly checkers: Checkers;

  constructor(spec: Spec, plan: Plan, toolchain: Toolchain, toolchains: Toolchains) {
    this.spec = spec;
    this.plan = plan;
    this.sessions = new Sessions(toolchain, spec);
    this.checkers = new Checkers(spec, toolchains);
  }

  /** Undefined if the sources do not compile. */
  with<T>(sources: SourceText[], use: (runner: CaseRunner) => Promise<T>): Promise<T | undefined> {
    const { spec, plan, checkers } = this;
    // A mutant has the reference's own wording.
    const isReference = spec.output.reword.length > 0;
    return this.sessions.with(sources, async (running) => {
      const bed = { spec, plan, checkers, isReference, ...running };
      return use(new CaseRunner(bed, await ReadingStyle.of(bed)));
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.sessions.close(), this.checkers.close()]);
  }
}
