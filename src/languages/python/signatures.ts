import { specType, splitAt } from "./annotations.ts";

const DEFINITION = /^\s*((?:@\w+\s+)*)def\s+([\p{L}_][\p{L}\w]*)\s*\((.*)\)\s*(?:->(.*?))?:?\s*$/su;

/** The special methods that every language has, by the name and the result that they have in a spec. */
const SHARED = new Map([
  ["__str__", "String toString"],
  ["__eq__", "boolean equals"],
  ["__hash__", "int hashCode"],
]);

/** Puts `def total(values: list[int]) -> int` into the form of a spec. What has no annotation may be of any type. */
export function readSignature(text: string, className: string): string | undefined {
  const [, decorators, name, list = "", result] = DEFINITION.exec(text) ?? [];
  if (!name) return undefined;
  const parameters = splitAt(",", list)
    .filter((parameter) => parameter !== "/")
    .map((parameter) => splitAt(":", splitAt("=", parameter)[0] ?? ""));
  const first = parameters[0]?.[0];
  const takesSelf = first === "self" && !decorators?.includes("@staticmethod");
  if (takesSelf || (first === "cls" && decorators?.includes("@classmethod"))) parameters.shift();
  if (name === "main" && !takesSelf) return "public static void main(String[] args)";

  const typed = parameters
    .map(([parameter, annotation]) => `${specType(annotation ?? "object")} ${parameter}`)
    .join(", ");
  if (name === "__init__") return `public ${className}(${typed})`;
  const access = /^_(?!.*__$)/.test(name) ? "private" : "public";
  const head = SHARED.get(name) ?? `${specType(result ?? "object")} ${name}`;
  return `${access} ${takesSelf ? "" : "static "}${head}(${typed})`;
}
