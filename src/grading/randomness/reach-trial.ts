import { type MethodKey, OVERRUNS } from "../../model/protocol.ts";
import type { Attempt, Failure, Trial } from "../checks/attempt.ts";
import type { Paper } from "../checks/paper.ts";
import type { Remedy } from "../checks/remedy.ts";
import type { Sitting } from "../checks/sitting.ts";
import type { Explanation } from "../compare/explain.ts";
import { adviceFor, describeProblem } from "../compare/problems.ts";
import { showMethod, showStep } from "../compare/show.ts";
import { reachFault } from "./reach.ts";

/** A check that a thrower reaches every face and no other. */
export class ReachTrial implements Trial {
  readonly subjects: MethodKey[];
  readonly throwsDice = false;
  /** The line that draws, and what is wrong with the dice: two throwers that agree on both share one fault. */
  fingerprint: string | undefined;
  private readonly paper: Paper;
  private readonly sitting: Sitting;
  private readonly thrower: MethodKey;

  constructor(paper: Paper, sitting: Sitting, thrower: MethodKey) {
    this.paper = paper;
    this.sitting = sitting;
    this.thrower = thrower;
    this.subjects = [thrower];
  }

  async attempt(remedy: Remedy): Promise<Attempt> {
    const { spec, program } = this.paper;
    const { probe, survey } = await this.sitting.steeringOf(this.thrower, remedy);
    const attempt: Attempt = {
      failures: [],
      entered: [...probe.entered],
      corrected: survey.samples.flatMap(({ seen }) => seen.corrected ?? []),
      sideEffects: [],
    };
    const name = showMethod(this.thrower);
    const on =
      probe.set.steps.map((step) => showStep(step, [], spec.className)).join("; ") +
      (probe.set.input?.length ? ` (answer ${probe.set.input.join(", ")})` : "");
    const fail = (what: string, more: Partial<Explanation>, failure: Pick<Failure, "needs" | "overran">): Attempt => {
      const explain = (): Explanation => ({
        on,
        got: what,
        text: `${on} ${what}.`,
        mistake: `${name} ${what}`,
        ...more,
      });
      return { ...attempt, failures: [{ id: "reach", subject: this.thrower, explain, ...failure }] };
    };

    const problem = survey.samples.find((sample) => sample.problem)?.problem;
    if (problem) {
      const location = program.locate(problem.frames ?? []);
      const more = {
        problem: problem.kind,
        advice: adviceFor(problem),
        location,
        mistake: `${name} ${describeProblem({ ...problem, detail: problem.detail?.split(":")[0] }, spec.limits)}`,
      };
      return fail(describeProblem(problem, spec.limits, location), more, {
        needs: "replace",
        overran: OVERRUNS.includes(problem.kind),
      });
    }
    const [trials = [], all = []] = [survey.trials, survey.samples].map((samples) => samples.map(({ dice }) => dice));
    const fault = reachFault(trials, all, probe.throwing.count, spec.dice?.faces ?? 1);
    if (!fault) return attempt;
    const [sample] = await probe.sample([{ findSite: true }]);
    const site = program.locate(sample?.seen.site ?? []);
    this.fingerprint = site && JSON.stringify([site, fault]);
    return fail(fault, {}, { needs: "correct", overran: false });
  }

  liesIn(): boolean {
    return false;
  }

  async doubt(_failures: Failure[], remedy: Remedy): Promise<string | undefined> {
    const { survey } = await this.sitting.steeringOf(this.thrower, remedy);
    return survey.hasOwnSequence
      ? `${showMethod(this.thrower)} has a generator of its own with a fixed seed, so the faces that it reaches could not be checked.`
      : undefined;
  }
}
