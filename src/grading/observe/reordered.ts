import type { CaseSetup, Observation } from "../../model/protocol.ts";
import { compareCase } from "../compare/compare.ts";
import type { Mismatch, Pair } from "../compare/comparison.ts";
import { gist, visibleLines } from "../compare/lines.ts";
import { stretchesOf } from "../compare/prompts/stretches.ts";
import type { CaseRunner } from "./case-runner.ts";

/**
 * A program that asks the right questions in another order gets the wrong answers, and all that it works out from them
 * looks wrong. This gives each question its own answer, and says so if the order is then the only fault.
 */
export async function onlyAsksOutOfOrder(
  runner: CaseRunner,
  pair: Pair,
  setup: CaseSetup,
): Promise<Mismatch | undefined> {
  const { cases, view, modes } = pair;
  const [wanted, asked] = [promptsIn(pair.expected), promptsIn(pair.actual)];
  const order = asked.map((prompt) => wanted.findIndex((other) => gist(other) === gist(prompt)));
  const first = order.findIndex((place, at) => place !== at);
  if (first < 0 || order.includes(-1) || new Set(order).size !== wanted.length || asked.length !== wanted.length)
    return undefined;
  const input = order.map((place) => setup.input?.[place] ?? "");
  const [actual] = await runner.replay(cases, modes, { cases: [{ ...setup, input }] });
  const lenient = { ...view, output: { ...view.output, prompts: "ignore" as const } };
  if (!actual || view.checker || compareCase({ ...pair, view: lenient, actual }).mismatch) return undefined;
  return { kind: "order", step: view.steps.at(-1) ?? 0, expected: wanted[first] ?? "", actual: asked[first] ?? "" };
}

function promptsIn({ out = "" }: Observation): string[] {
  return stretchesOf(out)
    .slice(0, -1)
    .map((stretch) => visibleLines(stretch).at(-1) ?? "");
}
