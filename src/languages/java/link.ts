import { SPEC_NOTATION } from "../../model/notation.ts";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import type { CompileError } from "../compile-errors.ts";
import { isGiven } from "../given.ts";
import type { Program } from "../language.ts";
import { findClasses } from "../match/classes.ts";
import { linksFor } from "../match/links.ts";
import { matchSpec } from "../match/match.ts";
import { ClassFile, FLAG, TAG } from "./class-file.ts";
import type { Compiled, JavaClass } from "./compilers.ts";
import { guard, type OwnClasses } from "./guard.ts";
import { addResetHook, addStandInHook } from "./hooks.ts";
import { redirect, usesScannerPlainly } from "./redirects.ts";

/** Finds the spec's methods in the compiled classes, and rewrites those for the runner. */
export function link(
  { classes, bytecode }: Compiled,
  homeName: string,
  spec: Spec,
  sources: SourceText[],
  errors: CompileError[],
): Program {
  // The runner's package is never the student's, whatever the student declares.
  const own: OwnClasses = new Map(
    Object.entries(bytecode)
      .filter(([name]) => !name.startsWith("rollgrade."))
      .map(([name, base64]) => [internal(name), new ClassFile(Buffer.from(base64, "base64"))]),
  );
  const home = classes.find(({ runtimeName }) => runtimeName === homeName) as JavaClass;
  const students = classes.filter(({ file }) => !isGiven(file));
  const roots = [...findClasses(home, students, spec).values(), ...classes.filter(({ file }) => isGiven(file))];
  const used = usedBy(
    roots.map(({ runtimeName }) => internal(runtimeName)),
    own,
  );
  const written = students.filter(({ file, runtimeName }) => file === home.file || used.has(internal(runtimeName)));
  const match = matchSpec(home, written, spec, { isTyped: true });
  const links = linksFor(
    match,
    classes.filter(({ file }) => isGiven(file)),
    spec,
  );
  const keepsState = [...used].some(
    (name) =>
      written.some(({ runtimeName }) => name.split("$")[0] === internal(runtimeName)) &&
      hasChangingState(own.get(name)),
  );

  const addStubs = [...own.values()].map((file) => guard(file, own));
  const scansPlainly = usesScannerPlainly(own);
  for (const file of own.values()) redirect(file, own, scansPlainly);
  for (const add of addStubs) add();
  Object.values(links.bindings).forEach((binding, number) => {
    const file = own.get(internal(binding.owner));
    if (file && binding.name !== "new" && !binding.isProgram) addStandInHook(file, binding, number);
  });
  const needsReload = [...own.values()].map(addResetHook).includes(false);
  const rewritten = [...own].map(([name, file]) => [name.replaceAll("/", "."), file.toBytes().toString("base64")]);

  return {
    ...links,
    sources: sources.filter(({ path }) => written.some(({ file }) => file === path)),
    classes: written,
    match,
    errors,
    keepsState,
    notation: SPEC_NOTATION,
    declare: (method) => method,
    code: {
      classes: Object.fromEntries(rewritten),
      needsReload,
      startsThreads: [...used].some((name) => /Thread|concurrent|Timer/.test(name)),
    },
    locate: (frames) =>
      frames.flatMap(([name, line]) => {
        const owner = written.find(({ runtimeName }) => runtimeName === String(name).split("$")[0]);
        return owner ? [{ file: owner.file, line }] : [];
      })[0],
  };
}

function usedBy(roots: string[], own: OwnClasses): Set<string> {
  const used = new Set(roots);
  for (const name of used) {
    const file = own.get(name);
    for (const index of file?.indexesOf(TAG.class) ?? []) used.add(file?.className(index) ?? "");
  }
  return used;
}

function internal(binaryName: string): string {
  return binaryName.replaceAll(".", "/");
}

/** Readers, writers and generators change only by being used, which cases with input and dice already do. */
function hasChangingState(file: ClassFile | undefined): boolean {
  if (!file || file.flags & (FLAG.synthetic | FLAG.enum)) return false;
  return file.fields.some(({ flags, descriptor }) => {
    const type = file.text(descriptor);
    const isConstant = flags & FLAG.final && /^(.|Ljava\/lang\/String;)$/.test(type);
    return (
      flags & FLAG.static && !isConstant && !/(Scanner|Reader|Writer|PrintStream|Console|Random|Pattern);$/.test(type)
    );
  });
}
