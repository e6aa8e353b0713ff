import { type Observation, OVERRUNS } from "../../model/protocol.ts";
import type { CasesTest, View } from "../../model/spec.ts";
import type { Request, Run } from "../../sandbox/session.ts";
import { AS_WRITTEN, type Modes } from "../cases/modes.ts";
import { isSameRun } from "../cases/same-run.ts";
import { type Cases, casesAt } from "../cases/testbed.ts";
import { CaseRunner } from "./case-runner.ts";
import { type CaseFailure, CasesTrial } from "./cases-trial.ts";

/**
 * A runner only imitates the start, the end and the terminal of a program. So before a whole program loses points, it
 * is started as at home on the case that it failed, to see whether the same happens.
 */
export class PlainConfirmation {
  /** Set once a plain run has gone otherwise than the runner's. */
  hasDiffered = false;
  private readonly runner: CaseRunner;
  /** A second endless loop costs real time to see, and a second start of a steered program shows nothing new. */
  private readonly confirmed = new Set<"overrun" | "start">();

  constructor(runner: CaseRunner) {
    this.runner = runner;
  }

  /**
   * Takes a case that failed with no stand-ins. With `differs` a plain run must decide the check. With `startsOtherwise`
   * it cannot, because the program draws random numbers that only the runner can choose.
   */
  async of({ view, case: { seen, setup }, overran }: CaseFailure): Promise<"same" | "differs" | "startsOtherwise"> {
    const { bed } = this.runner;
    const cases = casesAt(bed, view.set);
    const isSteered = Boolean(cases.planned.assumesFormula || setup.levels);
    const kind = isSteered ? "start" : overran ? "overrun" : undefined;
    if (!seen || !this.appliesTo(view) || (kind && this.confirmed.has(kind))) return "same";
    const [plain] = await this.runner.replay(cases, AS_WRITTEN, { cases: [setup], plain: "untilDraw" });
    const isWhole = !isSteered && plain?.drewAt === undefined;
    const isSame = !plain || (isWhole ? isSameRun(seen, plain) : startsAlike(seen, plain));
    if (isSame && kind) this.confirmed.add(kind);
    this.hasDiffered ||= !isSame;
    return isSame ? "same" : isWhole ? "differs" : "startsOtherwise";
  }

  /** The same check, with each case in a process of its own. */
  trialOf(views: View[], credit: CasesTest["credit"]): CasesTrial {
    const { bed, readingStyle } = this.runner;
    // Without a reference, a failure is not made smaller, which would take hundreds of starts.
    return new CasesTrial(new PlainRunner({ ...bed, reference: undefined }, readingStyle), views, credit);
  }

  private appliesTo({ set, subject }: View): boolean {
    const { bed } = this.runner;
    const isStarted = !bed.program.unstarted?.includes(subject);
    return !bed.trustsRunner && isStarted && bed.session.hasRunner && bed.session.canRunPlainly(casesAt(bed, set).set);
  }
}

function startsAlike({ out = "", problems }: Observation, plain: Observation): boolean {
  // What a program prints before its time runs out may be lost with its process.
  if (OVERRUNS.some((kind) => kind === problems?.[0]?.kind)) return true;
  // A generator of the program's own gives no sign of its first draw, so all that can be compared is whether it prints.
  return plain.drewAt === undefined
    ? out !== "" || !plain.out
    : out.startsWith(plain.out?.slice(0, plain.drewAt) ?? "");
}

class PlainRunner extends CaseRunner {
  override put(cases: Cases, modes: Modes, more: Partial<Request>, usual?: string[]): Promise<Run> {
    const { planned, set } = cases;
    const draws = planned.assumesFormula || planned.cases?.some(({ rolls }) => rolls.length > 0);
    const plain = (!draws && this.bed.session.canRunPlainly(set)) || undefined;
    return super.put(cases, modes, { ...more, plain }, usual);
  }
}
