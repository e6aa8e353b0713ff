import type { DeclaredMethod } from "../../languages/language.ts";

const TEXT = "s|str|string|text|word|name|sentence|line|phrase|title|message|password|label|prefix|suffix";
const REAL = "radius|width|height|price|rate|weight|celsius|fahrenheit|temperature|distance|chance|probability";
const TYPES_BY_NAME: [RegExp, string][] = [
  [new RegExp(`^(${TEXT})\\d?$`), "String"],
  [new RegExp(`^(${TEXT})s$`), "List<String>"],
  [new RegExp(`^(${REAL})$`), "double"],
  [/^(numbers|nums|values|scores|items|list|lst|array|arr)$/, "int[]"],
];

/** Where a language could only guess a parameter's type, its name may say more. */
export function withTypesByName(method: DeclaredMethod): DeclaredMethod {
  const parameters = method.parameters.map((parameter) => {
    const lastWord = parameter.name.replace(/^.*(?=\p{Lu})/u, "").toLowerCase();
    const named = TYPES_BY_NAME.find(([pattern]) => pattern.test(lastWord))?.[1];
    // What the code goes through may be a text or a list of any kind, but no number.
    const mayBe = parameter.type === "int" || (parameter.type === "List<Integer>" && named?.includes("String"));
    const fits =
      parameter.guessed === "type" ? mayBe : parameter.guessed && parameter.type === "int" && named === "double";
    return named && fits ? { ...parameter, type: named } : parameter;
  });
  return { ...method, parameters };
}
