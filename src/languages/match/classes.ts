import type { Doubt } from "../../model/doubt.ts";
import { parseKey } from "../../model/signature.ts";
import type { Spec } from "../../model/spec.ts";
import { nearest } from "../../support/nearest.ts";
import type { ClassOutline } from "../../syntax/outline.ts";
import { stemOf } from "../given.ts";

/** The class that is most likely the submission. Of a spec's several classes, it is the first that the student has by name. */
export function findHome<Class extends ClassOutline>(classes: Class[], spec: Spec): Class | undefined {
  const present = spec.classes.find(({ name }) => classes.some((type) => nameOf(type) === name));
  return rankClasses(classes, spec.classes.length > 1 && present ? present.name : spec.className, spec)[0];
}

/** The student's class for each of the spec's: by its name, by a near spelling of it, or by its methods. */
export function findClasses(home: ClassOutline, classes: ClassOutline[], spec: Spec): Map<string, ClassOutline> {
  if (spec.classes.length === 1) return new Map([[spec.className, home]]);
  const found = new Map<string, ClassOutline>();
  const isRequired = (type: ClassOutline): boolean => spec.classes.some(({ name }) => name === nameOf(type));
  for (const { name } of spec.classes) {
    const named = classes.filter((type) => nameOf(type) === name);
    const spare = classes.filter((type) => !isRequired(type) && ![...found.values()].includes(type));
    const nearName = nearest(name, spare.map(nameOf));
    const wanted = methodNames(name, spec);
    const holdsAll = (type: ClassOutline): boolean =>
      wanted.size > 1 && [...wanted].every((method) => type.methods.some((own) => own.name.toLowerCase() === method));
    const renamed = spare.filter((type) => nameOf(type) === nearName || holdsAll(type));
    const [best] = rankClasses(named.length > 0 ? named : renamed, name, spec);
    if (best) found.set(name, best);
  }
  return found;
}

/** A reason for review if another file could as well be the submission. */
export function doubtAbout(home: ClassOutline, classes: ClassOutline[], spec: Spec): Doubt[] {
  const count = ({ methods }: ClassOutline): number =>
    spec.methods.filter(({ name }) => methods.some((own) => own.name === name)).length;
  const isAlike = (type: ClassOutline): boolean =>
    spec.classes.length === 1 && count(type) >= count(home) * 0.8 && count(type) > (spec.classes[0]?.anyName ? 0 : 1);
  const family = lineage(home, classes);
  const isRival = (type: ClassOutline): boolean =>
    (type.name !== "" && type.name === home.name) || (isAlike(type) && !family.includes(type));
  const files = [
    ...new Set(classes.filter((type) => type.file !== home.file && isRival(type)).map(({ file }) => file)),
  ];
  const message = `Several files could be the submission. ${home.file} was graded, not ${files.join(", ")}.`;
  return files.length === 0
    ? []
    : [{ kind: "several-files", message, files, location: { file: home.file, line: home.line } }];
}

/** A class, then those of the student's that it extends or implements. */
export function lineage(type: ClassOutline, classes: ClassOutline[]): ClassOutline[] {
  const family = new Set([type]);
  for (const member of family) {
    for (const name of [member.parent, ...(member.interfaces ?? [])]) {
      const parent = name && classes.find((other) => other.name === name);
      if (parent) family.add(parent);
    }
  }
  return [...family];
}

function rankClasses<Class extends ClassOutline>(classes: Class[], className: string, spec: Spec): Class[] {
  const required = spec.methods.length > 0 ? methodNames(className, spec) : namesCalledBy(spec.given);
  const likeness = (type: ClassOutline): number[] => {
    const held = new Set(
      lineage(type, classes).flatMap(({ methods }) => methods.map(({ name }) => name.toLowerCase())),
    );
    const count = [...held].filter((name) => required.has(name)).length;
    const named = nameOf(type) === className;
    return [
      Number(named && (count > 0 || spec.methods.length === 0)),
      count,
      Number(type.name === className),
      Number(named),
      Number(stemOf(type.file) === className),
      -type.file.length,
    ];
  };
  return classes
    .map((type) => ({ type, ranks: likeness(type) }))
    .sort((a, b) => b.ranks.map((rank, at) => rank - (a.ranks[at] ?? 0)).find(Boolean) ?? 0)
    .map(({ type }) => type);
}

function methodNames(className: string, { methods }: Spec): Set<string> {
  const own = methods.filter(({ key, name }) => name !== "new" && parseKey(key).className === className);
  return new Set(own.map(({ name }) => name.toLowerCase()));
}

/** A spec that has only tests need list no methods. The methods that its tests call then show which class is meant. */
function namesCalledBy(given: Spec["given"]): Set<string> {
  return new Set(given.flatMap(({ text }) => text.toLowerCase().match(/(?<=\.)\w+(?=\s*\()/g) ?? []));
}

/** Functions that stand in no class go by their file's name. */
function nameOf(type: ClassOutline): string {
  return type.name || (type.fileName ?? stemOf(type.file));
}
