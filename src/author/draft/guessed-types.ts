import type { DeclaredMethod } from "../../languages/language.ts";
import { caseCount, inputsAt, range, spread } from "../../model/domains.ts";
import { listed } from "../../model/notation.ts";
import { parseType } from "../../spec/signature.ts";
import { squashed } from "../../syntax/spelling.ts";
import type { Declarations, DeclaredClass, DeclaredMember } from "./declarations.ts";
import { literal } from "./step-text.ts";
import type { Tryout } from "./tryout.ts";
import { everyday, typeOfValues } from "./values.ts";

type Parameter = DeclaredMember["parameters"][number];

const TEXT = "s|str|string|text|word|name|sentence|line|phrase|title|message|password|label|prefix|suffix";
const REAL = "radius|width|height|price|rate|weight|celsius|fahrenheit|temperature|distance|chance|probability";
const TYPES_BY_NAME: [RegExp, string][] = [
  [new RegExp(`^(${TEXT})\\d?$`), "String"],
  [new RegExp(`^(${TEXT})s$`), "List<String>"],
  [new RegExp(`^(${REAL})$`), "double"],
  [/^(numbers|nums|values|scores|items|list|lst|array|arr)$/, "int[]"],
];
const FLAT_TYPES = ["int", "String", "List<Integer>", "List<String>", "Map<String, Integer>", "Map<String, String>"];
const GRID_TYPES = ["List<List<Integer>>", "List<List<String>>", "Map<String, List<Integer>>"];
const RECORDS = ["String, String", "String, Integer", "Integer, Integer", "String, String, Integer"];
const RECORD_TYPES = RECORDS.flatMap((places) => [`List<Tuple<${places}>>`, `Tuple<${places}>`]);
const MAX_COMBINATIONS = 200;
const TRIES_EACH = 4;

/** Where a language could only guess a parameter's type, its name may say more. */
export function withTypesByName(method: DeclaredMethod): DeclaredMethod {
  const parameters = method.parameters.map((parameter) => {
    const lastWord = parameter.name.replace(/^.*(_|(?=\p{Lu}))/u, "").toLowerCase();
    const named = TYPES_BY_NAME.find(([pattern]) => pattern.test(lastWord))?.[1];
    // What the code goes through may be a text or a list of any kind, but no number.
    const mayBe = parameter.type === "int" || (parameter.type === "List<Integer>" && named?.includes("String"));
    const fits =
      parameter.guessed === "type" ? mayBe : parameter.guessed && parameter.type === "int" && named === "double";
    return named && fits ? { ...parameter, type: named } : parameter;
  });
  return { ...method, parameters };
}

/** The declarations with every guessed type left open, so that values of any type can be tried. */
export function withOpenTypes(found: Declarations): Declarations {
  const open = (parameter: Parameter): Parameter => (parameter.guessed ? { ...parameter, type: "Object" } : parameter);
  const classes = found.classes.map((type) => ({
    ...type,
    methods: type.methods.map((method) => ({ ...method, parameters: method.parameters.map(open) })),
  }));
  return { ...found, classes };
}

/** Takes each guessed type from the examples or the code, and otherwise finds the one that the reference runs best on. */
export async function withLearntTypes(found: Declarations, tryout: Tryout): Promise<Declarations> {
  const classes: DeclaredClass[] = [];
  for (const type of found.classes) {
    const methods: DeclaredMember[] = [];
    for (const method of type.methods) {
      const parameters = method.parameters.map((parameter, at) => {
        const shown = parameter.guessed && shownType(method, at, type, found);
        return shown ? { ...parameter, type: shown, guessed: undefined } : parameter;
      });
      const canBeTried = method.name === "new" || method.modifiers.includes("static");
      const callee = method.name === "new" ? `it = new ${type.name}` : `${type.name}.${method.name}`;
      const tried = canBeTried ? await withBestTypes(callee, { ...method, parameters }, tryout) : parameters;
      methods.push({ ...method, parameters: tried });
    }
    classes.push({ ...type, methods });
  }
  const guessed = classes.flatMap((type) =>
    type.methods
      .filter(({ parameters }) => parameters.some((own) => own.guessed === "type"))
      .map(({ name }) => (name === "new" ? type.name : name)),
  );
  const names = listed(guessed);
  const note = `The types of some parameters are guesses, in ${names}. Check them, or show a call in --samples.`;
  return { ...found, classes, leftOut: guessed.length > 0 ? [...found.leftOut, note] : found.leftOut };
}

function shownType(method: DeclaredMember, at: number, owner: DeclaredClass, found: Declarations): string | undefined {
  const { name } = method.parameters[at] as Parameter;
  const args = found.material.examples
    .of(method.name === "new" ? owner.name : method.name)
    .flatMap((row) => row[at] ?? []);
  const values = args.flatMap(({ value }) => (value === undefined ? [] : [value]));
  if (new RegExp(`(?<![.\\w]|def )${name}\\(`).test(method.text)) return "Callable";
  if (args.some(({ isShared }) => isShared)) return "Object";
  if (values.length > 0) return typeOfValues(values) ?? "Object";
  const members = [...method.text.matchAll(new RegExp(`\\b${name}\\.(\\w+)`, "g"))].map(([, member]) => member);
  const fits = (type: DeclaredClass): boolean =>
    type.methods.some((own) => own.name === "new") &&
    (args.some(({ className }) => className === type.name) ||
      squashed(name) === squashed(type.name) ||
      [...type.attributes, ...type.methods.map((own) => own.name)].some((member) => members.includes(member)));
  // It is of the method's own class if the same private fields are read from it as from `self`.
  const isTwin = members.some((member) => new RegExp(`\\b(self|this)\\.${member}\\b`).test(method.text));
  return [owner, ...found.classes].find(fits)?.name ?? (isTwin && method.name !== "new" ? owner.name : undefined);
}

/** The types with which most calls end well and reach most of the code. The first guess wins a tie. */
async function withBestTypes(
  callee: string,
  { parameters, text }: DeclaredMember,
  tryout: Tryout,
): Promise<Parameter[]> {
  const isNamed = ({ type = "" }: Parameter): boolean => tryout.spec.classes.some(({ name }) => type.includes(name));
  if (!parameters.some(({ guessed }) => guessed === "type") || parameters.some(isNamed)) return parameters;
  // Code that picks places by number, or unpacks them, takes records. A right program may rely on their length.
  const nested = /\w\[\d\]|\bfor \w+, ?\w+/.test(text) ? [...RECORD_TYPES, ...GRID_TYPES] : GRID_TYPES;
  const choices = parameters.map(({ type = "int", guessed }) =>
    guessed === "type" ? [...new Set([type, ...FLAT_TYPES, ...nested])] : [type],
  );
  let best = { score: -1, types: inputsAt(choices, 0) };
  for (const at of spread(range(caseCount(choices)), MAX_COMBINATIONS)) {
    const types = inputsAt(choices, at).map((type) => parseType(String(type)));
    const [sites, answers] = [new Set<number>(), new Set<string>()];
    let fine = 0;
    for (const nth of range(TRIES_EACH)) {
      const args = types.map((type, place) =>
        literal(everyday(type, place === 0 ? nth : 0, new Map()), tryout.notation),
      );
      const {
        ending,
        seen,
        sites: reached = [],
      } = await tryout.follow(tryout.setOf({ call: `${callee}(${args.join(", ")})` }));
      if (ending === "crashed") break;
      fine++;
      answers.add(JSON.stringify(seen));
      for (const site of reached) sites.add(site);
    }
    const score = fine * 1000 + sites.size * 2 + Math.min(2, answers.size);
    if (score > best.score) best = { score, types: inputsAt(choices, at) };
  }
  return parameters.map((parameter, at) => ({ ...parameter, type: String(best.types[at]) }));
}
