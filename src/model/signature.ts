import type { MethodKey } from "./protocol.ts";

export interface Signature {
  key: MethodKey;
  /** `new` for a constructor. */
  name: string;
  modifiers: string[];
  returns: string;
  parameters: { name: string; type: string }[];
}

/** A mistake in one value of a spec. Whoever read the value knows its place. */
export class Mistake extends Error {}

const MODIFIERS = ["public", "protected", "private", "static", "final"];
const NAME = "[\\p{L}_$][\\p{L}\\d_$]*";
const TYPE = `${NAME}(?:\\[\\])*`;
const SIGNATURE = new RegExp(`^(?:(${TYPE}) )?(${NAME}) ?\\((.*)\\);?$`, "u");
const VARIABLE = new RegExp(`^(${TYPE})(?: (${NAME}))?;?$`, "u");

/** Reads a signature as a handout gives it, such as `public static int sum(int[] dice, int key)`. */
export function parseSignature(text: string, className: string): Signature {
  const { modifiers, rest } = splitModifiers(text);
  const [, returns, name = "", list = ""] = SIGNATURE.exec(rest) ?? [];
  const parameters = list
    .split(",")
    .filter((part) => part.trim())
    .map((part) => VARIABLE.exec(part.trim()));
  if (!name || parameters.includes(null) || (!returns && name !== className)) {
    throw new Mistake(`"${text}" is not a signature. Write it as in Java: public static int total(int[] values).`);
  }
  const own = returns ? name : "new";
  return {
    key: keyOf(className, own, parameters.length),
    name: own,
    modifiers,
    returns: returns ?? className,
    parameters: parameters.map((found) => ({ type: found?.[1] ?? "", name: found?.[2] ?? "" })),
  };
}

/** Reads `private Dice[] dice`, or `static Scanner` for a field of any name. */
export function parseField(text: string): { modifiers: string[]; type: string; name?: string } {
  const { modifiers, rest } = splitModifiers(text);
  const [, type, name] = VARIABLE.exec(rest) ?? [];
  if (!type) throw new Mistake(`"${text}" is not a field. Write it as in Java: private int[] values.`);
  return { modifiers, type, name };
}

export function splitModifiers(text: string): { modifiers: string[]; rest: string } {
  const words = text
    .replace(/\s*\[\s*\]/g, "[]")
    .replace(/<.*?>(?=[\s,)])/g, "")
    .trim()
    .split(/\s+/);
  const modifiers = words.filter((word) => MODIFIERS.includes(word));
  return { modifiers, rest: words.slice(modifiers.length).join(" ") };
}

export function keyOf(className: string, name: string, arity: number): MethodKey {
  return `${className}.${name}/${arity}`;
}

export function parseKey(key: MethodKey): { className: string; name: string; arity: number } {
  const [className = "", name = "", arity] = key.split(/[./]/);
  return { className, name, arity: Number(arity) };
}

export function programOf(className: string): MethodKey {
  return keyOf(className, "main", 1);
}

export function isProgram(key: MethodKey): boolean {
  return parseKey(key).name === "main";
}

interface Declared {
  name: string;
  modifiers: string[];
  returns?: string;
  parameters: { name: string; type?: string }[];
}

export function showSignature({ name, modifiers, returns, parameters }: Declared, className: string): string {
  const head = [...modifiers, ...(name === "new" ? [className] : [returns, name])].filter(Boolean).join(" ");
  return `${head}(${parameters.map((parameter) => [parameter.type, parameter.name].filter(Boolean).join(" ")).join(", ")})`;
}
