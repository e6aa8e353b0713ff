import type { Doubt } from "../../model/doubt.ts";
import { listed, showMethod } from "../../model/notation.ts";
import { type Check, subjectsOf, viewsOf } from "../../model/spec.ts";
import { locationOf, type Testbed } from "../cases/testbed.ts";
import { CaseRunner } from "../observe/case-runner.ts";
import { accountOf, type CheckEvidence, type Evidence, nothingRan, type Sighting } from "../observe/evidence.ts";
import { History } from "../observe/history/history.ts";
import { PlainConfirmation } from "../observe/plain-confirmation.ts";
import { constantSeedIn, mustDrawAfresh, withConstantSeed } from "../observe/randomness/constant-seed.ts";
import { ReadingStyle } from "../observe/reading-style.ts";
import { Examiner } from "./examiner.ts";
import { type FaultLog, holdsFaults } from "./fault-log.ts";
import { lostForWording, sharedHelper } from "./whole-doubts.ts";

export interface Exam {
  log: FaultLog;
  runner: CaseRunner;
  doubts: Doubt[];
  /** No plain run has gone otherwise than the runner's. */
  runnerAgrees: boolean;
}

/** Runs one submission on all of a spec's checks, but for those whose sightings are `known`. */
export async function holdExam(bed: Testbed, known: ReadonlyMap<Check, Sighting> = new Map()): Promise<Exam> {
  const runner = new CaseRunner(bed, await ReadingStyle.of(bed));
  const history = new History(runner);
  const plain = new PlainConfirmation(runner);
  let examiner = await examineAll(known, new Examiner(runner, history, plain));
  const { faults } = examiner.log;
  const sound = bed.spec.checks
    .filter((check) => holdsFaults(check) && examiner.log.passedAsWritten(check))
    .flatMap(viewsOf)
    .filter(({ subject }) => !faults.has(subject));
  // A fault that only other methods' calls bring out may explain the failures so far. Runs are remembered.
  if (await history.widen(sound, faults)) examiner = await examineAll(known, new Examiner(runner, history, plain));

  await convictConstantSeed(examiner.log, runner);
  convictUnstarted(examiner.log, bed);
  return { log: examiner.log, runner, doubts: await unsteered(examiner), runnerAgrees: !plain.hasDiffered };
}

/** What an exam has seen. `further` is what the search for edits adds to a check. */
export function evidenceOf(exam: Exam, further: ReadonlyMap<Check, CheckEvidence> = new Map()): Evidence {
  const { log, runner, doubts } = exam;
  const { spec, program, session } = runner.bed;
  const isMended = (check: Check): boolean =>
    spec.slips.chargeOnce && Boolean(further.get(check)?.sightings.some(({ outcome }) => outcome === "pass"));
  const shared = [...sharedHelper(log, program, isMended), ...lostForWording(log, spec)];
  const checks = spec.checks.map((check): CheckEvidence => {
    const seen = log.seen(check) as Sighting;
    const more = shared.filter(({ checks: ids }) => ids?.includes(check.id));
    const first = more.length > 0 ? { ...seen, doubts: [...(seen.doubts ?? []), ...more] } : seen;
    return { ...further.get(check), sightings: [first, ...(further.get(check)?.sightings ?? [])] };
  });
  return {
    ...nothingRan("graded"),
    checks,
    signatures: program.match.faults,
    habits: runner.readingStyle.habits.map(({ method }) => ({ method, location: locationOf(method, program) })),
    format: log.format.deductions(),
    notes: [...(program.notes ?? []), ...session.notes],
    doubts,
  };
}

/** Notes come last, so that one about a method that is wrong anyway can be left out. */
async function examineAll(known: ReadonlyMap<Check, Sighting>, examiner: Examiner): Promise<Examiner> {
  for (const [check, sighting] of known) examiner.log.examined.set(check, sighting);
  for (const check of examiner.bed.spec.checks.toSorted((a, b) => Number(b.points > 0) - Number(a.points > 0)))
    await examiner.examineCheck(check);
  return examiner;
}

/** Steering hides a constant seed from every case, so it is looked for once, and falls on the first check that draws. */
async function convictConstantSeed(log: FaultLog, runner: CaseRunner): Promise<void> {
  const { spec, program } = runner.bed;
  const isFaulty = (spec.dice?.randomMethods ?? []).some(({ key }) => log.faults.has(key));
  if (!mustDrawAfresh(runner.bed) || isFaulty) return;
  const sound = spec.checks.filter(
    (check) => holdsFaults(check) && !subjectsOf(check).some((key) => log.faults.has(key)),
  );
  const found = await withConstantSeed(sound, runner);
  if (found) log.convict(found.method, constantSeedIn(found.method, program), found.check);
}

/** The runner calls a `main` that its script never starts, so that is charged once, to the smallest part that it passed. */
function convictUnstarted(log: FaultLog, { program }: Testbed): void {
  for (const main of program.unstarted ?? []) {
    const passed = log.checksOf([main]).filter((check) => log.holds(check));
    const [smallest] = passed.toSorted((a, b) => a.points - b.points || Number(a.hidden) - Number(b.hidden));
    const mistake = "The program does nothing when it is run, because main is never called";
    const text = `${mistake}. Call it at the end of the file.`;
    if (smallest) log.addFailure(smallest, accountOf(text, locationOf(main, program), mistake));
  }
}

async function unsteered(examiner: Examiner): Promise<Doubt[]> {
  const names = listed((await examiner.unsteerable()).map((key) => showMethod(key)));
  const message = `The grader could not choose the random numbers of ${names}. It checked which numbers they can be, and supplied its own in the other checks.`;
  return names ? [{ kind: "unsteered", message }] : [];
}
