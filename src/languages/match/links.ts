import { range } from "../../model/domains.ts";
import type { Binding, Load } from "../../model/protocol.ts";
import { keyOf, parseKey, type Signature } from "../../model/signature.ts";
import { methodsOf, type Spec } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import { ANY, kindOf, type ValueType } from "../../model/value-type.ts";
import type { ClassOutline, MethodOutline } from "../../syntax/outline.ts";
import type { Found, Match } from "./match.ts";
import { accepts, hasTypes } from "./methods.ts";

/** What a runner needs in order to find the spec's methods and fields in the student's code. */
export type Links = Pick<Load, "bindings" | "observers" | "fields">;

/** These methods return something, but two right objects need not agree on it, so objects are not compared by them. */
const NO_OBSERVERS = ["hashCode", "iterator", "clone"];
/** A given class is not described by the spec, so its observers are known by their names. */
const GETTER = /^(get|is)[A-Z]|^toString$/;

/** The spec's methods come first and in its order, then what is called in the given classes. */
export function linksFor(match: Match, given: ClassOutline[], spec: Spec): Links {
  const links: Links = { bindings: {}, observers: {}, fields: fieldNames(match, spec) };
  for (const signature of spec.methods) {
    const { key, name } = signature;
    // With the plain constructor in place of a missing one, a stand-in can still make objects for the other checks.
    const found =
      match.found.get(key) ?? (name === "new" ? match.found.get(keyOf(parseKey(key).className, name, 0)) : undefined);
    if (found) links.bindings[key] = bind(found, signature);
  }
  for (const [name, type] of match.classes) {
    const methods = observersOf(name, spec).filter(({ key }) => links.bindings[key]);
    links.observers[type.runtimeName] = {
      name,
      methods: Object.fromEntries(methods.map((method) => [method.name, method.key])),
    };
  }
  linkGiven(links, given, spec);
  return links;
}

/** The methods by which the spec lets an object of this class be seen: those that take nothing and return something. */
export function observersOf(className: string, spec: Spec): Signature[] {
  const all = methodsOf(className, spec).filter(
    ({ key, name, modifiers, parameters, returnType }) =>
      parameters.length === 0 &&
      kindOf(returnType) !== "void" &&
      (GETTER.test(name) || !holds(returnType, className)) &&
      !["new", ...NO_OBSERVERS].includes(name) &&
      !modifiers.some((word) => word === "static" || word === "private") &&
      !spec.dice?.randomMethods.some((randomMethod) => randomMethod.key === key),
  );
  return all.filter((method) => all.find(({ name }) => name === method.name) === method);
}

/** A method such as `List<Parcel> split()` makes new objects of its class, which could be followed for ever. */
function holds({ args }: ValueType, className: string): boolean {
  return args.some((inner) => inner.name === className || holds(inner, className));
}

function linkGiven({ bindings, observers }: Links, given: ClassOutline[], spec: Spec): void {
  const link = (key: MethodKey, owner: ClassOutline, method: MethodOutline): MethodKey => {
    const order = range(hasTypes(method) ? method.parameters.length : parseKey(key).arity);
    bindings[key] ??= bind({ owner, method, order }, { ...method, takes: [], returnType: ANY });
    return key;
  };
  for (const key of spec.givenCalls) {
    const { className, name, arity } = parseKey(key);
    const fits = (method: MethodOutline): boolean =>
      method.name === name && (name === "main" || accepts(method, arity));
    const owner = given.find((type) => (type.name || type.fileName) === className && type.methods.some(fits));
    const method = owner?.methods.find(fits);
    if (owner && method) link(key, owner, method);
  }
  for (const owner of given.filter(({ name }) => name)) {
    const getters = owner.methods.filter(
      (method) => GETTER.test(method.name) && accepts(method, 0) && !method.modifiers.includes("static"),
    );
    const methods = getters.map((method) => [method.name, link(keyOf(owner.name, method.name, 0), owner, method)]);
    observers[owner.runtimeName] = { name: owner.name, methods: Object.fromEntries(methods) };
  }
}

function bind(
  { owner, method, order }: Found,
  wanted: Pick<Signature, "name" | "modifiers" | "takes" | "returnType">,
): Binding {
  const isProgram = wanted.name === "main";
  return {
    owner: owner.runtimeName,
    name: method.runtimeName ?? method.name,
    types: method.parameters.map(({ type, runtimeType }) => runtimeType ?? type ?? ""),
    order,
    takes: wanted.takes,
    returns: wanted.returnType,
    isStatic: wanted.modifiers.includes("static"),
    isVoid: isProgram || kindOf(wanted.returnType) === "void",
    isProgram,
  };
}

/**
 * A spec calls a field by the name of the constructor's parameter that fills it. This finds the student's name for it:
 * the same name, or else that of the only field of its type.
 */
function fieldNames({ classes }: Match, { methods }: Spec): Record<string, string> {
  const names: Record<string, string> = {};
  for (const { key, parameters } of methods.filter(({ name }) => name === "new")) {
    const fields = classes.get(parseKey(key).className)?.fields ?? [];
    for (const { name, type } of parameters) {
      const ofType = fields.filter((field) => (field.type ?? type) === type);
      const perObject = ofType.filter(({ modifiers }) => !modifiers.includes("static"));
      const only = [perObject, ofType].find((candidates) => candidates.length === 1)?.[0];
      const field =
        fields.find((own) => own.name === name || own.name === `_${name}`) ??
        (parameters.length === 1 ? only : undefined);
      if (field) names[name] = field.runtimeName ?? field.name;
    }
  }
  return names;
}
