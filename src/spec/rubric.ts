import { Mistake } from "../model/errors.ts";
import { roundPoints } from "../model/result.ts";
import { parseKey } from "../model/signature.ts";
import { type Check, type Habit, type RandomMethod, subjectsOf, type View } from "../model/spec.ts";
import { parseTranscript } from "../model/transcript.ts";
import { didYouMean } from "../support/nearest.ts";
import { entriesAsWritten } from "../support/yaml.ts";
import type { CaseReader } from "./cases.ts";
import { flatten, type Layer } from "./layers.ts";
import { readLint } from "./lint.ts";
import type { WrittenCheck, WrittenItem, WrittenSpec } from "./schema.ts";
import { readRule } from "./source-rules.ts";
import { readTestPairs } from "./spec-files.ts";
import { type ListedTest, type Suite, testFilesOf, testsOfItem } from "./unit-tests.ts";

/** A check that has one of these keys runs cases. */
const CASE_KEYS = [
  "call",
  "anyOf",
  "sequence",
  "cases",
  "transcript",
  "input",
  "args",
  "files",
  "writes",
  "seed",
  "rolls",
  "program",
  "prints",
  "contains",
  "matches",
  "endOfInput",
  "exitCode",
  "distribution",
  "checker",
] as const;

export function readRubric(
  { rubric }: WrittenSpec,
  reader: CaseReader,
  randomMethods: RandomMethod[],
  suite: Suite | undefined,
): { checks: Check[]; habits: Habit[] } {
  const checks: Check[] = [];
  const habits: Habit[] = [];
  for (const [id, value] of entriesAsWritten(reader.file, ["rubric"], rubric)) {
    const item = { value, path: ["rubric", id] };
    const tests = reader.at([item], [testFilesOf(value)[0]?.framework ?? "only"], () => testsOfItem(value, suite));
    const own = readItem(id, item, reader, randomMethods, tests);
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

function readItem(
  id: string,
  item: Layer<WrittenItem>,
  reader: CaseReader,
  randomMethods: RandomMethod[],
  tests: Map<string, ListedTest>,
): Check[] {
  const parts = partsOf(item, reader, tests);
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
    const test = reader.at(layers, [written.source ? "source" : "reaches"], (): Check["test"] => {
      if (item.value.manual) return { kind: "manual" };
      if (item.value.studentTests) {
        if (parts.length > 0 || written.source || CASE_KEYS.some((key) => written[key] !== undefined))
          throw new Mistake('An item with "studentTests" can check nothing else. Give the rest an item of its own.');
        return { kind: "student-tests", file: item.value.studentTests };
      }
      if (written.lint) return reader.at(layers, ["lint"], () => readLint(reader.file, layers, points[at] ?? 0));
      if (written.source) return { kind: "source", rule: readRule(written.source, reader) };
      if (written.reaches)
        return {
          kind: "reach",
          randomMethod: randomMethodNamed(written.reaches, randomMethods),
          evenly: written.evenly,
        };
      const [part = ""] = parts[at] ?? [];
      const unitTest = tests.get(part);
      if (unitTest)
        return {
          kind: "cases",
          views: [reader.readTest(layers, unitTest), ...furtherViews(layers, reader)],
          asWritten: item.value.asWritten ?? false,
        };
      if (tests.size > 0 && !written.call && !written.cases)
        throw new Mistake(
          `${part} is none of this item's tests that are switched on. ${didYouMean(part, [...tests.keys()])}`,
        );
      if (CASE_KEYS.every((key) => written[key] === undefined))
        throw new Mistake(`${id} checks nothing. Give it a call, a transcript, cases, reaches or source.`);
      const own = sequence?.slice(at, at + 1) ?? viewsOf(layers, reader);
      const views = [...own, ...furtherViews(layers, reader)].map((view) => ({
        ...view,
        element: written.element,
      }));
      return { kind: "cases", views, asWritten: item.value.asWritten ?? false, credit: written.credit };
    });
    const inward = layers.toReversed().map(({ value }) => value);
    const hints = [...inward.flatMap((layer) => layer.hints ?? []), ...(written.hint ? [{ say: written.hint }] : [])];
    return { id, points: points[at] ?? 0, hidden: written.hidden ?? false, hints, test };
  });
}

/** A folder of tests gives a part for each pair of files, as JUnit does for each test. A part of the same name adds to it, as to hide it. */
function partsOf(
  { value, path }: Layer<WrittenItem>,
  { file }: CaseReader,
  tests: Map<string, ListedTest>,
): [string, WrittenCheck][] {
  const parts = new Map<string, WrittenCheck>();
  for (const [name, { points, hidden }] of tests) parts.set(name, { points, ...(hidden && { hidden }) });
  for (const { name, input, endsMidLine, prints, hidden } of value.tests
    ? readTestPairs(file, [...path, "tests"], value.tests)
    : [])
    parts.set(name, {
      name: `Test ${name}`,
      input,
      prints,
      endOfInput: endsMidLine ? "midLine" : true,
      ...(hidden && { hidden }),
    });
  for (const [name, part] of entriesAsWritten(file, [...path, "parts"], value.parts ?? {}))
    parts.set(name, { ...parts.get(name), ...part });
  return [...parts];
}

function viewsOf(layers: Layer<WrittenCheck>[], reader: CaseReader): View[] {
  const holder = layers.findLast(({ value }) => value.cases);
  const cases = holder?.value.cases?.map((value, n) => [...layers, { value, path: [...holder.path, "cases", n] }]);
  return (cases ?? [layers]).flatMap((one) => reader.readAll(one));
}

/** The cases under `also` stand alone, so one can be added to any check, whatever keys that has. */
function furtherViews(layers: Layer<WrittenCheck>[], reader: CaseReader): View[] {
  const holder = layers.findLast(({ value }) => value.also);
  return (
    holder?.value.also?.flatMap((value, n) => reader.readAll([{ value, path: [...holder.path, "also", n] }])) ?? []
  );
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

function randomMethodNamed(name: string, randomMethods: RandomMethod[]): string {
  const names = randomMethods.map(({ key }) => parseKey(key).name);
  const randomMethod = randomMethods[names.indexOf(name)];
  if (!randomMethod)
    throw new Mistake(
      `${name} is not called under "dice.thrownBy" or "random". ${names.length > 0 ? didYouMean(name, names) : "Add it there."}`,
    );
  return randomMethod.key;
}
