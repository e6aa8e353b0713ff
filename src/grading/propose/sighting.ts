import { listed, showMethod } from "../../model/notation.ts";
import { itemOf } from "../../model/result.ts";
import { isConstructor } from "../../model/signature.ts";
import { type Check, viewsOf } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import { mixedMethods } from "../cases/sequences.ts";
import { casesAt, locationOf, type Testbed } from "../cases/testbed.ts";
import { accountOf, type Doubted, type Sighting, unobserved } from "../observe/evidence.ts";
import { isLacking, isStub } from "../observe/lacking.ts";
import { fieldFilledBy } from "../observe/stand-ins/objects.ts";
import type { Failure, Trial } from "../observe/trial.ts";
import { wrongAnswersOf } from "../observe/wrong-answer.ts";
import type { Blame } from "./blame.ts";
import type { FaultLog } from "./fault-log.ts";

/** One check in the course of an exam. */
export interface Examinee {
  check: Check;
  log: FaultLog;
  bed: Testbed;
}

/** Sums up a trial and its stand-ins: the check passed, failed of itself, or could not be seen. */
export async function sightingOf<F extends Failure>(trial: Trial<F>, blame: Blame<F>, of: Examinee): Promise<Sighting> {
  const { log, bed } = of;
  const { left, modes } = blame;
  if (left.length === 0) {
    const undecided = blame.attempts.find((attempt) => attempt.undecided)?.undecided;
    if (undecided) return notSeen(trial.subjects, { kind: "undecided", message: undecided }, of);
    return { outcome: "pass", repairs: log.standInsFor(blame.causes) };
  }
  const doubt = await trial.doubt?.(left, modes);
  if (doubt?.hidesAll) return notSeen(trial.subjects, doubt.doubted, of);

  const unmended = [...modes.keys()].filter(
    (key) => isConstructor(key) && blame.entered.has(key) && !fieldFilledBy(key, bed),
  );
  const obstaclesTo = ({ unsure, subject }: F): MethodKey[] => {
    if (trial.subjects.includes(subject)) return isStub(subject, bed) ? [] : [...unsure, ...unmended];
    // The case stopped in another method. That is news only to the first check that meets it.
    return log.faults.has(subject) ? [subject] : [];
  };
  const ran = left.filter(({ explain }) => explain);
  if (ran.length > 0 && ran.every((one) => obstaclesTo(one).length > 0)) {
    const seen = hiddenBy([...new Set(ran.flatMap(obstaclesTo))], trial.subjects, of);
    return { ...seen, account: await ran.find(({ subject }) => trial.subjects.includes(subject))?.explain?.() };
  }
  const own = left.filter((one) => !one.explain || obstaclesTo(one).length === 0);
  return failedOn(own, trial, of, doubt ? [doubt.doubted] : []);
}

/** The sighting of a check that fails of itself, unless only the guard stopped it. The methods at fault are stood in for from now on. */
export async function failedOn(
  failures: Failure[],
  { extent, subjects }: Pick<Trial, "extent" | "subjects">,
  { check, log, bed }: Examinee,
  doubts: Doubted[] = [],
): Promise<Sighting> {
  const ran = failures.filter((one) => one.explain);
  const first = ran.find(({ wasRefused }) => !wasRefused) ?? ran[0];
  const account = await first?.explain?.();
  if (!first || !account) throw new Error(`${check.id} has cases that were not run, and no reason`);
  if (first.wasRefused) {
    const cause = first.caughtRefusal ? `it uses ${first.caughtRefusal}` : account.mistake;
    const message = `The guard refused part of the program, so it could not be run: ${cause}.`;
    return {
      ...notSeen(subjects, { kind: "guard", message, location: account.location }, { check, log, bed }),
      account,
    };
  }
  log.failures.set(check, failures);
  for (const { subject, needs, overran } of ran) {
    log.register(subject, needs, check);
    if (overran && log.faults.has(subject)) log.runaways.add(subject);
  }
  for (const stub of subjects.filter((key) => isStub(key, bed))) log.register(stub, "correct", check);

  const location = account.location ?? locationOf(first.subject, bed.program);
  const culprit = subjects.includes(first.subject)
    ? ""
    : ` That happened in ${showMethod(first.subject, bed.program.notation)}.`;
  const more: Doubted[] = [];
  // A call that does not return gives none of its elements, and which one's code is at fault cannot be told.
  const hasElements = viewsOf(check).some(({ element }) => element !== undefined);
  if (account.problem && hasElements && failures.length < (extent?.count ?? 0)) {
    const message = `${itemOf(check.id)} lost all of its parts because it fails to return on some inputs. Only one may be at fault.`;
    more.push({ kind: "charged-twice", message, location });
  }
  const isCounted = ran.length === failures.length && !first.overran && account.problem !== "missing";
  const hasCredit = check.test.kind === "cases" && check.test.credit && extent;
  return {
    outcome: "fail",
    repairs: log.standInsFor(account.corrected ?? []),
    account: { ...account, text: account.text + culprit, location },
    tally:
      isCounted && extent && extent.count > 1 ? { wrong: ran.length, of: extent.count, noun: extent.noun } : undefined,
    wrongAnswers: wrongAnswersOf(failures),
    share: hasCredit ? 1 - failures.reduce((lost, one) => lost + 1 - (one.share ?? 0), 0) / extent.count : undefined,
    doubts: [...doubts, ...more],
  };
}

/** The sighting of a check that depends on missing or faulty methods which nothing could stand in for. */
export function hiddenBy(obstacles: MethodKey[], subjects: MethodKey[], of: Examinee): ReturnType<typeof unobserved> {
  const { check, log, bed } = of;
  const names = listed(obstacles.map((key) => showMethod(key, bed.program.notation)));
  const isWithheld = obstacles.every((key) => bed.spec.withheld?.methods.includes(key) && !log.faults.has(key));
  const state = obstacles.every((key) => isLacking(key, bed)) ? "missing" : "faulty";
  const why = isWithheld ? "which only the full spec checks" : `which ${obstacles.length > 1 ? "are" : "is"} ${state}`;
  const message = `The item ${itemOf(check.id)} cannot be judged yet, because it needs ${names}, ${why}.`;
  return notSeen(subjects, { kind: "undecided", message, location: locationOf(subjects[0] ?? "", bed.program) }, of);
}

/** The sighting of a check that was not seen, which notes whether its method has been written at all. */
export function notSeen(
  subjects: MethodKey[],
  why: Doubted,
  { check, log, bed }: Examinee,
): ReturnType<typeof unobserved> {
  // A sequence tests all of the methods that it mixes.
  const mixed = viewsOf(check).flatMap(({ set }) => mixedMethods(casesAt(bed, set).set));
  const key = [...subjects, ...mixed].find((one) => isStub(one, bed)) ?? mixed.find((one) => isLacking(one, bed));
  if (key === undefined) return { ...unobserved(why.message), why };
  log.register(key, "replace", check);
  const mistake = `${showMethod(key, bed.program.notation)} has not been written yet`;
  const unwritten = accountOf(
    isLacking(key, bed) ? `${mistake}.` : `${mistake}: it uses no variable and calls nothing.`,
    locationOf(key, bed.program),
    mistake,
  );
  return { ...unobserved(why.message), why, unwritten };
}
