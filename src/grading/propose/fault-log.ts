import { showMethod } from "../../model/notation.ts";
import { itemOf } from "../../model/result.ts";
import { type Check, subjectsOf } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { Mode } from "../cases/modes.ts";
import { locationOf, type Testbed } from "../cases/testbed.ts";
import type { Explanation } from "../describe/explain.ts";
import { type Account, failure, type Repair, type Sighting, showsFault } from "../observe/evidence.ts";
import type { Attempt, Failure } from "../observe/trial.ts";
import { FormatLog } from "./format-log.ts";

/** What an exam has seen so far. It is what the next repairs are chosen by, and decides no points. */
export class FaultLog {
  /** A check has `undefined` while it is being examined, so that two checks never wait for each other. */
  readonly examined = new Map<Check, Sighting | undefined>();
  /** The faulty methods, each with the stand-in that it needs. */
  readonly faults = new Map<MethodKey, Mode>();
  /** For each faulty method, the first check that showed its fault. */
  readonly shownBy = new Map<MethodKey, Check>();
  readonly failures = new Map<Check, Failure[]>();
  readonly runaways = new Set<MethodKey>();
  /** Methods that passed, but do something on the side: print, reorder, close the input or keep state. */
  readonly suspects = new Map<MethodKey, Explanation>();
  readonly format = new FormatLog();
  /** Faults that a check's own cases do not show, and that came to light elsewhere. */
  private readonly foundElsewhere = new Map<Check, Sighting>();
  private readonly bed: Testbed;

  constructor(bed: Testbed) {
    this.bed = bed;
  }

  seen(check: Check): Sighting | undefined {
    return this.foundElsewhere.get(check) ?? this.examined.get(check);
  }

  /** Whether the check was seen to pass, perhaps with other methods stood in for. */
  holds(check: Check): boolean {
    return this.seen(check)?.outcome === "pass";
  }

  /** Whether the check was seen neither to pass nor to have a fault. */
  isUnseen(check: Check): boolean {
    return !this.holds(check) && !showsFault(this.seen(check));
  }

  checksWith(ids: string[] = []): Check[] {
    return this.bed.spec.checks.filter(({ id }) => ids.includes(id));
  }

  passedAsWritten(check: Check): boolean {
    return this.holds(check) && this.seen(check)?.repairs.length === 0;
  }

  /** Keeps what the cases that passed have shown. */
  learnFrom(check: Check, attempts: Attempt[]): void {
    if (check.points === 0) return;
    for (const { format, sideEffects } of attempts) {
      for (const [key, sideEffect] of sideEffects) if (!this.suspects.has(key)) this.suspects.set(key, sideEffect);
      this.format.add(format, check.hidden, locationOf(subjectsOf(check)[0] ?? "", this.bed.program));
    }
  }

  register(key: MethodKey, needs: Mode, check: Check): void {
    if (!holdsFaults(check)) return;
    if (this.faults.get(key) !== "replace") this.faults.set(key, needs);
    if (!this.shownBy.has(key)) this.shownBy.set(key, check);
  }

  /** Records a fault of a method whose own cases are right. */
  convict(key: MethodKey, account: Account, check = this.checksOf([key])[0]): void {
    if (!check || this.faults.has(key)) return;
    this.addFailure(check, account);
    this.register(key, "replace", check);
  }

  /** Records a fault that the check's own cases do not show. */
  addFailure(check: Check, account: Account): void {
    this.foundElsewhere.set(check, failure(account));
  }

  /** The repairs that stand-ins for these methods are. One for a sound method only steers it, and is none. */
  standInsFor(methods: Iterable<MethodKey>): Repair[] {
    const { spec, program } = this.bed;
    return [...methods].flatMap((key): Repair[] => {
      const [name, check] = [showMethod(key, program.notation), this.shownBy.get(key)];
      if (check) return [{ kind: "stand-in", name, paidBy: [check.id] }];
      const isWithheld = spec.withheld?.methods.includes(key);
      return isWithheld ? [{ kind: "stand-in", name, paidBy: [], paidElsewhere: `${name} (checked later)` }] : [];
    });
  }

  /** The earlier part of the same item that has already shown a fault in one of this check's methods. */
  earlierPart(check: Check): Check | undefined {
    return subjectsOf(check)
      .map((key) => this.shownBy.get(key))
      .find((other) => other && other !== check && itemOf(other.id) === itemOf(check.id));
  }

  /** The checks that would pay for a fault in one of these methods. */
  checksOf(methods: MethodKey[]): Check[] {
    return this.bed.spec.checks.filter(
      (check) => holdsFaults(check) && subjectsOf(check).some((key) => methods.includes(key)),
    );
  }
}

/** Whether a failure of this check pays for the fault, so that nothing else need. */
export function holdsFaults({ points, test }: Check): boolean {
  return points > 0 && !(test.kind === "cases" && test.asWritten);
}
