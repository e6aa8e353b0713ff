import type { MethodKey } from "../../model/protocol.ts";
import type { Attempt, Failure, Trial } from "./attempt.ts";
import type { Ledger } from "./ledger.ts";
import type { Mode, Remedy } from "./remedy.ts";

/** What the exam knows so far of the other methods. */
export interface Knowledge {
  ledger: Pick<Ledger, "faults" | "runaways" | "suspects">;
  /** Methods whose checks a student pack leaves out. */
  unchecked: readonly MethodKey[];
  habits: readonly MethodKey[];
  /** Judges these methods first, so that the above is true of them. */
  examine(methods: MethodKey[]): Promise<void>;
  /** Looks in these methods for state that one call leaves to the next, and adds those that have it to `suspects`. */
  suspect(methods: MethodKey[]): Promise<void>;
  /** Throwers whose dice can be set from outside without hiding a fault. */
  loadable(): Promise<MethodKey[]>;
}

export interface Blame<F extends Failure> {
  /** What still fails with every other known fault taken out. */
  left: F[];
  /** The methods whose stand-ins made cases pass. */
  causes: Set<MethodKey>;
  /** The suspects among them, whose side effects turn out to do harm. */
  spoilers: MethodKey[];
  /** The remedy that `left` was last tried under. */
  remedy: Remedy;
  attempts: Attempt[];
}

/**
 * Finds out whether a check's failures are its own. Each failing case is run again with the faulty methods that it
 * called stood in for. What then passes was a consequence, and what still fails is a second, independent fault.
 */
export async function blame<F extends Failure>(trial: Trial<F>, known: Knowledge): Promise<Blame<F>> {
  const { faults, runaways } = known.ledger;
  const others = (keys: Iterable<MethodKey>): MethodKey[] => [...keys].filter((key) => !trial.subjects.includes(key));
  const as = (mode: Mode, keys: Iterable<MethodKey>): [MethodKey, Mode][] => others(keys).map((key) => [key, mode]);
  let remedy: Remedy = new Map(as("replace", runaways));
  const first = await trial.attempt(remedy);
  const found: Blame<F> = {
    left: first.failures,
    causes: new Set(first.corrected),
    spoilers: [],
    remedy,
    attempts: [first],
  };
  const entered = new Set(first.entered);

  const retry = async (
    changes: [MethodKey, Mode][],
    isExcused: (failure: F) => boolean = () => false,
  ): Promise<F[]> => {
    const attempt = await trial.attempt(new Map([...remedy, ...changes]), found.left);
    const failures = attempt.failures.filter((failure) => !isExcused(failure));
    found.attempts.push(attempt);
    for (const key of attempt.entered) entered.add(key);
    for (const key of attempt.corrected) found.causes.add(key);
    return failures;
  };
  // The other retries only ever excuse a case: what a student is shown comes from the plainest run that fails.
  const excuse = async (changes: [MethodKey, Mode][], isExcused?: (failure: F) => boolean): Promise<void> => {
    if (changes.length === 0 || found.left.length === 0 || found.left.some(({ overran }) => overran)) return;
    const plainest = new Map(found.left.filter(({ explain }) => explain).map((failure) => [failure.id, failure]));
    const still = await retry(changes, isExcused);
    // Cases behind a limit that was excused have not been seen to fail.
    found.left = still.some(({ explain }) => explain)
      ? still.map((failure) => plainest.get(failure.id) ?? failure)
      : [];
  };

  // A crash can hide later calls, so more faulty methods may come to light in each round.
  while (found.left.length > 0) {
    await known.examine(others(entered));
    const more = others(entered).filter((key) => faults.has(key) && !remedy.has(key));
    if (more.length === 0) break;
    remedy = new Map([...remedy, ...more.map((key): [MethodKey, Mode] => [key, faults.get(key) ?? "replace"])]);
    found.left = await retry([]);
  }
  if (found.left.length === 0) return { ...found, remedy };

  const loaded = trial.throwsDice ? as("correct", await known.loadable()).filter(([key]) => !remedy.has(key)) : [];
  await excuse(loaded);
  // A method with a wrong answer may spoil its argument too.
  const corrected = [...remedy].filter(([, mode]) => mode === "correct").map(([key]) => key);
  if (corrected.length > 0) await excuse([...loaded, ...as("replace", corrected)]);
  // A faulty method may also do work that the program relies on and a stand-in does not know of.
  for (const [key, mode] of remedy) {
    const hasHabit = known.habits.includes(key);
    if (runaways.has(key) || (mode === "correct" && !hasHabit)) continue;
    const before = found.left.length;
    await excuse([...loaded, [key, "correct"]], (failure) => hasHabit && trial.liesIn(failure, key));
    if (found.left.length < before) found.causes.add(key);
  }
  const called = (keys: Iterable<MethodKey>): MethodKey[] =>
    [...keys].filter((key) => entered.has(key) && !remedy.has(key));
  if (found.left.length > 0) await known.suspect(others(called(entered)));
  const suspects = others(called(known.ledger.suspects.keys()));
  for (const group of [...suspects.map((key) => [key]), ...(suspects.length > 1 ? [suspects] : [])]) {
    const before = found.left.length;
    await excuse(as("replace", group));
    if (found.left.length < before) found.spoilers.push(...group.filter((key) => found.causes.has(key)));
  }
  for (const mode of ["correct", "replace"] as const) await excuse(as(mode, called(known.unchecked)));
  return { ...found, remedy: new Map([...remedy, ...loaded]) };
}
