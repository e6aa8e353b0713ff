import { roundPoints } from "../model/result.ts";
import { Mistake, parseField, parseKey, splitModifiers } from "../model/signature.ts";
import { type Check, type Habit, type SourceRule, subjectsOf, type Thrower, type View } from "../model/spec.ts";
import { parseTranscript } from "../model/transcript.ts";
import { didYouMean } from "../support/nearest.ts";
import { type CaseReader, flatten, type Layer } from "./cases.ts";
import type { WrittenCheck, WrittenItem, WrittenSpec } from "./schema.ts";

export function readRubric(
  { rubric }: WrittenSpec,
  reader: CaseReader,
  throwers: Thrower[],
): { checks: Check[]; habits: Habit[] } {
  const checks: Check[] = [];
  const habits: Habit[] = [];
  for (const [id, value] of Object.entries(rubric)) {
    const item = { value, path: ["rubric", id] };
    const own = readItem(id, item, reader, throwers);
    checks.push(...own);
    const { habit } = value;
    const [method] = own.flatMap(subjectsOf);
    if (habit && method)
      habits.push({
        ...habit,
        method,
        first: reader.at([item], ["habit", "first"], () => parseTranscript(habit.first)),
      });
  }
  return { checks, habits };
}

function readItem(id: string, item: Layer<WrittenItem>, reader: CaseReader, throwers: Thrower[]): Check[] {
  const parts = Object.entries(item.value.parts ?? {});
  const checks: { id: string; layers: Layer<WrittenCheck>[] }[] =
    parts.length === 0
      ? [{ id, layers: [item] }]
      : parts.map(([part, value]) => ({
          id: `${id}/${part}`,
          layers: [item, { value, path: [...item.path, "parts", part] }],
        }));
  const points = reader.at([item], ["points"], () => {
    if ([id, ...parts.map(([part]) => part)].some((name) => name.includes("/")))
      throw new Mistake('An id cannot hold a "/". Use "parts".');
    return share(item.value.points, parts.length === 0 ? [undefined] : parts.map(([, part]) => part.points));
  });
  const sequence = item.value.inOrder ? reader.readInOrder(checks.map(({ layers }) => layers)) : undefined;

  return checks.map(({ id, layers }, at): Check => {
    const written = flatten(layers);
    const viewsOf = (): View[] => {
      const holder = layers.findLast(({ value }) => value.cases);
      const cases = holder?.value.cases?.map((value, n) => [
        ...layers,
        { value, path: [...holder.path, "cases", n] },
      ]) ?? [layers];
      const views = sequence?.slice(at, at + 1) ?? cases.map((one) => reader.read(one));
      return views.map((view) => ({ ...view, element: written.element }));
    };
    const { source, reaches } = written;
    const runsSomething = [
      written.call,
      written.anyOf,
      written.cases,
      written.transcript,
      written.input,
      written.seed,
      written.rolls,
    ].some((key) => key !== undefined);
    const test = reader.at(layers, [source ? "source" : "reaches"], (): Check["test"] => {
      if (item.value.manual) return { kind: "manual" };
      if (source) return { kind: "source", rule: readRule(source, reader) };
      if (reaches) return { kind: "reach", thrower: throwerNamed(reaches, throwers) };
      if (!runsSomething)
        throw new Mistake(`${id} checks nothing. Give it a call, a transcript, cases, reaches or source.`);
      return { kind: "cases", views: viewsOf(), asWritten: item.value.asWritten ?? false };
    });
    const inward = layers.toReversed().map(({ value }) => value);
    const hints = [...inward.flatMap((layer) => layer.hints ?? []), ...(written.hint ? [{ say: written.hint }] : [])];
    return { id, points: points[at] ?? 0, hidden: written.hidden ?? false, hints, test };
  });
}

/** The item's points, if it states any, are shared in the proportion of its parts' points. */
function share(total: number | undefined, weights: (number | undefined)[]): number[] {
  const stated = weights.filter((weight) => weight !== undefined);
  if (total === undefined) {
    if (stated.length < weights.length)
      throw new Mistake("The points are missing. Give the item, or each of its parts, points; 0 makes a note.");
    return stated;
  }
  const sum = weights.reduce<number>((so, weight) => so + (weight ?? 1), 0);
  let [weighed, given] = [0, 0];
  return weights.map((weight) => {
    weighed += sum === 0 ? 1 : (weight ?? 1);
    const points = roundPoints((total * weighed) / (sum || weights.length) - given);
    given += points;
    return points;
  });
}

function throwerNamed(name: string, throwers: Thrower[]): string {
  const names = throwers.map(({ key }) => parseKey(key).name);
  const thrower = throwers[names.indexOf(name)];
  if (!thrower)
    throw new Mistake(
      `${name} is not called under "dice.thrownBy". ${names.length > 0 ? didYouMean(name, names) : "Add it there."}`,
    );
  return thrower.key;
}

function readRule({ in: method, ...rules }: NonNullable<WrittenCheck["source"]>, reader: CaseReader): SourceRule {
  if (Object.keys(rules).length !== 1)
    throw new Mistake("A check holds one source rule. Give each rule a part of its own.");
  if (rules.bubbleSort) return { kind: "bubbleSort", method: reader.methodNamed(rules.bubbleSort) };
  if (rules.methodLines) return { kind: "methodLines", countEveryLine: false, ...rules.methodLines };
  if (rules.field) return { kind: "field", ...parseField(rules.field) };
  if (rules.helpers) return { kind: "helpers", modifiers: splitModifiers(rules.helpers).modifiers };
  if (!method) throw new Mistake('This rule is about one method. Name it under "in".');
  if (rules.declares)
    return { kind: "declares", method: reader.methodNamed(method), type: parseField(rules.declares).type };
  return { kind: "neverSays", method: reader.methodNamed(method), text: rules.neverSays ?? "" };
}
