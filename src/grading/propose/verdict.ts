import { listed, showMethod } from "../../model/notation.ts";
import { itemOf } from "../../model/result.ts";
import { isConstructor } from "../../model/signature.ts";
import { type Check, viewsOf } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import { casesAt, locationOf, type Testbed } from "../cases/testbed.ts";
import { isStub } from "../observe/lacking.ts";
import { fieldFilledBy } from "../observe/stand-ins/objects.ts";
import type { Failure, Trial } from "../observe/trial.ts";
import type { Finding } from "../score/findings.ts";
import type { Blame } from "./blame.ts";
import type { FaultLog } from "./fault-log.ts";

const ASSUMED_FORMULA =
  "The spec names no source of randomness, so the program's formula for its random numbers was assumed, and may be the cause.";

/** Turns what blame has found into the check's finding: a pass, a consequence, a doubt or a charge. */
export async function verdictOn<F extends Failure>(
  check: Check,
  trial: Trial<F>,
  blame: Blame<F>,
  log: FaultLog,
  bed: Testbed,
): Promise<Finding> {
  const { left, causes, modes, attempts } = blame;
  if (left.length === 0) {
    const undecided = attempts.find((attempt) => attempt.undecided)?.undecided;
    if (undecided) return log.undecided(check, { kind: "undecided", message: undecided });
    const blamed = [...causes].filter((key) => log.faults.has(key) || bed.spec.withheld?.methods.includes(key));
    const stoodIn = [...modes.keys()].filter((key) => attempts.length > 1 && log.faults.has(key));
    return log.consequenceOf(blamed.length > 0 ? blamed : stoodIn);
  }
  const doubted = await trial.doubt?.(left, modes);
  if (doubted) return log.undecided(check, doubted);

  const unmended = [...modes.keys()].filter(
    (key) => isConstructor(key) && blame.entered.has(key) && !fieldFilledBy(key, bed),
  );
  const suspectsOf = ({ unsure, subject }: F): MethodKey[] =>
    unsure.length + unmended.length === 0 || isStub(subject, bed) ? [] : [...unsure, ...unmended];
  const ran = left.filter(({ explain }) => explain);
  const sure = ran.filter((failure) => suspectsOf(failure).length === 0);
  if (sure.length === 0 && ran.length > 0) return unsureOf(check, ran, [...new Set(ran.flatMap(suspectsOf))], log, bed);
  if (
    viewsOf(check).some(
      ({ set }) =>
        casesAt(bed, set).planned.assumesFormula ??
        (bed.plan.untyped && trial.throwsDice && !bed.spec.dice?.throwers.length),
    )
  )
    log.doubt(check, { kind: "unsteered", message: ASSUMED_FORMULA });
  return log.charge(
    check,
    left.filter((failure) => !failure.explain || suspectsOf(failure).length === 0),
    trial.extent,
  );
}

/** A check whose every failure went through a faulty method that nothing could stand in for. */
async function unsureOf(
  check: Check,
  [first]: Failure[],
  suspects: MethodKey[],
  log: FaultLog,
  { program, spec }: Testbed,
): Promise<Finding> {
  const names = listed(suspects.map((key) => showMethod(key, program.notation)));
  const isWithheld = suspects.every((key) => spec.withheld?.methods.includes(key) && !log.faults.has(key));
  const why = isWithheld
    ? `it calls ${names}, which only the full spec checks`
    : `it depends on the faulty ${names.replace(/^the /, "")}`;
  const message = `${itemOf(check.id)} goes wrong, but ${why}, so the fault may not be its own.`;
  const finding = log.undecided(check, {
    kind: "undecided",
    message,
    location: locationOf(first?.subject ?? "", program),
  });
  return { ...finding, message: `${(await first?.explain?.())?.text} ${message}` };
}
