import type { MethodKey } from "./steps.ts";
import type { ValueType } from "./value-type.ts";

/** A method or constructor that a spec requires. */
export interface Signature {
  key: MethodKey;
  /** `new` for a constructor. */
  name: string;
  modifiers: string[];
  /** The types as they are matched against a student's: without type arguments. */
  returns: string;
  parameters: { name: string; type: string }[];
  /** The same types in full. */
  returnType: ValueType;
  takes: ValueType[];
  /** Python's callers read it as an attribute. */
  isProperty?: boolean;
}

export function keyOf(className: string, name: string, arity: number): MethodKey {
  return `${className}.${name}/${arity}`;
}

export function parseKey(key: MethodKey): { className: string; name: string; arity: number } {
  const [className = "", name = "", arity] = key.split(/[./#]/);
  return { className, name, arity: Number(arity) };
}

/** Whether two keys differ at most in their class, as those of a method and of one that overrides it do. */
export function isSameMember(one: MethodKey, other: MethodKey): boolean {
  return one.split(".")[1] === other.split(".")[1];
}

/** Whether two keys have the same class, name and number of parameters. */
export function isOverloadOf(one: MethodKey, other: MethodKey): boolean {
  return one.split("#")[0] === other.split("#")[0];
}

export const MAIN_SIGNATURE = "public static void main(String[] args)";

export function programOf(className: string): MethodKey {
  return keyOf(className, "main", 1);
}

export function isProgram(key: MethodKey | undefined): boolean {
  return Boolean(key?.includes(".main/"));
}

export function isConstructor(key: MethodKey | undefined): boolean {
  return Boolean(key?.includes(".new/"));
}

/** A method as a spec or a student declares it. */
export interface Declared {
  name: string;
  modifiers: string[];
  returns?: string;
  parameters: { name: string; type?: string }[];
}

export function showSignature({ name, modifiers, returns, parameters }: Declared, className: string): string {
  const head = [...modifiers, ...(name === "new" ? [className] : [returns, name])].filter(Boolean).join(" ");
  return `${head}(${parameters.map((parameter) => [parameter.type, parameter.name].filter(Boolean).join(" ")).join(", ")})`;
}
