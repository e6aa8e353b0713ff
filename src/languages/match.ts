import type { Binding, MethodKey } from "../model/protocol.ts";
import { keyOf, parseKey, type Signature, showSignature } from "../model/signature.ts";
import type { Spec } from "../model/spec.ts";
import { nearest } from "../support/nearest.ts";
import type { ClassOutline, MethodOutline } from "../syntax/outline.ts";
import { stemOf } from "./language.ts";

/** Which of the student's methods stands for each of the spec's, however it was declared. */
export interface Match {
  home: ClassOutline;
  found: Map<MethodKey, Found>;
  faults: SignatureFault[];
}

export interface Found {
  owner: ClassOutline;
  method: MethodOutline;
  order: number[];
}

export interface SignatureFault {
  /** Absent when the fault is the class's name. */
  key?: MethodKey;
  message: string;
  /** A tester written to the spec could not even call it. */
  uncallable: boolean;
  file: string;
  line: number;
}

/** The classes that could be the submission, the likeliest first. */
export function rankClasses<Class extends ClassOutline>(classes: Class[], spec: Spec): Class[] {
  const required = new Set(spec.methods.map(({ name }) => name.toLowerCase()).filter((name) => name !== "new"));
  const likeness = (type: ClassOutline): number[] => {
    const held = new Set(
      lineage(type, classes).flatMap(({ methods }) => methods.map(({ name }) => name.toLowerCase())),
    );
    const count = [...held].filter((name) => required.has(name)).length;
    const named = (type.name || stemOf(type.file)) === spec.className;
    return [
      Number(named && count > 0),
      count,
      Number(named),
      Number(stemOf(type.file) === spec.className),
      -type.file.length,
    ];
  };
  return classes
    .map((type) => ({ type, ranks: likeness(type) }))
    .sort((a, b) => b.ranks.map((rank, at) => rank - (a.ranks[at] ?? 0)).find(Boolean) ?? 0)
    .map(({ type }) => type);
}

/** A reason for review if another file could as well be the submission. */
export function doubtAbout(home: ClassOutline, classes: ClassOutline[], spec: Spec): string[] {
  const count = ({ methods }: ClassOutline): number =>
    spec.methods.filter(({ name }) => methods.some((own) => own.name === name)).length;
  const isRival = (type: ClassOutline): boolean =>
    (type.name !== "" && type.name === home.name) || (count(type) > 1 && count(type) >= count(home) * 0.8);
  const rivals = new Set(classes.filter((type) => type.file !== home.file && isRival(type)).map(({ file }) => file));
  return rivals.size === 0
    ? []
    : [`Several files could be the submission. ${home.file} was graded, not ${[...rivals].join(", ")}.`];
}

export function matchSpec(home: ClassOutline, classes: ClassOutline[], spec: Spec): Match {
  const match: Match = { home, found: new Map(), faults: [] };
  if (home.name && home.name !== spec.className) {
    const message = `The class is named ${home.name}; it must be ${spec.className}.`;
    match.faults.push({ message, uncallable: true, file: home.file, line: home.line });
  }
  const family = lineage(home, classes);
  const owners = [...new Set([...family, ...classes])];
  for (const signature of spec.methods) {
    const taken = new Set([...match.found.values()].map(({ method }) => method));
    const found = signature.name === "new" ? findConstructor(home, signature) : find(owners, signature, spec, taken);
    if (found) match.found.set(signature.key, found);
    const fault = faultIn(found, signature, family);
    if (fault) match.faults.push(fault);
  }
  return match;
}

/** The spec's methods first and in its order, then whatever its steps call in the given classes. */
export function bindingsFor(match: Match, given: ClassOutline[], spec: Spec): Record<MethodKey, Binding> {
  const bindings: Record<MethodKey, Binding> = {};
  const bind = (key: MethodKey, { owner, method, order }: Found, isStatic: boolean, isVoid: boolean): void => {
    const types = method.parameters.map(({ type }) => type ?? "");
    const isProgram = parseKey(key).name === "main";
    bindings[key] = {
      owner: owner.runtimeName,
      name: method.name,
      types,
      order,
      isStatic,
      isVoid: isVoid || isProgram,
      isProgram,
    };
  };
  for (const { key, name, modifiers, returns } of spec.methods) {
    // With the plain constructor in place of a missing one, a stand-in can still make objects for the other checks.
    const found =
      match.found.get(key) ?? (name === "new" ? match.found.get(keyOf(spec.className, name, 0)) : undefined);
    if (found) bind(key, found, modifiers.includes("static"), returns === "void");
  }
  for (const key of spec.givenCalls) {
    const { className, name, arity } = parseKey(key);
    const owner = given.find((type) => type.name === className);
    const method = owner?.methods.find((own) => own.name === name && (name === "main" || accepts(own, arity)));
    if (owner && method)
      bind(key, { owner, method, order: inOrder(arityOf(method, arity)) }, method.modifiers.includes("static"), false);
  }
  return bindings;
}

function lineage(type: ClassOutline, classes: ClassOutline[]): ClassOutline[] {
  const family = new Set([type]);
  for (const member of family) {
    const parent = classes.find(({ name }) => name === member.parent);
    if (parent) family.add(parent);
  }
  return [...family];
}

function findConstructor(owner: ClassOutline, signature: Signature): Found | undefined {
  const declared = owner.methods.filter(({ name }) => name === "new");
  const implicit: MethodOutline = {
    name: "new",
    modifiers: ["public"],
    line: owner.line,
    endLine: owner.line,
    codeLines: 0,
    parameters: [],
    body: ["block", ""],
  };
  for (const method of declared.length > 0 ? declared : [implicit]) {
    // Without overloading, one constructor serves every form.
    const order =
      isTyped(method) || declared.length === 0 ? orderOf(method, signature) : inOrder(signature.parameters.length);
    if (order) return { owner, method, order };
  }
  return undefined;
}

function find(owners: ClassOutline[], signature: Signature, spec: Spec, taken: Set<MethodOutline>): Found | undefined {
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
  const slip = nearest(
    signature.name,
    spare.map(({ method }) => method.name),
  );
  const holdsName = ({ method }: Found): boolean =>
    method.name.toLowerCase().includes(signature.name.toLowerCase()) &&
    (method.returns ?? signature.returns) === signature.returns;
  return (
    named.find(({ method }) => sameTypes(method, signature)) ??
    named[0] ??
    spare.find(({ method }) => method.name === slip) ??
    spare.find(holdsName)
  );
}

/** For each of the method's parameters, the spec's argument that fits it; undefined if they do not all fit. */
function orderOf(method: MethodOutline, signature: Signature): number[] | undefined {
  const wanted = signature.parameters.map(({ type }) => kindOf(type));
  if (signature.name === "main" && method.parameters.length === 0) return [];
  if (!isTyped(method)) return accepts(method, wanted.length) ? inOrder(wanted.length) : undefined;
  if (method.parameters.length !== wanted.length) return undefined;
  const order: number[] = [];
  for (const { type } of method.parameters) {
    const fits = (kind: string): boolean => kind === kindOf(type ?? "") || (type === "Object" && /^[A-Z]/.test(kind));
    order.push(wanted.findIndex((kind, at) => fits(kind) && !order.includes(at)));
  }
  return order.includes(-1) ? undefined : order;
}

/** Types of one kind can all be made from the same value. */
function kindOf(type: string): string {
  const plain = type
    .replace(/^(byte|short|int|long|float|double|Integer|Long|Double)\b/, "number")
    .replace(/^(char|Character)\b/, "String");
  return /^(Array)?List$/.test(plain) ? "number[]" : plain;
}

function faultIn(found: Found | undefined, signature: Signature, family: ClassOutline[]): SignatureFault | undefined {
  const { key, name } = signature;
  const home = family[0] as ClassOutline;
  const wanted = showSignature(signature, home.name);
  if (!found) {
    const namesake = name === "new" ? undefined : home.methods.find((method) => method.name === name);
    const message = namesake ? `${name} has the wrong parameters; it must be ${wanted}.` : `${wanted} is missing.`;
    return { key, message, uncallable: true, file: home.file, line: (namesake ?? home).line };
  }
  const { owner, method } = found;
  const at = { key, file: owner.file, line: method.line };
  // A language without classes leaves the student free to spread functions over modules.
  if (!family.includes(owner) && isTyped(method)) {
    return { ...at, message: `${name} is in the class ${owner.name}; it must be in ${home.name}.`, uncallable: true };
  }
  const sameModifiers = ["public", "static"].every(
    (word) => method.modifiers.includes(word) === signature.modifiers.includes(word),
  );
  const sameReturn = name === "new" || (method.returns ?? signature.returns) === signature.returns;
  if (method.name === name && sameModifiers && sameReturn && sameTypes(method, signature)) return undefined;
  const message = `${showSignature(method, home.name)} must be ${wanted}.`;
  return { ...at, message, uncallable: method.name !== name || method.modifiers.includes("private") };
}

function sameTypes(method: MethodOutline, signature: Signature): boolean {
  const types = ({ parameters }: Pick<MethodOutline, "parameters">): string =>
    parameters.map(({ type }) => type).join();
  return !isTyped(method) || types(method) === types(signature);
}

function isTyped(method: MethodOutline): boolean {
  return method.returns !== undefined;
}

function accepts({ parameters }: MethodOutline, arity: number): boolean {
  const hasRest = parameters.some(({ name }) => name.startsWith("..."));
  return parameters.filter(({ optional }) => !optional).length <= arity && (hasRest || arity <= parameters.length);
}

function arityOf(method: MethodOutline, asked: number): number {
  return isTyped(method) ? method.parameters.length : asked;
}

function inOrder(count: number): number[] {
  return Array.from({ length: count }, (_, at) => at);
}
