import type { Notation } from "../../model/notation.ts";
import { parseKey, type Signature } from "../../model/signature.ts";
import type { RequiredClass } from "../../model/spec.ts";
import type { ClassOutline } from "../../syntax/outline.ts";
import type { Found, Match, SignatureFault } from "./match.ts";
import { hasTypes, mayReturnAs, sameTypes } from "./methods.ts";

/** What is wrong with the declaration of a class, if anything. */
export function faultInClass(
  required: RequiredClass,
  type: ClassOutline | undefined,
  match: Match,
  isTyped: boolean,
): SignatureFault[] {
  const { name } = required;
  const { file, line } = type ?? match.home;
  const fault = (message: string, uncallable = false): SignatureFault[] => [
    { className: name, message, uncallable, file, line },
  ];
  if (!type) return fault(`The ${required.interface ? "interface" : "class"} ${name} is missing.`, true);
  if (type.name && type.name !== name && !required.anyName)
    return fault(`The class is named ${type.name}; it must be ${name}.`, true);

  const ancestors = new Set([type.parent, ...(type.interfaces ?? [])]);
  for (const ancestor of ancestors) {
    const parent = [...match.classes].find(([wanted, own]) => ancestor === wanted || ancestor === own.name);
    for (const further of parent ? [parent[0], parent[1].parent, ...(parent[1].interfaces ?? [])] : [])
      ancestors.add(further);
  }
  // A language without types has its own base classes, and no interfaces.
  const canTell = (parent: string): boolean => isTyped || match.classes.has(parent);
  if (required.extends && canTell(required.extends) && !ancestors.has(required.extends))
    return fault(`${name} must extend ${required.extends}.`);
  if (!isTyped) return [];
  if (required.interface && type.kind !== "interface") return fault(`${name} must be an interface.`);
  if (required.abstract && !type.modifiers.includes("abstract")) return fault(`${name} must be an abstract class.`);
  const lacking = required.implements?.find((other) => !ancestors.has(other));
  return lacking ? fault(`${name} must implement ${lacking}.`) : [];
}

/** What is wrong with the declaration of a method, if anything. `family` begins with the class that should have it. */
export function faultInMethod(
  found: Found | undefined,
  signature: Signature,
  family: ClassOutline[],
  notation: Notation,
): SignatureFault[] {
  const { key, name } = signature;
  const { className } = parseKey(key);
  const home = family[0] as ClassOutline;
  const wanted = notation.signature(signature, home.name);
  if (!found) {
    const isOverloaded = key.includes("#");
    const namesake = name === "new" || isOverloaded ? undefined : home.methods.find((method) => method.name === name);
    const message = namesake
      ? `${notation.method(name)} has the wrong parameters; it must be ${wanted}.`
      : `${wanted} is missing.`;
    return [{ className, key, message, uncallable: true, file: home.file, line: (namesake ?? home).line }];
  }
  const { owner, method } = found;
  const at = { className, key, file: owner.file, line: method.line };
  // A language without classes leaves the student free to spread functions over modules.
  if (!family.includes(owner) && hasTypes(method))
    return [{ ...at, message: `${name} is in the class ${owner.name}; it must be in ${home.name}.`, uncallable: true }];
  // All that an interface declares is public, whether or not that is written.
  const compared = owner.kind === "interface" ? ["static"] : ["public", "static"];
  if (owner.kind === "class" && signature.modifiers.includes("abstract")) compared.push("abstract");
  // A signature with no word for its access leaves a method free to be public, since that serves every caller.
  const isOpen = !signature.modifiers.some((word) => ["public", "protected", "private"].includes(word));
  const sameModifiers = compared.every(
    (word) => (word === "public" && isOpen) || method.modifiers.includes(word) === signature.modifiers.includes(word),
  );
  const sameReturn = name === "new" || mayReturnAs(method.returns ?? signature.returns, signature.returns);
  if (method.name === name && sameModifiers && sameReturn && sameTypes(method, signature)) return [];
  const message = `${notation.signature(method, home.name)} must be ${wanted}.`;
  return [{ ...at, message, uncallable: method.name !== name || method.modifiers.includes("private") }];
}
