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
}

export function keyOf(className: string, name: string, arity: number): MethodKey {
  return `${className}.${name}/${arity}`;
}

export function parseKey(key: MethodKey): { className: string; name: string; arity: number } {
  const [className = "", name = "", arity] = key.split(/[./#]/);
  return { className, name, arity: Number(arity) };
}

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
