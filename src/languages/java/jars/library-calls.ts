import { range } from "../../../model/domains.ts";
import { parseKey } from "../../../model/signature.ts";
import type { Spec } from "../../../model/spec.ts";
import { ANY } from "../../../model/value-type.ts";
import { sameStem, stemOf } from "../../given.ts";
import type { Links } from "../../match/links.ts";
import { classesIn } from "./contents.ts";

/** The classes of the JDK that a step can construct, each with the class that the runner makes for it. */
const JDK_CLASSES = new Map([
  ["Scanner", "java.util.Scanner"],
  ["Random", "rollgrade.runner.SteeredRandom"],
  ["File", "rollgrade.runner.Scratch$File"],
]);

/** The full names of the library classes that steps use, by their simple names. */
export async function ownersOfSteps({ givenCalls, libraries = [] }: Spec): Promise<Map<string, string>> {
  const used = givenCalls.map((key) => parseKey(key).className);
  const inJars = used.length > 0 ? await classesIn(libraries) : [];
  const all = [
    ...JDK_CLASSES,
    ...inJars.toReversed().map((name): [string, string] => [name.replace(/^.*\./, ""), name]),
  ];
  return new Map(all.filter(([name]) => used.includes(name)));
}

/** Binds each call of a step that is to no given class. The runner finds its method when it has the arguments. */
export function linkLibraryCalls({ bindings }: Links, owners: Map<string, string>, { givenCalls, given }: Spec): void {
  for (const key of givenCalls) {
    const { className, name, arity } = parseKey(key);
    if (given.some(({ path }) => sameStem(stemOf(path), className))) continue;
    const shape = { types: [], takes: [], returns: ANY, isStatic: false, isVoid: false, isProgram: false };
    bindings[key] ??= { owner: owners.get(className) ?? "", name, order: range(arity), isLibraryCall: true, ...shape };
  }
}
