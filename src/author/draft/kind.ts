import { join } from "node:path";
import { listed } from "../../model/notation.ts";
import { drawCount } from "../../model/protocol.ts";
import { programOf } from "../../model/signature.ts";
import { cluesTo } from "./clues.ts";
import type { Declarations, DeclaredClass, DeclaredMember } from "./declarations.ts";
import type { Ask, Tryout } from "./tryout.ts";

/** What students must write: a whole program, methods and classes, or a program together with its methods. */
export type Kind = "program" | "methods" | "both";

/** Keeps of the declarations what students must write. Where only the handout could say, it asks. */
export async function demandedOf(
  found: Declarations,
  tryout: Tryout,
  ask: Ask,
  chosen: Kind | undefined,
): Promise<Declarations> {
  const kind = chosen ?? (await kindOf(found, tryout, ask));
  const leftOut = [...found.leftOut];
  const isMain = ({ name }: DeclaredMember): boolean => name === "main";
  const helpers = kind === "program" ? [] : await helperClassesOf(found, ask);
  const classes: DeclaredClass[] = [];
  for (const type of found.classes.filter((one) => !helpers.includes(one))) {
    const optional = kind === "methods" ? type.methods.filter((method) => isHelper(method, found)) : [];
    const names = listed(optional.map(({ name }) => name));
    const dropped = optional.length > 0 && !(await ask(`Must students write ${names}?`)) ? optional : [];
    if (dropped.length > 0) leftOut.push(`Students need not write ${names}, which only your own code calls.`);
    // The main of a class that another one uses only tries that class out.
    const keepsMain = kind !== "methods" && !type.isUsed;
    const methods = type.methods.filter((method) =>
      isMain(method) ? keepsMain : kind !== "program" && !dropped.includes(method),
    );
    if (methods.length > 0 || (kind !== "program" && !type.methods.some(isMain))) classes.push({ ...type, methods });
  }

  // A program's other classes are the students' own work, unless they only hold data.
  const unlisted = found.classes.filter((type) => kind === "program" && type.isUsed && holdsOnlyData(type));
  const hasOwnFile = ({ file }: DeclaredClass): boolean => !classes.some((type) => type.file === file);
  const given = [...new Set([...helpers, ...unlisted].filter(hasOwnFile).map(({ file }) => file))];
  for (const { name } of helpers.filter((type) => !hasOwnFile(type)))
    leftOut.push(`The class ${name} is taken for a helper, so students need not write it.`);
  const { root, setting } = found.material;
  const allGiven = [...(setting.given ?? []), ...given.map((file) => join(root, file))];
  const [first] = classes;
  const isNameFree =
    classes.length === 1 && first?.methods.every((one) => isMain(one) || one.modifiers.includes("static"));
  const isNamed = !isNameFree || (found.isTyped && (await ask(`Must the class be named ${first?.name}?`)));
  const files = found.files.filter((file) => !given.includes(file));
  return {
    ...found,
    ...{ kind, classes, leftOut, isNamed },
    // Where the class may have any name, the spec knows it by the first file of the reference.
    files: files.toSorted((a, b) => Number(b === first?.file) - Number(a === first?.file)),
    material: { ...found.material, setting: { ...setting, given: allGiven.length > 0 ? allGiven : undefined } },
  };
}

async function kindOf({ classes, material }: Declarations, tryout: Tryout, ask: Ask): Promise<Kind> {
  const starts = classes.filter((type) => !type.isUsed && type.methods.some(({ name }) => name === "main"));
  const methods = classes.flatMap((type) => type.methods).filter(({ name }) => name !== "main");
  if (starts.length === 0) return "methods";
  if (methods.length === 0) return "program";
  const hasCalls = methods.some(({ name }) => material.handout.of(name).length > 0);
  if (hasCalls) return material.runs.length > 0 ? "both" : "methods";

  let takesInput = material.runs.length > 0;
  let draws = false;
  for (const { name } of starts) {
    const { ending, seen } = await tryout.runOne({ program: name });
    takesInput ||= ending === "asks" || cluesTo(programOf(name), tryout.reference.program).usesCommandLine;
    draws ||= drawCount(seen) > 0;
  }
  const onlyPrint = methods.every(
    ({ parameters, returns }) => returns === "void" && (draws || parameters.length === 0),
  );
  const isProgram = takesInput || onlyPrint;
  const question = isProgram
    ? `Must students write ${listed([...new Set(methods.map(({ name }) => name))].filter((name) => name !== "new"))} too, and not only a program that behaves like yours?`
    : "Is what your main prints part of the assignment? If not, it is taken for a try-out block.";
  return (await ask(question)) ? "both" : isProgram ? "program" : "methods";
}

/** The classes that another one uses inside, and that neither a signature nor an example names. */
async function helperClassesOf({ classes, material }: Declarations, ask: Ask): Promise<DeclaredClass[]> {
  const helpers: DeclaredClass[] = [];
  for (const type of classes.filter(({ isUsed, isMentioned }) => isUsed && !isMentioned)) {
    const statics = type.methods.filter(({ modifiers }) => modifiers.includes("static"));
    const isShown = [type, ...statics].some(({ name }) => material.examples.of(name).length > 0);
    if (!isShown && !(await ask(`Must students write ${type.name} themselves?`))) helpers.push(type);
  }
  return helpers.length < classes.length ? helpers : [];
}

/** In Java, `public` says that a method is wanted, unless the handout's own calls say otherwise. */
function isHelper({ name, modifiers, isCalled, parameters, returns }: DeclaredMember, found: Declarations): boolean {
  const { handout, examples } = found.material;
  const hasEvidence = found.classes.some(({ methods }) => methods.some((method) => handout.of(method.name).length > 0));
  const onlyTriesOut = parameters.length === 0 && returns === "void" && /^(test|demo)/i.test(name);
  if (onlyTriesOut && handout.of(name).length === 0) return true;
  const isOpen = hasEvidence || (!found.isTyped && modifiers.includes("static"));
  return isOpen && isCalled && examples.of(name).length === 0 && !/^(new|main|toString|equals|__.*__)$/.test(name);
}

function holdsOnlyData({ methods, isAbstract }: DeclaredClass): boolean {
  return !isAbstract && methods.every(({ name }) => name === "new");
}
