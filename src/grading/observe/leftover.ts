import type { PlannedCase } from "../../model/plan.ts";
import { type CaseSetup, type Observation, parseObservation, TYPED_END, TYPED_START } from "../../model/protocol.ts";
import { isProgram } from "../../model/signature.ts";
import type { CaseSet } from "../../model/spec.ts";
import { calledIn, type MethodKey } from "../../model/steps.ts";
import type { Testbed } from "../cases/testbed.ts";

/** A few, since another fault may spoil some. */
const MAX_GAMES = 6;

interface Script {
  set: CaseSet;
  at: number;
  planned: PlannedCase;
  /** The reference's Observation, as JSON. */
  expected: string | undefined;
}

/**
 * The methods that rightly expect the end of the caller's line to be still unread. Reading a word leaves it there, and
 * the usual cure is to throw it away before asking the next question.
 */
export async function methodsAfterLeftover(bed: Testbed): Promise<Set<MethodKey>> {
  const scripts = scriptsIn(bed);
  const found = new Set<MethodKey>();
  for (const key of new Set(scripts.map(subjectOf))) {
    const alone = scripts.find((script) => subjectOf(script) === key);
    if (!alone || isProgram(key) || !bed.program.bindings[key]) continue;
    const seen = await play(alone, bed, false);
    const ranShort = seen.sawEnd || seen.problems?.some(({ kind }) => kind === "starved");
    if (!ranShort && !readsUnasked(alone, seen)) continue;
    if (!readsAll(alone, await play(alone, bed, true))) continue;

    // If the caller leaves nothing, the method swallows an answer, and a game in which it has only one runs short.
    const games = scripts.filter((script) => {
      const calls = script.planned.effects.filter(({ method }) => method === key);
      return isProgram(subjectOf(script)) && calls.length > 0 && calls.every(({ lines }) => lines[1] === lines[0] + 1);
    });
    for (const game of games.slice(0, MAX_GAMES)) {
      if (found.has(key) || bed.session.overruns.count > 1) break;
      if (readsAll(game, await play(game, bed, false))) found.add(key);
    }
  }
  return found;
}

function scriptsIn({ spec, plan }: Testbed): Script[] {
  return spec.caseSets
    .flatMap((set, index) => {
      const { cases = [], expected = [] } = plan.sets[index] ?? {};
      return cases.map((planned, at) => ({ set, at, planned, expected: expected[at] }));
    })
    .filter(({ set, planned, expected }) => expected && planned.input.length > 0 && !set.endOfInput && !set.files);
}

function subjectOf({ set }: Script): MethodKey {
  return calledIn(set.steps.at(-1)) ?? "";
}

async function play({ set, at, planned }: Script, { session }: Testbed, leftover: boolean): Promise<Observation> {
  const cases: CaseSetup[] = [{ at, input: planned.input, seed: planned.seed, leftover }];
  return parseObservation((await session.run({ steps: set.steps, domains: set.domains, cases })).lines[0]);
}

function readsAll(script: Script, seen: Observation): boolean {
  return seen.read === script.planned.input.length && !seen.sawEnd && !seen.problems && !readsUnasked(script, seen);
}

/** Whether it waits for a line with no prompt since the last one, which the reference does not. */
function readsUnasked({ expected }: Script, seen: Observation): boolean {
  const does = ({ out = "" }: Observation): boolean =>
    out.startsWith(TYPED_START) || out.includes(`${TYPED_END}\n${TYPED_START}`);
  return does(seen) && !does(parseObservation(expected));
}
