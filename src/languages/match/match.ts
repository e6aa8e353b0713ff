import { type Notation, SPEC_NOTATION } from "../../model/notation.ts";
import type { Location } from "../../model/result.ts";
import { parseKey } from "../../model/signature.ts";
import type { RequiredClass, Spec } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { ClassOutline, MethodOutline } from "../../syntax/outline.ts";
import { findClasses, lineage } from "./classes.ts";
import { faultInClass, faultInMethod } from "./faults.ts";
import { findMethod, methodWithoutCode, startsProgram } from "./methods.ts";

/** Which of the student's classes and methods stands for each of the spec's, however it was declared. */
export interface Match {
  /** The student's class for the first of the spec's classes that was found. */
  home: ClassOutline;
  /** The student's classes, by the names that the spec gives them. */
  classes: Map<string, ClassOutline>;
  found: Map<MethodKey, Found>;
  faults: SignatureFault[];
}

export interface Found {
  owner: ClassOutline;
  method: MethodOutline;
  order: number[];
}

export interface SignatureFault extends Location {
  /** The spec's class that it is about. */
  className: string;
  /** Absent when the fault is in the class's own declaration. */
  key?: MethodKey;
  message: string;
  /** A tester written to the spec could not even call it. */
  uncallable: boolean;
  /** A class that uses it, the student's or a given one. That class's first check pays if the fault has no check of its own. */
  neededBy?: string;
}

export interface MatchOptions {
  /** The language declares types. One that does not has no interfaces or abstract methods to find either. */
  isTyped: boolean;
  notation?: Notation;
  /** The toolchain starts a `main` that is not public, not static, or without parameters. */
  hasInstanceMain?: boolean;
}

export function matchSpec(home: ClassOutline, classes: ClassOutline[], spec: Spec, options: MatchOptions): Match {
  const { isTyped, notation = SPEC_NOTATION, hasInstanceMain = false } = options;
  const match: Match = { home, classes: findClasses(home, classes, spec), found: new Map(), faults: [] };
  for (const required of spec.classes) {
    const type = match.classes.get(required.name);
    const isImplied = (modifiers: string[]): boolean =>
      !isTyped && (Boolean(required.interface) || modifiers.includes("abstract"));
    if (!isImplied([])) match.faults.push(...faultInClass(required, type, match, isTyped));
    const family = type ? lineage(type, classes) : [];
    // A method may stand in a helper class, but not in another class that the spec asks for.
    const owners = [
      ...new Set([...family, ...classes.filter((other) => ![...match.classes.values()].includes(other))]),
    ];
    for (const signature of methodsDeclaredBy(required, spec)) {
      const taken = new Set([...match.found.values()].map(({ method }) => method));
      const found = type && findMethod(signature, type, owners, spec, taken);
      if (found) match.found.set(signature.key, found);
      if (!found && isImplied(signature.modifiers))
        match.found.set(signature.key, implied(signature.name, type ?? home, signature.parameters));
      else if (type && !(found && family.includes(found.owner) && startsProgram(found.method, hasInstanceMain)))
        match.faults.push(...faultInMethod(found, signature, family, notation));
    }
  }
  return match;
}

function methodsDeclaredBy({ name }: RequiredClass, spec: Spec): Spec["methods"] {
  return spec.methods.filter(({ key }) => parseKey(key).className === name);
}

/** A method without code, which is called by its name on whichever object has it. */
function implied(name: string, owner: ClassOutline, parameters: { name: string }[]): Found {
  const method = { ...methodWithoutCode(name, owner), parameters: parameters.map(({ name }) => ({ name })) };
  return { owner: { ...owner, runtimeName: "" }, method, order: parameters.map((_, at) => at) };
}
