import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import { type Build, describeErrors, givenFiles, isGiven, leftOut, type Program, stemOf } from "../language.ts";
import { bindingsFor, doubtAbout, matchSpec, rankClasses } from "../match.ts";
import { arrange } from "./arrange.ts";
import { ClassFile, TAG } from "./class-file.ts";
import type { Compiled, Compilers, JavaClass } from "./compilers.ts";
import { findRefusals, type OwnClasses } from "./guard.ts";
import { addResetHook, addStandInHook } from "./hooks.ts";
import { redirect, usesScannerPlainly } from "./redirects.ts";

export async function buildJava(compilers: Compilers, sources: SourceText[], spec: Spec): Promise<Build> {
  const given = givenFiles(spec, "java");
  const givenNames = new Set(given.map(({ path }) => stemOf(path)));
  let compiled = await compilers.compile(sources);
  const candidates = compiled.classes.filter(({ name }) => !givenNames.has(name));
  const [home] = rankClasses(candidates, spec);
  if (!home) {
    const compileErrors =
      describeErrors(compiled.errors, sources) ||
      `There is no class ${spec.className} in ${sources.map(({ path }) => path).join(", ")}.`;
    return { sources, notices: [], review: [], outcome: { compileErrors } };
  }

  const review = doubtAbout(home, candidates, spec);
  let files = arrange(sources, compiled.classes, home, given);
  if (files.length !== sources.length || given.length > 0) compiled = await compilers.compile(files);
  const firstErrors = compiled.errors.filter(({ file }) => !isGiven(file));

  // A broken tester, or last week's homework in the same folder, is no reason for a zero.
  while (compiled.errors.length > 0) {
    const broken = new Set(compiled.errors.map(({ file }) => file));
    const rest = files.filter(({ path }) => path === home.file || !broken.has(path));
    if (rest.length === files.length) {
      const errors = firstErrors.length > 0 ? firstErrors : compiled.errors;
      const shown = sources.filter(({ path }) => path === home.file || errors.some(({ file }) => file === path));
      return { sources: shown, notices: [], review, outcome: { compileErrors: describeErrors(errors, sources) } };
    }
    files = rest;
    compiled = await compilers.compile(files);
  }

  const program = link(compiled, home.runtimeName, spec);
  const used = sources.filter(({ path }) => program.classes.some(({ file }) => file === path));
  return { sources: used, notices: leftOut(sources, used, given), review, outcome: program };
}

function link({ classes, bytecode }: Compiled, homeName: string, spec: Spec): Program {
  // The runner's package is never the student's, whatever the student declares.
  const own: OwnClasses = new Map(
    Object.entries(bytecode)
      .filter(([name]) => !name.startsWith("rollgrade."))
      .map(([name, base64]) => [internal(name), new ClassFile(Buffer.from(base64, "base64"))]),
  );
  const home = classes.find(({ runtimeName }) => runtimeName === homeName) as JavaClass;
  const used = usedBy(internal(homeName), own);
  const written = classes.filter(
    ({ file, runtimeName }) => !isGiven(file) && (file === home.file || used.has(internal(runtimeName))),
  );
  const match = matchSpec(home, written, spec);
  const bindings = bindingsFor(
    match,
    classes.filter(({ file }) => isGiven(file)),
    spec,
  );

  const refusals = [...own.values()].map((file) => findRefusals(file, own));
  const scansPlainly = usesScannerPlainly(own);
  for (const file of own.values()) redirect(file, own, scansPlainly);
  for (const refuse of refusals) refuse();
  Object.values(bindings).forEach((binding, number) => {
    const file = own.get(internal(binding.owner));
    if (file && binding.name !== "new" && !binding.isProgram) addStandInHook(file, binding, number);
  });
  const needsReload = [...own.values()].map(addResetHook).includes(false);
  const rewritten = [...own].map(([name, file]) => [name.replaceAll("/", "."), file.toBytes().toString("base64")]);

  return {
    classes: written,
    match,
    bindings,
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

function usedBy(start: string, own: OwnClasses): Set<string> {
  const used = new Set([start]);
  for (const name of used) {
    const file = own.get(name);
    for (const index of file?.indexesOf(TAG.class) ?? []) used.add(file?.className(index) ?? "");
  }
  return used;
}

function internal(binaryName: string): string {
  return binaryName.replaceAll(".", "/");
}
