import { SPEC_NOTATION } from "../../model/notation.ts";
import type { SourceText } from "../../model/result.ts";
import { runnerSettings, type Spec } from "../../model/spec.ts";
import type { CompileError } from "../compile-errors.ts";
import { isGiven } from "../given.ts";
import type { Program } from "../language.ts";
import { findClasses } from "../match/classes.ts";
import { linksFor } from "../match/links.ts";
import { matchSpec, type SignatureFault } from "../match/match.ts";
import { type ClassFile, TAG } from "./class-file.ts";
import type { Compiled, JavaClass } from "./compilers.ts";
import { classFilesOf, confine, encoded, internal, type Role, rolesIn } from "./confine.ts";
import { declare } from "./declare.ts";
import type { GivenFitter } from "./fit-given.ts";
import type { OwnClasses } from "./guard.ts";
import { addResetHook, addStandInHook } from "./hooks.ts";
import { linkLibraryCalls, ownersOfSteps } from "./jars/library-calls.ts";
import { libraryClassesFor } from "./jars/used-classes.ts";
import { frameworksIn } from "./junit/frameworks.ts";
import { linkTests } from "./junit/link-tests.ts";
import { wayPastGuard } from "./junit/student-tests.ts";
import { type Jvm, librariesOf } from "./jvm.ts";
import { plainProgram } from "./plain.ts";
import { usesScannerPlainly } from "./redirects.ts";
import { hasOwnStreams, keepsState, makesTemporaryFiles, testsShareState } from "./state.ts";

/** Finds the spec's methods in the compiled classes, and rewrites those for the runner. */
export async function link(
  { classes, bytecode: compiled }: Compiled,
  { name: homeName, file: homeFile }: JavaClass,
  spec: Spec,
  sources: SourceText[],
  { errors, fitter, jvm }: { errors: CompileError[]; fitter?: GivenFitter; jvm: Jvm },
): Promise<Program> {
  const owners = await ownersOfSteps(spec);
  const library = await libraryClassesFor(compiled, [...owners.values()], librariesOf(spec));
  const bytecode = { ...library, ...compiled };
  const own = classFilesOf(bytecode);
  const home = classes.find(({ name, file }) => name === homeName && file === homeFile) as JavaClass;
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
  const roleOf = rolesIn(classes, library, spec);
  const isCalled = ({ name }: JavaClass): boolean => spec.givenCalls.some((key) => key.startsWith(`${name}.`));
  const links = linksFor(
    match,
    given.filter((type) => roleOf(internal(type.runtimeName)) === "program" || isCalled(type)),
    spec,
  );
  const reached = (...roles: Role[]): ClassFile[] =>
    [...own].flatMap(([name, file]) => (used.has(name) && roles.includes(roleOf(name)) ? [file] : []));
  const [program, tests] = [reached("program", "library"), reached("test", "student's test")];
  const state = { keepsState: keepsState(program), hasOwnStreams: hasOwnStreams(program) };
  const sharesState = state.keepsState || testsShareState(tests);
  const refused = reached("student's test")
    .map((file) => wayPastGuard(file, (name) => own.has(name) && roleOf(name) !== "library"))
    .find(Boolean);

  // What a step, a test or a library hands over is a real Scanner, which the program must be able to take.
  const takesScanner = Object.values(links.bindings).some(({ types }) => types.includes("Scanner"));
  confine(own, roleOf, !takesScanner && !spec.unitTests && !spec.libraries && usesScannerPlainly(own));
  Object.values(links.bindings).forEach((binding, number) => {
    const file = own.get(internal(binding.owner));
    if (file && binding.name !== "new" && !binding.isProgram) addStandInHook(file, binding, number);
  });
  linkLibraryCalls(links, owners, spec);
  const loading = { jars: jvm.jarsOf(spec), libraryClasses: Object.keys(library) };
  const { unitTests } = spec;
  const frameworks = frameworksIn(librariesOf(spec));
  const cuts = fitter?.cuts ?? [];
  const junit = unitTests && {
    tests: linkTests(unitTests, classes, cuts, links, refused),
    classes: encoded(own),
    resources: Object.fromEntries(unitTests.resources?.map(({ path, base64 }) => [path, base64]) ?? []),
    frameworks,
    bridges: await jvm.bridgesFor(frameworks, loading.jars),
    sharesState,
    hasLostMembers: cuts.some(({ isRemoved }) => isRemoved),
  };
  const needsReload = [...own.values()].map(addResetHook).includes(false);

  return {
    ...links,
    sources: sources.filter(({ path }) => written.some(({ file }) => file === path)),
    classes: written,
    match,
    errors,
    keepsState: state.keepsState,
    notation: SPEC_NOTATION,
    declare,
    code: {
      ...loading,
      classes: encoded(own),
      hasOwnStreams: state.hasOwnStreams,
      makesTemporaryFiles: makesTemporaryFiles(program),
      needsReload,
      junit,
      startsThreads: [...used].some((name) => /Thread|concurrent|Timer/.test(name)),
    },
    plain: async (main) => {
      const files = classFilesOf(bytecode);
      confine(files, roleOf, false);
      const code = { ...loading, classes: encoded(files) };
      const load = { bindings: { [main]: links.bindings[main] }, code, ...runnerSettings(spec) };
      return plainProgram(load, jvm, spec.limits.memoryMB);
    },
    locate: (frames) =>
      frames.flatMap(([name, line]) => {
        const owner = written.find(({ runtimeName }) => runtimeName === String(name).split("$")[0]);
        return owner ? [{ file: owner.file, line }] : [];
      })[0],
  };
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
