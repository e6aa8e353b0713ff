import type { PlannedCase } from "../../model/plan.ts";
import {
  type CaseSetup,
  calledIn,
  type MethodKey,
  type Observation,
  TYPED_END,
  TYPED_START,
} from "../../model/protocol.ts";
import { isProgram } from "../../model/signature.ts";
import type { CaseSet } from "../../model/spec.ts";
import type { Paper } from "./paper.ts";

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
export async function methodsAfterLeftover(paper: Paper): Promise<Set<MethodKey>> {
  const scripts = scriptsIn(paper);
  const found = new Set<MethodKey>();
  for (const key of new Set(scripts.map(subjectOf))) {
    const alone = scripts.find((script) => subjectOf(script) === key);
    if (!alone || isProgram(key) || !paper.program.bindings[key]) continue;
    const seen = await play(alone, paper, false);
    const ranShort = seen.sawEnd || seen.problems?.some(({ kind }) => kind === "starved");
    if (!ranShort && !readsUnasked(alone, seen)) continue;
    if (!readsAll(alone, await play(alone, paper, true))) continue;

    // If the caller leaves nothing, the method swallows an answer, and a game in which it has only one runs short.
    const games = scripts.filter((script) => {
      const calls = script.planned.effects.filter(({ method }) => method === key);
      return isProgram(subjectOf(script)) && calls.length > 0 && calls.every(({ lines }) => lines[1] === lines[0] + 1);
    });
    for (const game of games.slice(0, MAX_GAMES)) {
      if (found.has(key) || paper.session.overruns > 1) break;
      if (readsAll(game, await play(game, paper, false))) found.add(key);
    }
  }
  return found;
}

function scriptsIn({ spec, plan }: Paper): Script[] {
  return spec.caseSets
    .flatMap((set, index) => {
      const { cases = [], expected = [] } = plan.sets[index] ?? {};
      return cases.map((planned, at) => ({ set, at, planned, expected: expected[at] }));
    })
    .filter(({ planned }) => planned.input.length > 0);
}

function subjectOf({ set }: Script): MethodKey {
  return calledIn(set.steps.at(-1)) ?? "";
}

async function play({ set, at, planned }: Script, { session }: Paper, leftover: boolean): Promise<Observation> {
  const cases: CaseSetup[] = [{ at, input: planned.input, seed: planned.seed, leftover }];
  const [line = "{}"] = (await session.run({ steps: set.steps, domains: set.domains, cases })).lines;
  return JSON.parse(line) as Observation;
}

function readsAll(script: Script, seen: Observation): boolean {
  return seen.read === script.planned.input.length && !seen.sawEnd && !seen.problems && !readsUnasked(script, seen);
}

/** Whether it waits for a line with no prompt since the last one, which the reference does not. */
function readsUnasked({ expected = "{}" }: Script, seen: Observation): boolean {
  const does = ({ out = "" }: Observation): boolean =>
    out.startsWith(TYPED_START) || out.includes(`${TYPED_END}\n${TYPED_START}`);
  return does(seen) && !does(JSON.parse(expected) as Observation);
}
