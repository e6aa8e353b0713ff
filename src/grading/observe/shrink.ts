import { inputsAt, spread } from "../../model/domains.ts";
import type { GeneratedDomain } from "../../model/spec.ts";
import { hasTag, type Value } from "../../model/values.ts";
import { compareCase } from "../compare/compare.ts";
import type { Mismatch, Pair } from "../compare/comparison.ts";
import { explain } from "../describe/explain.ts";
import type { CaseRunner } from "./case-runner.ts";
import type { Account } from "./evidence.ts";
import { shortestFailure } from "./sequences.ts";

const MAX_ROUNDS = 12;
const MAX_CANDIDATES = 24;

/**
 * Explains a failure on generated input by the shortest input that still fails in the same way, as the live reference
 * judges it. Undefined if there is none shorter. Numbers need no such search, since they are tried smallest first.
 */
export async function smallestFailure(runner: CaseRunner, pair: Pair, failed: Mismatch): Promise<Account | undefined> {
  const {
    bed,
    cases: { set },
    view,
    modes,
  } = pair;
  if (set.mixedFrom !== undefined) return shortestFailure(runner, pair, failed);
  if (!bed.reference || view.checker || set.distribution || bed.spec.dice) return undefined;
  const inputs = inputsAt(set.domains, pair.at);
  let found: Account | undefined;
  for (const generated of set.generated ?? []) {
    for (let round = 0, goesOn = true; goesOn && round < MAX_ROUNDS; round++) {
      const candidates = shorter(
        inputs[generated.domain] ?? null,
        leastLength(generated, set.domains[generated.domain] ?? []),
      );
      if (candidates.length === 0) break;
      const cases = await bed.reference.plan({
        ...set,
        domains: inputs.map((value, at) => (at === generated.domain ? candidates : [value])),
      });
      const { differing } = await runner.run(cases, modes);
      goesOn = differing.some(({ at, expected, seen, setup }) => {
        const { mismatch, difference } =
          seen && !seen.unsure ? compareCase({ ...pair, cases, at, expected, actual: seen }) : {};
        if (mismatch?.kind !== failed.kind) return false;
        inputs[generated.domain] = candidates[at] ?? null;
        found = { ...explain(mismatch, { bed, cases, view, at, setup, seen }), difference, corrected: seen?.corrected };
        return true;
      });
    }
  }
  return found;
}

/** No input may become shorter than the spec's own shortest, which may have been chosen with care. */
function leastLength({ bounds }: GeneratedDomain, domain: Value[]): number {
  return bounds ? Math.min(...domain.map((value) => elementsOf(value).length)) : Number.POSITIVE_INFINITY;
}

function elementsOf(value: Value): Value[] {
  if (typeof value === "string") return [...value];
  return Array.isArray(value) ? value : hasTag(value, "set") ? value.set : hasTag(value, "map") ? value.map : [];
}

/** Each half of a collection or a text, then the whole with one element dropped. */
function shorter(value: Value, least: number): Value[] {
  const all = elementsOf(value);
  const half = Math.ceil(all.length / 2);
  const parts = [
    all.slice(0, half),
    all.slice(-half),
    ...spread(
      all.map((_, at) => all.toSpliced(at, 1)),
      MAX_CANDIDATES,
    ),
  ];
  return parts
    .filter(({ length }) => length >= least && length < all.length)
    .map(
      (part): Value =>
        typeof value === "string"
          ? part.join("")
          : hasTag(value, "set")
            ? { set: part }
            : hasTag(value, "map")
              ? { map: part as [Value, Value][] }
              : part,
    );
}
