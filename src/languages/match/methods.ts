import { range } from "../../model/domains.ts";
import type { Signature } from "../../model/signature.ts";
import type { Spec } from "../../model/spec.ts";
import { kindOf } from "../../model/value-type.ts";
import { nearest } from "../../support/nearest.ts";
import type { ClassOutline, MethodOutline } from "../../syntax/outline.ts";
import { squashed } from "../../syntax/spelling.ts";
import type { Found } from "./match.ts";

const IMPLEMENTATIONS: Record<string, RegExp> = {
  List: /^(ArrayList|LinkedList|Stack|Vector)$/,
  Set: /^(Hash|LinkedHash|Tree|Sorted|Navigable)Set$/,
  Map: /^(Hash|LinkedHash|Tree|Sorted|Navigable)Map$/,
};

/** The student's method for one of the spec's: by its name, by a near spelling of it, or by a name that holds it. */
export function findMethod(
  signature: Signature,
  type: ClassOutline,
  owners: ClassOutline[],
  spec: Spec,
  taken: Set<MethodOutline>,
): Found | undefined {
  if (signature.name === "new") return findConstructor(type, signature, owners);
  const callable = owners.flatMap((owner) =>
    owner.methods.flatMap((method) => {
      const order = method.name !== "new" && orderOf(method, signature);
      return order ? [{ owner, method, order }] : [];
    }),
  );
  const named = callable.filter(({ method }) => method.name === signature.name);
  const spare = callable.filter(
    ({ method }) => !taken.has(method) && !spec.methods.some(({ name }) => name === method.name),
  );
  const nearName = nearest(
    squashed(signature.name),
    spare.map(({ method }) => squashed(method.name)),
  );
  const holdsName = ({ method }: Found): boolean =>
    squashed(method.name).includes(squashed(signature.name)) &&
    (method.returns ?? signature.returns) === signature.returns;
  // One overload does not stand for another that the spec also asks for.
  const isAnothers = ({ method }: Found): boolean =>
    hasTypes(method) && spec.methods.some((other) => other.name === method.name && sameTypes(method, other));
  return (
    named.find(({ method }) => sameTypes(method, signature)) ??
    named.find((found) => !isAnothers(found)) ??
    spare.find(({ method }) => squashed(method.name) === nearName) ??
    spare.find(holdsName)
  );
}

export function sameTypes(method: MethodOutline, signature: Signature): boolean {
  const { parameters } = signature;
  return (
    !hasTypes(method) ||
    (method.parameters.length === parameters.length &&
      method.parameters.every(({ type = "" }, at) => servesAs(type, parameters[at]?.type ?? "")))
  );
}

/** A language with types has no `Tuple`, so a list, an array or a pair serves as one. */
function servesAs(own: string, wanted: string): boolean {
  return own === wanted || (wanted === "Tuple" && (own.endsWith("[]") || /^(list|tuple)$/.test(kindOf({ name: own }))));
}

/** A caller that wants one of the library's interfaces is served by any collection that implements it. */
export function mayReturnAs(own: string, wanted: string): boolean {
  return servesAs(own, wanted) || (IMPLEMENTATIONS[wanted]?.test(own) ?? false);
}

/** `void main()` cannot be a mistyping of the older form, so it counts as a program even where the toolchain is older. */
export function startsProgram(
  { name, modifiers, parameters, returns }: MethodOutline,
  hasInstanceMain: boolean,
): boolean {
  const isBare = parameters.length === 0 && !modifiers.includes("static");
  const takesWords = parameters.every(({ type }) => type === "String[]");
  return (
    name === "main" &&
    returns === "void" &&
    !modifiers.includes("private") &&
    (isBare || (hasInstanceMain && takesWords))
  );
}

export function hasTypes(method: MethodOutline): boolean {
  return method.returns !== undefined;
}

export function accepts({ parameters }: MethodOutline, arity: number): boolean {
  const hasRest = parameters.some(({ name }) => name.startsWith("..."));
  return parameters.filter(({ optional }) => !optional).length <= arity && (hasRest || arity <= parameters.length);
}

/** In a language without types. A `main` that needs more than the command line is only one of a script's helpers. */
export function canStartProgram(method: MethodOutline): boolean {
  return method.name === "main" && (accepts(method, 0) || accepts(method, 1));
}

/** A method that a class has without its being written. */
export function methodWithoutCode(name: string, { line }: ClassOutline): MethodOutline {
  return { name, modifiers: [], line, endLine: line, codeLines: 0, parameters: [], body: ["block", ""] };
}

function findConstructor(owner: ClassOutline, signature: Signature, family: ClassOutline[]): Found | undefined {
  const constructorsOf = ({ methods }: ClassOutline): MethodOutline[] => methods.filter(({ name }) => name === "new");
  const declared = constructorsOf(owner);
  const implicit = { ...methodWithoutCode("new", owner), modifiers: ["public"] };
  // Without types there is no overloading: one constructor serves every form, and a class inherits its parent's.
  const isInherited =
    owner.parent !== undefined && !family.flatMap(({ methods }) => methods).some(hasTypes) && !owner.kind;
  const ranked = declared.toSorted((a, b) => Number(sameTypes(b, signature)) - Number(sameTypes(a, signature)));
  for (const method of declared.length > 0 ? ranked : [implicit]) {
    const servesAll = declared.length > 0 ? !hasTypes(method) : isInherited;
    const order = servesAll ? range(signature.parameters.length) : orderOf(method, signature);
    if (order) return { owner, method, order };
  }
  return undefined;
}

/** For each of the method's parameters, the spec's argument that fits it; undefined if they do not all fit. */
function orderOf(method: MethodOutline, signature: Signature): number[] | undefined {
  const wanted = signature.parameters.map(({ type }) => familyOf(type));
  if (signature.name === "main" && method.parameters.length === 0) return [];
  if (!hasTypes(method)) return accepts(method, wanted.length) ? range(wanted.length) : undefined;
  if (method.parameters.length !== wanted.length) return undefined;
  const order: number[] = [];
  for (const { type = "" } of method.parameters) {
    const fits = (family: string): boolean =>
      family === familyOf(type) ||
      family === "Object" ||
      (type === "Object" && /^[A-Z]/.test(family)) ||
      ([family, familyOf(type)].includes("list") && [family, familyOf(type)].some((name) => name.endsWith("[]")));
    order.push(wanted.findIndex((family, at) => fits(family) && !order.includes(at)));
  }
  return order.includes(-1) ? undefined : order;
}

/** Types of one family can all be made from the same value. */
function familyOf(type: string): string {
  if (type.endsWith("[]")) return `${familyOf(type.slice(0, -2))}[]`;
  const kind = kindOf({ name: type });
  if (kind === "whole" || kind === "real") return "number";
  if (kind === "character" || kind === "text") return "String";
  return kind === "named" || kind === "any" ? type : kind;
}
