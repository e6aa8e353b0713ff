import { spread } from "../../model/domains.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { Mode, Modes } from "../cases/modes.ts";
import type { Attempt, Failure, Trial } from "../observe/trial.ts";
import type { FaultLog } from "./fault-log.ts";

/** What the exam knows so far of the other methods. */
export interface Knowledge {
  log: Pick<FaultLog, "faults" | "runaways" | "suspects" | "checksOf">;
  /** Methods whose checks a student pack leaves out. */
  unchecked: readonly MethodKey[];
  habits: readonly MethodKey[];
  /** Judges these methods first, so that the above is true of them. */
  examine(methods: MethodKey[]): Promise<void>;
  /** The random methods whose results the grader may overwrite, because doing so cannot hide a fault in them. */
  loadable(): Promise<MethodKey[]>;
  /** The sound random methods whose outcomes the grader could not choose. */
  unsteerable(): Promise<MethodKey[]>;
  isStub(method: MethodKey): boolean;
}

const MAX_RETRIED = 100;

type Changes = [MethodKey, Mode][];

/**
 * Finds out whether a check's failures are its own. Each failing case is run again with the faulty methods that it
 * called stood in for. What then passes was a consequence, and what still fails is a second, independent fault.
 */
export class Blame<F extends Failure> {
  /** What still fails with every other known fault taken out. */
  left: F[] = [];
  /** The methods whose stand-ins made cases pass. */
  readonly causes = new Set<MethodKey>();
  /** The suspects among them, whose side effects turn out to do harm. */
  readonly spoilers: MethodKey[] = [];
  /** The stand-ins that `left` was last tried with. */
  modes: Modes;
  readonly attempts: Attempt[] = [];
  readonly entered = new Set<MethodKey>();
  private readonly trial: Trial<F>;
  private readonly known: Knowledge;

  private constructor(trial: Trial<F>, known: Knowledge) {
    this.trial = trial;
    this.known = known;
    this.modes = new Map(this.others("replace", known.log.runaways));
  }

  static async of<F extends Failure>(trial: Trial<F>, known: Knowledge): Promise<Blame<F>> {
    const blame = new Blame(trial, known);
    blame.left = await blame.attempt([], undefined);
    if (blame.left.length > 0) await blame.tryStandIns(blame.left);
    return blame;
  }

  private async tryStandIns(failures: F[]): Promise<void> {
    // No repair of another method can make an empty one work.
    if (this.trial.subjects.every((key) => this.known.isStub(key)))
      return this.known.examine(this.called(this.entered));
    await this.setUnsteerableDice();
    await this.standInForFaults();
    if (this.left.length === 0) return this.narrowCauses(failures);
    const loaded = await this.loadDice();
    await this.varyStandIns(loaded);
    await this.standInForSuspects();
    await this.standInForUnchecked();
    this.modes = new Map([...this.modes, ...loaded]);
    this.blameAllIfUnclear();
  }

  /** A stand-in may change a value that does not matter, so each cause is tried without its stand-in. */
  private async narrowCauses(failures: F[]): Promise<void> {
    const { faults, runaways } = this.known.log;
    this.blameAllIfUnclear();
    const modes = new Map(this.modes);
    const faulty = new Set([...this.causes].filter((key) => faults.has(key)));
    for (const key of faulty) {
      if (faulty.size < 2 || runaways.has(key) || failures.some(({ overran }) => overran)) continue;
      const without = new Map([...modes].filter(([other]) => other !== key));
      if ((await this.trial.attempt(without, spread(failures, MAX_RETRIED))).failures.length > 0) continue;
      for (const all of [modes, faulty, this.causes]) all.delete(key);
    }
  }

  /** Cases that failed as written owe their pass to the stand-ins, even if no runner saw which one made the difference. */
  private blameAllIfUnclear(): void {
    const { faults } = this.known.log;
    if (this.left.length > 0 || [...this.causes].some((key) => faults.has(key))) return;
    for (const key of this.modes.keys()) if (faults.has(key) && this.entered.has(key)) this.causes.add(key);
  }

  /** With other dice than the reference's every run differs, which says nothing about the program. */
  private async setUnsteerableDice(): Promise<void> {
    if (this.left.length === 0 || !this.trial.rollsDice) return;
    await this.known.examine(this.called(this.entered));
    if (this.called(await this.known.unsteerable()).length === 0) return;
    const sound = this.called(await this.known.loadable()).filter((key) => !this.known.log.faults.has(key));
    this.modes = new Map([...this.modes, ...this.others("correct", sound)]);
    this.left = await this.attempt([], this.left);
  }

  /** A crash can hide later calls, so more faulty methods may come to light in each round. */
  private async standInForFaults(): Promise<void> {
    const { faults } = this.known.log;
    while (this.left.length > 0) {
      await this.known.examine(this.called(this.entered));
      const more = this.called(faults.keys());
      if (more.length === 0) return;
      this.modes = new Map([...this.modes, ...more.map((key): Changes[0] => [key, faults.get(key) ?? "replace"])]);
      this.left = await this.attempt([], this.left);
    }
  }

  /** The steering may be what went wrong, so the dice are set from outside. */
  private async loadDice(): Promise<Changes> {
    const loadable = this.trial.rollsDice ? await this.known.loadable() : [];
    const loaded = this.others("correct", loadable).filter(([key]) => !this.modes.has(key));
    await this.excuse(loaded);
    return loaded;
  }

  private async varyStandIns(loaded: Changes): Promise<void> {
    // A method with a wrong answer may spoil its argument too.
    const corrected = [...this.modes].filter(([, mode]) => mode === "correct").map(([key]) => key);
    if (corrected.length > 0) await this.excuse([...loaded, ...this.others("replace", corrected)]);
    // A faulty method may also do work that the program relies on and a stand-in does not know of.
    for (const [key, mode] of this.modes) {
      const hasHabit = this.known.habits.includes(key);
      if (this.known.log.runaways.has(key) || (mode === "correct" && !hasHabit)) continue;
      const isItsOwn = (failure: F): boolean => hasHabit && Boolean(this.trial.liesIn?.(failure, key));
      if (await this.excuse([...loaded, [key, "correct"]], isItsOwn)) this.causes.add(key);
    }
  }

  private async standInForSuspects(): Promise<void> {
    const suspects = this.called(this.known.log.suspects.keys());
    const callees = this.called(this.entered).filter(
      (key) => !suspects.includes(key) && this.trial.mayLieIn?.(key) && this.known.log.checksOf([key]).length > 0,
    );
    for (const group of [
      ...[...suspects, ...callees].map((key) => [key]),
      ...(suspects.length > 1 ? [suspects] : []),
    ]) {
      if (await this.excuse(this.others("replace", group)))
        this.spoilers.push(...group.filter((key) => this.causes.has(key)));
    }
  }

  /** A student pack may have no answers for these methods. The attempt still shows which cases call them. */
  private async standInForUnchecked(): Promise<void> {
    const unchecked = this.called(this.known.unchecked);
    for (const mode of ["correct", "replace"] as const) await this.excuse(this.others(mode, unchecked));
    const unsure = new Map(this.attempts.at(-1)?.failures.map((failure) => [failure.id, failure.unsure]));
    // A method whose visible parts are right is trusted, or any call of it would excuse the caller.
    if (unchecked.some((key) => this.known.log.checksOf([key]).length === 0))
      this.left = this.left.map((failure) => ({ ...failure, unsure: unsure.get(failure.id) ?? failure.unsure }));
  }

  /**
   * Tries other stand-ins, and says whether that made any case pass. It only ever excuses a case: what a student is
   * shown comes from the plainest run that fails.
   */
  private async excuse(changes: Changes, isExcused: (failure: F) => boolean = () => false): Promise<boolean> {
    const before = this.left;
    if (changes.length === 0 || before.length === 0 || before.some(({ overran }) => overran)) return false;
    const plainest = new Map(before.filter(({ explain }) => explain).map((failure) => [failure.id, failure]));
    const still = (await this.attempt(changes, before)).filter((failure) => !isExcused(failure));
    // Cases behind a limit that was excused have not been seen to fail.
    this.left = still.some(({ explain }) => explain) ? still.map((failure) => plainest.get(failure.id) ?? failure) : [];
    return this.left.length < before.length;
  }

  private async attempt(changes: Changes, only: F[] | undefined): Promise<F[]> {
    const attempt = await this.trial.attempt(new Map([...this.modes, ...changes]), only);
    this.attempts.push(attempt);
    for (const key of attempt.entered) this.entered.add(key);
    for (const key of attempt.corrected) this.causes.add(key);
    return attempt.failures;
  }

  /** Those of the methods that the cases called and that have no stand-in yet, but for the subjects. */
  private called(keys: Iterable<MethodKey>): MethodKey[] {
    return [...keys].filter(
      (key) => this.entered.has(key) && !this.modes.has(key) && !this.trial.subjects.includes(key),
    );
  }

  private others(mode: Mode, keys: Iterable<MethodKey>): Changes {
    return [...keys].filter((key) => !this.trial.subjects.includes(key)).map((key) => [key, mode]);
  }
}
