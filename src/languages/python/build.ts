import { withCell } from "../../model/notebook.ts";
import type { SourceText } from "../../model/result.ts";
import { isProgram, parseKey } from "../../model/signature.ts";
import type { Spec } from "../../model/spec.ts";
import { EVERY_TEST } from "../../model/unit-tests.ts";
import type { CompileError } from "../compile-errors.ts";
import { givenFiles, givenPath, isGiven, leftOut, sameStem, stemOf } from "../given.ts";
import type { Build } from "../language.ts";
import { doubtAbout, findClasses, findHome } from "../match/classes.ts";
import { linksFor } from "../match/links.ts";
import { matchSpec } from "../match/match.ts";
import { canStartProgram } from "../match/methods.ts";
import { codeFor } from "./code.ts";
import { compile, type Module, type Tools } from "./compiler.ts";
import { declare } from "./declare.ts";
import { files as pythonFiles } from "./files.ts";
import { Imports } from "./imports.ts";
import { notationFor } from "./names.ts";
import { outline, type PythonClass, respellCalls, scriptMain } from "./outline.ts";
import { plainProgram } from "./plain.ts";
import { installedAmong, packagesOf, settingFor } from "./setting.ts";
import { testedModules, testsCode } from "./tests.ts";

export async function buildPython(tools: Tools, sources: SourceText[], spec: Spec): Promise<Build> {
  const given = givenFiles(spec, pythonFiles);
  const own = sources.filter(({ path }) => !given.some((file) => sameStem(stemOf(file.path), stemOf(path))));
  // Test files are loaded by their framework. Those of a student are compiled as well, for their errors.
  const isOthersTests = spec.unitTests?.tests.every(({ name }) => name !== EVERY_TEST);
  const files = [...given.filter(({ path }) => !(isOthersTests && isTestFile(path, spec))), ...own];
  const compiled = await compile(tools, files, spec);
  const { errors } = compiled;
  const modules = compiled.modules.filter(({ path }) => !isTestFile(path, spec));
  const imports = new Imports(files, modules);
  const tested = testedModules(spec, own);
  const testedFiles = [...tested.values()].filter((path) => !path.endsWith("/"));
  const setting = settingFor(packagesOf(spec), modules, tools.installation.interpreter);
  const classNames = spec.classes.length > 1 ? spec.classes.map(({ name }) => name) : [];
  errors.push(...modules.flatMap(({ path }) => imports.missingIn(path, classNames)));
  const failed = (reasons: CompileError[]): Build => ({
    sources: own,
    notices: [],
    doubts: [],
    outcome: { errors: reasons },
  });

  // One broken class of several costs only its own items, and those of the files that import it.
  const isSound = (path: string): boolean => !errors.some(({ file }) => imports.reachedFrom(path).has(file));
  const written = modules.filter(({ path }) => !isGiven(path) && (spec.classes.length === 1 || isSound(path)));
  const candidates = written.flatMap((module) => classesOf(module, written, imports, spec));
  const isTested = ({ file }: PythonClass): boolean => spec.classes.length === 1 && testedFiles.includes(file);
  const home = findHome(candidates.some(isTested) ? candidates.filter(isTested) : candidates, spec);
  const isNamed = (path = ""): boolean => sameStem(stemOf(path), spec.className) || testedFiles.includes(path);
  const ownErrors = errors.filter(({ file }) => !isGiven(file));
  const isHomeBroken = spec.classes.length === 1 && ownErrors.some(({ file }) => isNamed(file)) && !isNamed(home?.file);
  if (!home || isHomeBroken) return failed(ownErrors);

  const entries = [...findClasses(home, candidates, spec)].map(([name, { file }]) =>
    entryFor(name, file, candidates, imports, spec),
  );
  // Of several tested files, one that is broken costs only the tests that use it.
  const roots = [home.file, ...entries, ...testedFiles.filter(isSound)];
  const used = new Set(roots.flatMap((entry) => [...imports.reachedFrom(entry)]));
  const broken = errors.filter(({ file }) => used.has(file));
  if (broken.length > 0) return failed(broken);

  const classes = candidates.filter(({ file }) => used.has(file));
  respellCalls(classes);
  const givenClasses = modules.filter(({ path }) => isGiven(path)).flatMap((module) => outline(module, spec));
  const methods = [...givenClasses, ...classes].flatMap((type) => type.methods);
  const ownNames = new Map(methods.map(({ name, runtimeName }) => [name, runtimeName]));
  const notation = notationFor(
    ownNames,
    new Set(spec.methods.flatMap(({ name, isProperty }) => (isProperty ? name : []))),
  );
  const match = matchSpec(home, classes, spec, { isTyped: false, notation });
  const links = linksFor(match, givenClasses, spec);
  // A method of an interface is called by name on whichever object has it.
  for (const binding of Object.values(links.bindings)) if (!binding.owner) binding.name = notation.method(binding.name);

  const graded = own.filter(({ path }) => used.has(path));
  const loaded = modules.filter(({ path }) => used.has(path) || isGiven(path));
  const spare = candidates.filter(({ file }) => !used.has(file));
  const code = {
    ...codeFor(loaded, [...classes, ...givenClasses], links, imports, setting),
    tests: testsCode(spec, tested, home.file, loaded),
  };
  const fileOf = (key: string): string => links.bindings[key]?.owner.replace(/#[^#]*$/, "") ?? "";
  return {
    sources: graded,
    notices: leftOut(sources, graded, given),
    doubts: doubtAbout(home, spare, spec),
    outcome: {
      ...links,
      ...{ classes, match, notation, declare },
      errors,
      code,
      plain: async (main) => {
        const script = code.scripts[main] ?? fileOf(main);
        return plainProgram({ script, modules: loaded, imports, setting }, spec, tools.installation);
      },
      unstarted: Object.keys(links.bindings).filter(
        (key) => isProgram(key) && !code.scripts[key] && !isGiven(fileOf(key)),
      ),
      sources: graded,
      hasTuples: true,
      packages: installedAmong(loaded, imports, tools.installation.interpreter),
      keepsState: written.some(({ path, keepsState }) => used.has(path) && keepsState),
      locate: (frames) => {
        const [file, line] = frames.find(([path]) => graded.some((source) => source.path === path)) ?? [];
        return line === undefined ? undefined : withCell({ file: String(file), line }, graded);
      },
    },
  };
}

/** A file that defines no `main` is a script, unless it is only a helper of another, with a leftover test call. */
function classesOf(module: Module, all: Module[], imports: Imports, spec: Spec): PythonClass[] {
  const classes = outline(module, spec);
  const hasMain = classes.some(({ methods }) => methods.some(canStartProgram));
  const isImported = (): boolean =>
    all.some(({ path }) => path !== module.path && imports.reachedFrom(path).has(module.path));
  const wantsProgram = spec.methods.some(({ key }) => isProgram(key));
  if (wantsProgram && !hasMain && module.program && (module.program.readsInput || !isImported()))
    classes[0]?.methods.push(scriptMain(module));
  // Tests may be about the variables of a script, or about what it prints.
  const standsAlone = ({ fields }: PythonClass): boolean =>
    classes.length === 1 && (fields.length > 0 || (spec.unitTests !== undefined && module.program !== null));
  return classes.filter((type) => type.name !== "" || type.methods.length > 0 || standsAlone(type));
}

function isTestFile(path: string, { unitTests }: Spec): boolean {
  return unitTests?.files.some((name) => givenPath(name) === path) ?? false;
}

/** The file that holds a class's methods may be one that the file with its `main` imports. */
function entryFor(className: string, file: string, candidates: PythonClass[], imports: Imports, spec: Spec): string {
  if (!spec.methods.some(({ key }) => isProgram(key) && parseKey(key).className === className)) return file;
  const holders = candidates.filter(({ methods }) => methods.some(canStartProgram)).map((type) => type.file);
  if (holders.some((holder) => imports.reachedFrom(file).has(holder))) return file;
  return holders.find((holder) => imports.reachedFrom(holder).has(file)) ?? file;
}
