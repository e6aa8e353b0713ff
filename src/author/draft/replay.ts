import { UsageError } from "../../model/errors.ts";
import type { Signature } from "../../model/signature.ts";
import type { WrittenCase, WrittenItem } from "../../spec/schema.ts";
import { oneOrMore } from "./calls.ts";
import type { Material } from "./material.ts";
import type { Tryout } from "./tryout.ts";

/**
 * Some functions work together on a collection that begins empty, and students choose what it holds. No value of it can
 * be made up, so the handout's calls are made just as they stand, and only what they print and return is compared.
 */
export async function replayOfSamples(
  { calls, handout }: Material,
  tryout: Tryout,
): Promise<{ item?: WrittenItem; replayed: Signature[] }> {
  const sharing = tryout.spec.methods.filter(({ name }) => handout.of(name).some((row) => row[0]?.isShared));
  const cases: WrittenCase[] = [];
  for (const code of sharing.length > 1 ? calls : []) {
    const steps = code
      .split("\n")
      .map((line) =>
        line
          .trim()
          .replace(/^print\((.*)\)$/, "$1")
          .replace(/= \{\}$/, "= Map.of()"),
      )
      .filter((line) => line && !line.startsWith("#"));
    const written = { setup: steps.slice(0, 1), call: steps.slice(1) };
    try {
      if ((await tryout.runOne(written)).ending === "fine") cases.push(written);
    } catch (error) {
      // A sample may hold code, such as a loop, that no step can say.
      if (!(error instanceof UsageError)) throw error;
    }
  }
  if (cases.length === 0) return { replayed: [] };
  return {
    item: { points: sharing.length, arguments: "ignore", credit: "cases", ...oneOrMore(cases) },
    replayed: sharing,
  };
}
