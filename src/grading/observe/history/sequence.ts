import { spread } from "../../../model/domains.ts";
import { seededLevel } from "../../../model/levels.ts";
import type { MethodKey } from "../../../model/steps.ts";
import type { Modes } from "../../cases/modes.ts";
import { type Cases, caseNumbers } from "../../cases/testbed.ts";
import type { CaseRunner } from "../case-runner.ts";

/** One case in a sequence that is run in one life of the program. */
export interface Turn {
  cases: Cases;
  at: number;
}

const MAX_ANSWERS = 60;
const MAX_CASES = 100;
const MAX_REPEATED = 10;
const orders = new WeakMap<Cases, Turn[]>();

/**
 * Cases of a set in a mixed order and then in reverse, so that each kind of answer comes before and after the others.
 * At the end a few are run twice in a row, so that an answer also follows itself.
 */
export function mixedOrder(cases: Cases): Turn[] {
  const known = orders.get(cases);
  if (known) return known;
  const all = caseNumbers(cases.planned);
  const oneForEachAnswer = [...new Map(all.toReversed().map((at) => [cases.planned.expected[at], at])).values()];
  const chosen = [...new Set([...spread(oneForEachAnswer, MAX_ANSWERS), ...spread(all, MAX_CASES)])].slice(
    0,
    MAX_CASES,
  );
  const mixed = chosen.sort((a, b) => seededLevel(0, a) - seededLevel(0, b)).map((at) => ({ cases, at }));
  const twice = spread(oneForEachAnswer, MAX_REPEATED).flatMap((at) => [at, at].map(() => ({ cases, at })));
  const order = [...mixed, ...mixed.toReversed(), ...twice];
  orders.set(cases, order);
  return order;
}

/** An Observation, as JSON, for each turn up to the first that reaches a limit. */
export async function playInTurn(
  runner: CaseRunner,
  turns: Turn[],
  modes: Modes,
): Promise<{ lines: string[]; entered: MethodKey[] }> {
  const played = { lines: [] as string[], entered: [] as MethodKey[] };
  for (let from = 0; from < turns.length && played.lines.length === from; ) {
    const { cases } = turns[from] as Turn;
    const end = turns.findIndex((turn, at) => at > from && turn.cases !== cases);
    const ats = turns.slice(from, end < 0 ? undefined : end).map(({ at }) => at);
    const setups = (await runner.setUp(cases, ats, modes)) ?? ats.map((at) => ({ at }));
    const { lines, entered } = await runner.put(cases, modes, {
      cases: setups,
      state: from === 0 ? "keep" : "continue",
    });
    played.lines.push(...lines);
    played.entered.push(...entered);
    from += ats.length;
  }
  return played;
}

/** The shortest stretch of a history, ending as early as can be, after which a turn still goes wrong. */
export async function shortestHistory(
  history: Turn[],
  goesWrongAfter: (turns: Turn[]) => Promise<boolean>,
): Promise<Turn[]> {
  const least = async (most: number, holds: (count: number) => Promise<boolean>): Promise<number> => {
    let [low, high] = [1, most];
    for (let middle = 1; low < high; middle = Math.floor((low + high) / 2)) {
      if (await holds(middle)) high = middle;
      else low = middle + 1;
    }
    return high;
  };
  const start = history.slice(0, await least(history.length, (count) => goesWrongAfter(history.slice(0, count))));
  return start.slice(-(await least(start.length, (count) => goesWrongAfter(start.slice(-count)))));
}
