import { grammarOf, languageOfAll } from "../../languages/choose.ts";
import type { Program } from "../../languages/language.ts";
import { listed, showMethod } from "../../model/notation.ts";
import type { SourceText } from "../../model/result.ts";
import { isProgram, parseKey } from "../../model/signature.ts";
import type { SourceRule } from "../../model/spec.ts";
import type { Place, SourceFacts } from "../../syntax/source-facts.ts";
import { locationOf } from "../cases/testbed.ts";
import { type Breach, breach } from "./breach.ts";

export type FeatureRule = Extract<SourceRule, { kind: "recursive" | "forbids" | "requires" }>;

const parsed = new WeakMap<Program, Promise<SourceFacts>>();

/** The rules about what a method and its helpers use: recursion, loops, and the library. */
export async function applyFeatureRule(rule: FeatureRule, program: Program): Promise<Breach | undefined> {
  const { method: key } = rule;
  const found = key === undefined ? undefined : program.match.found.get(key);
  const name = key === undefined ? "The program" : showMethod(key, program.notation);
  if (key !== undefined && !found) return breach(`${name} is missing`);
  // A script does its work outside any method, so its main is all that is not another program.
  const isScript = isProgram(key) && found?.owner.name === "";
  const facts = await (isScript ? parse(sourcesOfScript(found.owner.file, program)) : factsOf(program));
  const scope =
    key && found && !isScript ? `${found.owner.name || parseKey(key).className}.${found.method.name}` : undefined;
  const location = key === undefined ? undefined : locationOf(key, program);

  const unknown = (what: string): Breach => ({
    ...breach(`The grader cannot tell ${what}`, location),
    undecided: true,
  });
  if (scope && !facts.hasMethod(scope)) return unknown(`which code ${name} runs`);
  if (rule.kind === "recursive") {
    if (facts.recursionIn(scope).length > 0) return undefined;
    return facts.unknownCallsIn(scope).length > 0
      ? unknown(`whether ${name} is recursive, since it calls a function that a variable holds`)
      : breach(`${name} must be recursive, but neither it nor a helper calls itself`, location);
  }
  if (rule.kind === "requires") {
    const lacking = rule.features.filter(
      (feature) => !facts.meetsRequirement(feature, scope) && facts.callsOf(feature, scope).length === 0,
    );
    return lacking.length > 0 ? breach(`${name} must use ${listed(lacking.map(inWords))}`, location) : undefined;
  }
  const uses = rule.features.flatMap((feature) =>
    facts
      .usesOf(feature, scope)
      .slice(0, 1)
      .map((place) => ({ feature, place })),
  );
  const [first] = uses;
  if (!first) return undefined;
  const text = `${name} must not use ${listed(
    uses.map(({ feature, place }) => `${inWords(feature)} (${describePlace(place)})`),
    "or",
  )}.`;
  return {
    text,
    mistake: `${name} uses ${inWords(first.feature)}`,
    location: { file: first.place.file, line: first.place.line },
  };
}

function inWords(feature: string): string {
  return /^(for|while)$/.test(feature) ? `a ${feature} loop` : feature;
}

function sourcesOfScript(file: string, { sources, match }: Program): SourceText[] {
  const programs = [...match.found].filter(([key]) => isProgram(key)).map(([, { owner }]) => owner.file);
  return sources.filter(({ path }) => path === file || !programs.includes(path));
}

function describePlace({ file, line, method }: Place): string {
  return `${file}:${line}${method ? `, in ${method === "new" ? "the constructor" : method}` : ""}`;
}

function factsOf(program: Program): Promise<SourceFacts> {
  const facts = parsed.get(program) ?? parse(program.sources);
  parsed.set(program, facts);
  return facts;
}

/** The parser is loaded only for a spec that has such a rule. */
async function parse(sources: SourceText[]): Promise<SourceFacts> {
  const [{ SourceFacts }, grammar] = await Promise.all([
    import("../../syntax/source-facts.ts"),
    grammarOf(languageOfAll(sources)),
  ]);
  return new SourceFacts(sources, grammar);
}
