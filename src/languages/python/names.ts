import type { Notation } from "../../model/notation.ts";
import { asOperator, operand } from "../../model/operators.ts";
import type { Declared } from "../../model/signature.ts";

/** The special methods that may stand for a method of a spec, the likelier first. */
export const SPECIAL_METHODS = new Map([
  ["new", ["__init__"]],
  ["toString", ["__str__", "__repr__"]],
  ["equals", ["__eq__"]],
  ["hashCode", ["__hash__"]],
  ["size", ["__len__"]],
  ["contains", ["__contains__"]],
]);

/** The plainest of the exceptions that runner/thrown.py accepts for each standard one. */
const EXCEPTIONS: [RegExp, string][] = [
  [/^(IllegalArgument|NumberFormat|InputMismatch)Exception$/, "ValueError"],
  [/^((Array|String)?IndexOutOfBounds|NoSuchElement|EmptyStack)Exception$/, "IndexError"],
  [/^(IllegalState|Runtime)Exception$/, "RuntimeError"],
  [/^ArithmeticException$/, "ArithmeticError"],
  [/^UnsupportedOperationException$/, "NotImplementedError"],
  [/^(FileNotFound|NoSuchFile)Exception$/, "FileNotFoundError"],
  [/^IOException$/, "OSError"],
];

/** `isAVowel` is `is_a_vowel`, and `toHTMLText` is `to_html_text`. */
function snakeCase(name: string): string {
  return name.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, "_").toLowerCase();
}

export function camelCase(name: string): string {
  return name.replace(/(?<=[^_])_([^_])/g, (_, letter: string) => letter.toUpperCase());
}

/** The class that a file of plain functions stands for. */
export function classNameFor(stem: string): string {
  return camelCase(stem.replace(/[^\p{L}\d]+/gu, "_")).replace(/^./, (letter) => letter.toUpperCase());
}

export function isPrivate(name: string): boolean {
  return name.startsWith("_") && !name.endsWith("__");
}

/** Whether a student's name is the spec's, as written or in Python's style. A number may be a word of its own or not. */
export function spells(own: string, wanted: string): boolean {
  const bare = isPrivate(own) ? own.replace(/^_+/, "") : own;
  const joined = (name: string): string => name.replace(/_(?=\d)|(?<=\d)_/g, "");
  return own === wanted || bare === wanted || joined(bare) === joined(snakeCase(wanted));
}

/** `ownNames` has the student's name for each of the spec's methods that was found. `attributes` are read, not called. */
export function notationFor(ownNames: Map<string, string>, attributes: Set<string>): Notation {
  const nameOf = (name: string): string => ownNames.get(name) ?? snakeCase(name);
  return {
    method: nameOf,
    signature: ({ name, modifiers, parameters }: Declared) => {
      const isStatic = modifiers.includes("static");
      const special = isStatic || !/^(new|toString|equals)$/.test(name) ? undefined : SPECIAL_METHODS.get(name)?.[0];
      const bare = special ?? (name.endsWith("__") ? name : snakeCase(name).replace(/^_+/, ""));
      const names = name === "main" ? [] : parameters.map((parameter) => snakeCase(parameter.name).replace("...", "*"));
      return `def ${modifiers.includes("private") ? "_" : ""}${bare}(${[...(isStatic ? [] : ["self"]), ...names].join(", ")})`;
    },
    exception: (name) => EXCEPTIONS.find(([pattern]) => pattern.test(name))?.[1],
    construct: "",
    words: { null: "None", true: "True", false: "False" },
    nothing: "None",
    shorthand: (name, object, args) =>
      attributes.has(name) ? `${operand(object)}.${nameOf(name)}` : asOperator(nameOf(name), object, args),
    listBrackets: ["[", "]"],
    printing: { errorStream: "sys.stderr", withLineBreak: "print(...)", withoutLineBreak: 'print(..., end="")' },
  };
}
