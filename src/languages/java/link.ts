import { SPEC_NOTATION } from "../../model/notation.ts";
import type { SourceText } from "../../model/result.ts";
import { runnerSettings, type Spec } from "../../model/spec.ts";
import type { CompileError } from "../compile-errors.ts";
import { givenPath, isGiven } from "../given.ts";
import type { Program } from "../language.ts";
import { findClasses } from "../match/classes.ts";
import { linksFor } from "../match/links.ts";
import { matchSpec, type SignatureFault } from "../match/match.ts";
import { ClassFile, TAG } from "./class-file.ts";
import type { Compiled, JavaClass } from "./compilers.ts";
import { declare } from "./declare.ts";
import type { GivenFitter } from "./fit-given.ts";
import { guard, type OwnClasses } from "./guard.ts";
import { addResetHook, addStandInHook } from "./hooks.ts";
import { linkTests } from "./junit/link-tests.ts";
import type { TestKit } from "./junit/test-kit.ts";
import type { Jvm } from "./jvm.ts";
import { plainProgram } from "./plain.ts";
import { redirect, usesScannerPlainly } from "./redirects.ts";
import { hasOwnStreams, keepsState } from "./state.ts";

/** Finds the spec's methods in the compiled classes, and rewrites those for the runner. */
export function link(
  { classes, bytecode }: Compiled,
  homeName: string,
  spec: Spec,
  sources: SourceText[],
  { errors, fitter, kit, jvm }: { errors: CompileError[]; fitter?: GivenFitter; kit?: TestKit; jvm: Jvm },
): Program {
  const own = classFilesOf(bytecode);
  const home = classes.find(({ runtimeName }) => runtimeName === homeName) as JavaClass;
  const students = classes.filter(({ file }) => !isGiven(file));
  const given = classes.filter(({ file }) => isGiven(file));
  const roots = [...findClasses(home, students, spec).values(), ...given];
  const used = usedBy(
    roots.map(({ runtimeName }) => internal(runtimeName)),
    own,
  );
  const written = students.filter(({ file, runtimeName }) => file === home.file || used.has(internal(runtimeName)));
  const match = matchSpec(home, written, spec, { isTyped: true, hasInstanceMain: jvm.release >= 25 });
  match.faults = withMisspellings(match.faults, fitter?.faults ?? [], spec);
  const links = linksFor(match, given, spec);
  const reached = [...used].flatMap((name) => own.get(name) ?? []);
  const [stateful, ownStreams] = [keepsState(reached), hasOwnStreams(reached)];

  // The instructor's tests may use JUnit and reflection, so a student's code may no more call them than it may those.
  const testFiles = spec.unitTests?.files.map(givenPath) ?? [];
  const trusted = classes.filter(({ file }) => testFiles.includes(file)).map((type) => internal(type.runtimeName));
  const isGuarded = (name: string): boolean =>
    !trusted.includes(name.split("$")[0] ?? "") || isDeclaredElsewhere(name, classes, testFiles);
  confine(own, isGuarded, usesScannerPlainly(own));
  Object.values(links.bindings).forEach((binding, number) => {
    const file = own.get(internal(binding.owner));
    if (file && binding.name !== "new" && !binding.isProgram) addStandInHook(file, binding, number);
  });
  const { unitTests } = spec;
  const junit = unitTests && {
    tests: linkTests(unitTests, classes, fitter?.cuts ?? [], links),
    jars: unitTests.libraries.map(({ base64 }) => base64),
    bridges: kit?.bridges,
  };
  const needsReload = [...own.values()].map(addResetHook).includes(false);

  return {
    ...links,
    sources: sources.filter(({ path }) => written.some(({ file }) => file === path)),
    classes: written,
    match,
    errors,
    keepsState: stateful,
    notation: SPEC_NOTATION,
    declare,
    code: {
      classes: encoded(own),
      hasOwnStreams: ownStreams,
      needsReload,
      junit,
      startsThreads: [...used].some((name) => /Thread|concurrent|Timer/.test(name)),
    },
    plain: async (main) => {
      const files = classFilesOf(bytecode);
      confine(files, isGuarded, false);
      const load = {
        bindings: { [main]: links.bindings[main] },
        code: { classes: encoded(files) },
        ...runnerSettings(spec),
      };
      return plainProgram(load, jvm, spec.limits.memoryMB);
    },
    locate: (frames) =>
      frames.flatMap(([name, line]) => {
        const owner = written.find(({ runtimeName }) => runtimeName === String(name).split("$")[0]);
        return owner ? [{ file: owner.file, line }] : [];
      })[0],
  };
}

/** A student may name a class as if it were nested in a test, as in `class ListTest$1`. */
function isDeclaredElsewhere(name: string, classes: JavaClass[], testFiles: string[]): boolean {
  return classes.some(
    ({ file, runtimeName }) => !testFiles.includes(file) && `${name}$`.startsWith(`${internal(runtimeName)}$`),
  );
}

/** A name that the spec leaves to the student is no fault, though a tester had to take it on. */
function withMisspellings(faults: SignatureFault[], misspelt: SignatureFault[], { classes }: Spec): SignatureFault[] {
  const isFree = ({ className, key }: SignatureFault): boolean =>
    !key && classes.some(({ name, anyName }) => anyName && name === className);
  const isOther = ({ className, key }: SignatureFault): boolean =>
    !misspelt.some((fault) => fault.className === className && fault.key === key);
  return [...misspelt.filter((fault) => !isFree(fault)), ...faults.filter(isOther)];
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

/** The runner's package is never the student's, whatever the student declares. */
function classFilesOf(bytecode: Compiled["bytecode"]): OwnClasses {
  return new Map(
    Object.entries(bytecode)
      .filter(([name]) => !name.startsWith("rollgrade."))
      .map(([name, base64]) => [internal(name), new ClassFile(Buffer.from(base64, "base64"))]),
  );
}

/** Puts the guard on the classes that need it, and sends the draws, exits and file names of all of them to the runner. */
function confine(own: OwnClasses, isGuarded: (name: string) => boolean, scansPlainly: boolean): void {
  const guarded: OwnClasses = new Map([...own].filter(([name]) => isGuarded(name)));
  const addStubs = [...guarded.values()].map((file) => guard(file, guarded));
  for (const file of own.values()) redirect(file, own, scansPlainly);
  for (const add of addStubs) add();
}

function encoded(own: OwnClasses): Compiled["bytecode"] {
  return Object.fromEntries(
    [...own].map(([name, file]) => [name.replaceAll("/", "."), file.toBytes().toString("base64")]),
  );
}
