import type { Program } from "../../languages/language.ts";
import { listed, showMethod } from "../../model/notation.ts";
import type { SourceRule } from "../../model/spec.ts";
import { findAll, type MethodOutline, partsOf } from "../../syntax/outline.ts";
import { locationOf } from "../cases/testbed.ts";
import { gist } from "../compare/lines.ts";
import { type Breach, breach } from "./breach.ts";
import { kindOfSort } from "./bubble-sort.ts";
import { applyFeatureRule } from "./features.ts";

type Placed = MethodOutline & { file: string };

/** A rule that has no meaning in the submission's language is kept. */
export async function applyRule(rule: SourceRule, program: Program): Promise<Breach | undefined> {
  if (rule.kind === "recursive" || rule.kind === "forbids" || rule.kind === "requires")
    return applyFeatureRule(rule, program);
  const methods = program.classes.flatMap(({ file, methods }) => methods.map((method) => ({ ...method, file })));
  const isTyped = methods.some(({ returns }) => returns !== undefined);
  if (rule.kind === "methodLines") return longMethods(methods, rule.fewerThan, rule.countEveryLine);
  if (rule.kind === "field") return missingField(rule, program, isTyped);
  if (rule.kind === "helpers") return isTyped ? oddHelpers(rule.modifiers, program) : undefined;

  const name = showMethod(rule.method, program.notation);
  const method = program.match.found.get(rule.method)?.method;
  if (!method) return breach(`${name} is missing`);
  const location = locationOf(rule.method, program);
  if (rule.kind === "declares") {
    // A variable whose type is left to the compiler may have any.
    const declares = findAll(method.body, "declare").some((local) =>
      [rule.type, "var", ""].includes(partsOf(local)[1]?.[1] ?? ""),
    );
    return declares || !isTyped ? undefined : breach(`${name} declares no ${rule.type} variable`, location);
  }
  if (rule.kind === "neverSays") {
    const says = findAll(method.body, "text").some(([, text]) => gist(text).includes(gist(rule.text)));
    return says ? breach(`${name} itself says "${rule.text}"`, location) : undefined;
  }
  const kind = kindOfSort(method, methods);
  if (kind.is === "unknown")
    return { ...breach(`The grader cannot tell whether ${name} is a bubble sort`, location), undecided: true };
  return kind.is === "other" ? breach(`${name} is not a bubble sort: ${kind.because}`, location) : undefined;
}

function longMethods(methods: Placed[], fewerThan: number, countEveryLine: boolean): Breach | undefined {
  const lengthOf = ({ line, endLine, codeLines }: Placed): number => (countEveryLine ? endLine - line + 1 : codeLines);
  const long = methods.filter((method) => lengthOf(method) >= fewerThan);
  const [first] = long;
  if (!first) return undefined;
  const lengths = listed(
    long
      .slice(0, 5)
      .map((method) => `${method.name === "new" ? "the constructor" : method.name} has ${lengthOf(method)}`),
  );
  return {
    text: `Each method must have fewer than ${fewerThan} lines${countEveryLine ? "" : " of code"}, but ${lengths}.`,
    mistake: `${first.name} has ${fewerThan} lines or more`,
    location: { file: first.file, line: first.line, endLine: first.endLine },
  };
}

function missingField(
  rule: Extract<SourceRule, { kind: "field" }>,
  { match }: Program,
  isTyped: boolean,
): Breach | undefined {
  const home = rule.className === undefined ? match.home : match.classes.get(rule.className);
  if (!home) return breach(`The class ${rule.className} is missing`);
  // Only its type says which field is meant.
  if (!rule.name && !isTyped) return undefined;
  const named = home.fields.filter(
    ({ name }) => !rule.name || name === rule.name || (!isTyped && name === `_${rule.name}`),
  );
  const typed = named.filter(({ type = rule.type }) => type === rule.type);
  if (typed.some(({ modifiers }) => rule.modifiers.every((word) => modifiers.includes(word)))) return undefined;
  const wanted = [...rule.modifiers, rule.type, rule.name].filter(Boolean).join(" ");
  const near = rule.name ? named[0] : typed[0];
  const location = { file: home.file, line: (near ?? home).line };
  return breach(
    near
      ? `The field ${near.name} is not ${isTyped ? `declared as ${wanted}` : rule.modifiers.join(" ")}`
      : `The class has no field ${wanted}`,
    location,
  );
}

function oddHelpers(modifiers: string[], { match }: Program): Breach | undefined {
  const required = new Set([...match.found.values()].map(({ method }) => method));
  const odd = match.home.methods.filter(
    (method) =>
      method.name !== "new" && !required.has(method) && modifiers.some((word) => !method.modifiers.includes(word)),
  );
  const [first] = odd;
  if (!first) return undefined;
  const text = `${listed(odd.slice(0, 5).map(({ name }) => name))} should be ${modifiers.join(" ")}.`;
  return {
    text,
    mistake: `A helper is not ${modifiers.join(" ")}`,
    location: { file: match.home.file, line: first.line },
  };
}
