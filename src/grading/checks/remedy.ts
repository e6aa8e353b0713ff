import type { Program } from "../../languages/language.ts";
import type { MethodKey, StandIn } from "../../model/protocol.ts";
import type { Spec } from "../../model/spec.ts";
import { findAll, reachableFrom } from "../../syntax/outline.ts";
import type { Paper } from "./paper.ts";

/**
 * Methods to stand in for. `correct` runs the student's method and then corrects its answer, which keeps whatever
 * else it does. `replace` does not run it, for one that crashes, hangs or prints wrongly.
 */
export type Remedy = ReadonlyMap<MethodKey, Mode>;
export type Mode = "correct" | "replace";

export function remedyKey(remedy: Remedy): string {
  return [...remedy].sort().join();
}

export function standInsFor(remedy: Remedy, paper: Paper): Record<MethodKey, StandIn> | undefined {
  if (remedy.size === 0) return undefined;
  return Object.fromEntries([...remedy].map(([key, mode]) => [key, standInFor(key, mode, paper)]));
}

/** Whether a thrower needs no answer first, so that a stand-in can throw for it wherever it is called. */
export function throwsUnasked(key: MethodKey, spec: Spec): boolean {
  const thrower = spec.dice?.throwers.find((known) => known.key === key);
  return Boolean(thrower && !spec.caseSets[thrower.set]?.input?.length);
}

function standInFor(key: MethodKey, mode: Mode, { spec, plan, program }: Paper): StandIn {
  const runOwn = mode === "correct";
  const signature = spec.methods.find((method) => method.key === key);
  if (signature?.name === "new")
    return { runOwn, field: signature.parameters.length === 1 ? signature.parameters[0]?.name : undefined };
  const throwing = plan.throwers[key];
  const sorts = Boolean(throwing) && spec.maySortArguments && callsSort(key, program);
  if (throwing && spec.dice && throwsUnasked(key, spec)) {
    return {
      runOwn,
      sorts,
      dice: { faces: spec.dice.faces, count: throwing.single ? 0 : throwing.count, into: throwing.into },
    };
  }
  const answers = plan.answers[key] ?? {};
  return {
    runOwn,
    sorts,
    answers,
    anyOrder: spec.maySortArguments && /^(int|long|double)$/.test(signature?.returns ?? ""),
  };
}

function callsSort(key: MethodKey, { match, classes }: Program): boolean {
  const method = match.found.get(key)?.method;
  const reached = method
    ? [
        method,
        ...reachableFrom(
          method.body,
          classes.flatMap(({ methods }) => methods),
        ),
      ]
    : [];
  return reached.some(({ body }) => findAll(body, "call").some(([, name]) => /sort/i.test(name)));
}
