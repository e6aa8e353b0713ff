import { showValue } from "../../model/notation.ts";
import { drawCount } from "../../model/protocol.ts";
import { ANY } from "../../model/value-type.ts";
import type { Value } from "../../model/values.ts";
import { fit } from "../../spec/conform.ts";
import type { Calls } from "./calls.ts";
import { Rows } from "./search/rows.ts";
import { type Run, steer } from "./search/steer.ts";
import type { Ask, Tryout } from "./tryout.ts";
import { asYaml } from "./values.ts";

/** Rows of arguments that are like the examples, chosen so that they take every path through the method. */
export async function variedRows(
  { call, variables, clues, examples }: Pick<Calls, "call" | "variables" | "clues" | "examples">,
  setup: string[],
  wanted: number,
  tryout: Tryout,
  ask: Ask,
): Promise<Run<Value[]>[]> {
  const { chance } = tryout;
  const first = variables.map(({ name }, at) => [name, [asYaml(examples[0]?.[at] ?? null)]]);
  const set = tryout.setOf({ setup, call, for: Object.fromEntries(first) });
  const run = async (input: Value[]): Promise<Run<Value[]> | undefined> => {
    const row = input.map((value, at) => fit(value, variables[at]?.type ?? ANY));
    if (row.includes(undefined)) return undefined;
    const tried = await tryout.follow({ ...set, domains: row.map((value) => [value ?? null]) });
    const isOwnRefusal = tried.ending === "refused" && (tried.seen.problems?.[0]?.step ?? 0) >= setup.length;
    return (tried.ending === "fine" || isOwnRefusal) && drawCount(tried.seen) === 0 ? { input, tried } : undefined;
  };
  const seeds: Run<Value[]>[] = [];
  for (const example of examples) seeds.push(...[await run(example)].filter((one) => one !== undefined));
  const rows = new Rows(examples, clues, chance);
  return steer(
    seeds,
    { near: (row) => rows.near(row), bold: (row, daring) => rows.bold(row, daring), run, valuesIn: (row) => row },
    { clues, chance, wanted, hasExamples: true, demandsBlank: (row) => askAboutBlank(row, call[0] ?? "", tryout, ask) },
  );
}

export function askAboutBlank(values: Value[], subject: string, tryout: Tryout, ask: Ask): Promise<boolean> {
  const shown = values.map((value) => showValue(value, tryout.notation)).join(", ");
  return ask(`For ${shown}, ${subject} gives no answer. Does the handout ask for that?`);
}
