import type { Program } from "../../languages/language.ts";
import type { SignatureFault } from "../../languages/match/match.ts";
import { parseObservation } from "../../model/protocol.ts";
import { isConstructor, parseKey } from "../../model/signature.ts";
import { type CasesTest, methodsOf, type View } from "../../model/spec.ts";
import { calledIn, type MethodKey } from "../../model/steps.ts";
import { findValue, hasTag } from "../../model/values.ts";
import { findAll } from "../../syntax/outline.ts";
import { casesAt, type Testbed } from "../cases/testbed.ts";

/** What students put in a method that they have not written yet, so that it compiles. */
const PLACEHOLDER = /^([01](\.0)?|null|true|false|\s*)$/i;

/** The fault in a declaration that keeps a check from being run at all. */
export function obstacleTo({ views, asWritten }: CasesTest, bed: Testbed): SignatureFault | undefined {
  const { faults, classes } = bed.program.match;
  return faults.find(({ className, key, uncallable, neededBy }) => {
    const concerns = (called: MethodKey | undefined): boolean =>
      key ? called === key : parseKey(called ?? "").className === className;
    const isTester = (called: MethodKey | undefined): boolean => parseKey(called ?? "").className === neededBy;
    if (asWritten)
      return (
        uncallable &&
        ((!key && className === bed.spec.className) ||
          views.some((view) => callsAt(view.steps, view, bed).some((called) => concerns(called) || isTester(called))))
      );
    return (key ? isLacking(key, bed) : !classes.has(className)) && views.every(({ subject }) => concerns(subject));
  });
}

/** A case that looks at one method through another, missing one says nothing about the first. */
export function isBlind(view: View, bed: Testbed): boolean {
  // A sequence can go without the missing method's steps, if the reference is there to say what is right then.
  if (bed.reference && bed.spec.caseSets[view.set]?.mixedFrom !== undefined) return false;
  return !view.anyOf && callsAt(view.compared, view, bed).some((key) => key !== view.subject && isLacking(key, bed));
}

/**
 * The methods by which a view reads the state that its subject leaves behind, or the object that it returns. A static
 * method with arguments is none, since its stand-in works from what the subject really gave it.
 */
export function observersOf(view: View, bed: Testbed): MethodKey[] {
  const { spec } = bed;
  const { planned } = casesAt(bed, view.set);
  const called = callsAt(view.compared, view, bed);
  const later = called.slice(called.indexOf(view.subject) + 1).filter((key) => key !== view.subject);
  const getters = spec.methods.filter(
    ({ key, modifiers, takes, returns }) =>
      later.includes(key) &&
      (isLacking(key, bed) ||
        (returns !== "void" && !isConstructor(key) && !(modifiers.includes("static") && takes[0]))),
  );
  const { values } = parseObservation(planned.expected.find(Boolean));
  const returned = findValue(
    view.compared.map((step) => values[step] ?? null),
    (part) => hasTag(part, "object"),
  );
  const shown = hasTag(returned, "object")
    ? methodsOf(returned.object, spec).filter(({ name, takes }) => name in returned.shows && takes.length === 0)
    : [];
  const missing = called.filter((key) => key !== view.subject && isLacking(key, bed)) as MethodKey[];
  return [...new Set([...[...getters, ...shown].map(({ key }) => key), ...missing])];
}

/** A method with nothing in it is a stub, unless there is nothing in the reference's either. */
export function isStub(key: MethodKey, { program, plan }: Pick<Testbed, "program" | "plan">): boolean {
  return isBare(key, program) && !plan.bareMethods?.includes(key);
}

/** Whether a method uses no variable and calls nothing. A constructor without parameters may leave all to its fields. */
export function isBare(key: MethodKey, { match }: Program): boolean {
  const { body, codeLines, parameters = [] } = match.found.get(key)?.method ?? {};
  if (!codeLines || (isConstructor(key) && parameters.length === 0)) return false;
  const literals = [...findAll(body, "text"), ...findAll(body, "number")];
  return (
    findAll(body, "call").length + findAll(body, "name").length === 0 &&
    literals.every(([, text]) => PLACEHOLDER.test(text))
  );
}

export function isLacking(key: MethodKey | undefined, { spec, program }: Testbed): boolean {
  return spec.methods.some((method) => method.key === key && !program.match.found.has(key));
}

function callsAt(steps: number[], { set }: View, { spec }: Testbed): (MethodKey | undefined)[] {
  return steps.map((at) => calledIn(spec.caseSets[set]?.steps[at]));
}
