import type { Doubt } from "../../model/doubt.ts";
import { listed, showMethod } from "../../model/notation.ts";
import { type Check, viewsOf } from "../../model/spec.ts";
import type { Testbed } from "../cases/testbed.ts";
import { locationOf } from "../cases/testbed.ts";
import { CaseRunner } from "../observe/case-runner.ts";
import { History } from "../observe/history/history.ts";
import { Variants } from "../observe/variants.ts";
import type { Finding, Findings } from "../score/findings.ts";
import { type FaultLog, holdsFaults, PASSED } from "./fault-log.ts";
import { Judge } from "./judge.ts";
import { lostForWording, sharedHelper } from "./whole-doubts.ts";

export type ExamFindings = Pick<Findings, "checks" | "habits" | "slips" | "doubts">;

export interface Exam {
  findings: ExamFindings;
  log: FaultLog;
  runner: CaseRunner;
}

/** Holds one submission to all of a spec's checks, but for those whose findings are `known`. */
export async function holdExam(bed: Testbed, known: ReadonlyMap<Check, Finding> = new Map()): Promise<Exam> {
  const { spec, program } = bed;
  const runner = new CaseRunner(bed, await Variants.of(bed));
  const history = new History(runner);
  let judge = await judgeAll(known, runner, history);
  const { findings, faults } = judge.log;
  const sound = spec.checks
    .filter((check) => holdsFaults(check) && findings.get(check)?.status === "passed")
    .flatMap(viewsOf);
  // A fault that only other methods' calls bring out may explain what has been charged so far. Runs are remembered.
  if (
    await history.widen(
      sound.filter(({ subject }) => !faults.has(subject)),
      faults,
      faults.size > 0,
    )
  )
    judge = await judgeAll(known, runner, history);

  const { log } = judge;
  const found = {
    checks: spec.checks.map((check) => log.findings.get(check) ?? PASSED),
    habits: judge.habits.map((method) => ({ method, location: locationOf(method, program) })),
    slips: log.slips.deductions(),
    doubts: [...log.doubts, ...(await unsteered(judge)), ...sharedHelper(log, program), ...lostForWording(log, spec)],
  };
  return { findings: found, log, runner };
}

/** Notes come last, so that one about a method that is wrong anyway can be left out. */
async function judgeAll(known: ReadonlyMap<Check, Finding>, runner: CaseRunner, history: History): Promise<Judge> {
  const judge = new Judge(runner, history);
  for (const [check, finding] of known) judge.log.findings.set(check, finding);
  for (const check of runner.bed.spec.checks.toSorted((a, b) => Number(b.points > 0) - Number(a.points > 0)))
    await judge.judge(check);
  return judge;
}

async function unsteered(judge: Judge): Promise<Doubt[]> {
  const names = listed((await judge.unsteerable()).map((key) => showMethod(key)));
  const message = `The grader could not choose the random numbers of ${names}. It checked which numbers they can be, and supplied its own in the other checks.`;
  return names ? [{ kind: "unsteered", message }] : [];
}
