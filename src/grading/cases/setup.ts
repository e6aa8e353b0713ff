import type { CaseSetup } from "../../model/protocol.ts";
import type { CaseSet } from "../../model/spec.ts";
import { fillIn } from "../../model/steps.ts";
import type { Value } from "../../model/values.ts";

/** Whether its cases need anything around them: typed input, files or random numbers. */
export function isPlayed({ input, faces, seed, files, writes, distribution }: CaseSet): boolean {
  return Boolean(input ?? faces ?? files ?? writes ?? distribution) || seed !== undefined;
}

/** What one case finds around it, as far as that is the same for every program. */
export function setupOf(
  { input = [], files, writes, endOfInput, endsMidLine, seed = 1 }: CaseSet,
  at: number,
  inputs: Value[],
): CaseSetup {
  const texts = Object.entries(files ?? {}).map(([name, text]) => [name, fillIn(text, inputs).join("\n")]);
  return {
    at,
    input: input.flatMap((line) => fillIn(line, inputs)),
    thenEnd: endOfInput || undefined,
    endsMidLine,
    files: files && Object.fromEntries(texts),
    writes,
    seed: seed + at,
  };
}
