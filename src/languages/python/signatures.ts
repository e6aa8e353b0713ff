import { specType, splitAt } from "./annotations.ts";
import { isPrivate } from "./names.ts";

const DEFINITION = /^\s*((?:@[\w.]+\s+)*)def\s+([\p{L}_][\p{L}\w]*)\s*\((.*)\)\s*(?:->(.*?))?:?\s*$/su;

/** The special methods that every language has, by the name and the result that they have in a spec. */
const SHARED = new Map([
  ["__str__", "String toString"],
  ["__eq__", "boolean equals"],
  ["__hash__", "int hashCode"],
  ["__len__", "int size"],
  ["__contains__", "boolean contains"],
]);

/** Puts `def total(values: list[int]) -> int` into the form of a spec. What has no annotation may be of any type. */
export function readSignature(text: string, className: string): string[] | undefined {
  const [, decorators = "", name, list = "", result] = DEFINITION.exec(text) ?? [];
  if (!name) return undefined;
  // A step reaches a setter by assigning to its property.
  if (decorators.includes(".setter")) return [];
  const parameters = splitAt(",", list).filter((parameter) => parameter !== "/");
  const first = parameters[0]?.match(/^\w+/)?.[0];
  const takesSelf = first === "self" && !decorators.includes("@staticmethod");
  if (takesSelf || (first === "cls" && decorators.includes("@classmethod"))) parameters.shift();
  if (name === "main" && !takesSelf) return ["public static void main(String[] args)"];

  const access = isPrivate(name) ? "private" : "public";
  const method = SHARED.get(name) ?? `${specType(result ?? "object")} ${name}`;
  const head = name === "__init__" ? `public ${className}` : `${access} ${takesSelf ? "" : "static "}${method}`;
  const forms: string[] = [];
  const typed: string[] = [];
  for (const parameter of parameters) {
    const [declared = "", defaultValue] = splitAt("=", parameter);
    const [variable, annotation = "object"] = splitAt(":", declared);
    if (defaultValue) forms.push(`${head}(${typed.join(", ")})`);
    typed.push(`${specType(annotation)} ${variable}`);
  }
  return [...forms, `${head}(${typed.join(", ")})`];
}
