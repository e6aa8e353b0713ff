import { posix } from "node:path";
import { type Notation, SPEC_NOTATION } from "../../model/notation.ts";
import type { SourceText } from "../../model/result.ts";
import { isProgram, programOf } from "../../model/signature.ts";
import { type Spec, signatureOf } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { CompileError } from "../compile-errors.ts";
import { givenFiles, isGiven, leftOut, stemOf } from "../given.ts";
import type { Build } from "../language.ts";
import { doubtAbout, findClasses, findHome } from "../match/classes.ts";
import { linksFor } from "../match/links.ts";
import { matchSpec } from "../match/match.ts";
import { canStartProgram } from "../match/methods.ts";
import { bundle } from "./bundle.ts";
import { declare } from "./declare.ts";
import { files as nodeFiles } from "./files.ts";
import { exportsMain, instrument } from "./instrument.ts";
import { type Module, makeScript, parseModule } from "./module.ts";
import { plainProgram } from "./plain.ts";
import type { NodeCode } from "./runner/submission.ts";
import { mayKeepState } from "./state.ts";

const NOTATION: Notation = {
  ...SPEC_NOTATION,
  signature: ({ name, modifiers, parameters }, className) => {
    const words = className ? modifiers.filter((word) => word !== "public") : [];
    return [...words, `${name === "new" ? "constructor" : name}(${parameters.map((one) => one.name).join(", ")})`].join(
      " ",
    );
  },
  printing: { errorStream: "console.error", withLineBreak: "console.log", withoutLineBreak: "process.stdout.write" },
};

const RUNNER_PATHS = {
  "import.meta": JSON.stringify({ url: "file:///submission.js", filename: "/submission.js", dirname: "." }),
  __filename: '"/submission.js"',
  __dirname: '"."',
};

/** `unbundled` are the errors of an earlier try, whose files are left out as broken ones are. */
export async function buildNode(sources: SourceText[], spec: Spec, unbundled: CompileError[] = []): Promise<Build> {
  const given = givenFiles(spec, nodeFiles);
  const own = sources.filter(({ path }) => !given.some((file) => stemOf(file.path) === stemOf(path)));
  const files = [...given, ...own];
  const parsed = files.map((file) => parseModule(file, spec));
  const modules = parsed.filter((module) => "program" in module);
  const errors = [...parsed.filter((error) => "message" in error), ...unbundled];
  const failed = (reasons: CompileError[]): Build => ({
    sources: own,
    notices: [],
    doubts: [],
    outcome: { errors: reasons },
  });
  const importsOf = (path: string): Set<string> => reachedFrom(path, modules, files);
  const isSound = (path: string): boolean => !errors.some(({ file }) => importsOf(path).has(file));

  // One broken class of several costs only its own items, and those of the files that import it.
  const written = modules.filter(({ path }) => !isGiven(path) && (spec.classes.length === 1 || isSound(path)));
  const candidates = written.flatMap(({ classes }) => classes);
  const home = findHome(candidates, spec);
  const isHomeBroken =
    spec.classes.length === 1 &&
    errors.some(({ file }) => stemOf(file) === spec.className) &&
    stemOf(home?.file ?? "") !== spec.className;
  if (!home || isHomeBroken) return failed(errors);

  const entries = [...findClasses(home, candidates, spec)].map(([name, { file }]) =>
    signatureOf(spec, programOf(name)) ? programFile(file, written, importsOf) : file,
  );
  const used = new Set([home.file, ...entries].flatMap((entry) => [...importsOf(entry)]));
  const broken = errors.filter(({ file }) => used.has(file));
  if (broken.length > 0) return failed(broken);

  const classes = candidates.filter(({ file }) => used.has(file));
  const match = matchSpec(home, classes, spec, { isTyped: false, notation: NOTATION });
  const givenClasses = modules.filter(({ path }) => isGiven(path)).flatMap((module) => module.classes);
  const links = linksFor(match, givenClasses, spec);
  const methods = classes.flatMap((type) => type.methods);
  const instrumented = modules.map((module) => ({ path: module.path, ...instrument(module, links.bindings, methods) }));
  const calledGiven = givenClasses.filter(({ runtimeName }) =>
    spec.givenCalls.some((key) => links.bindings[key]?.owner === runtimeName),
  );
  const ambient = modules
    .map(({ path }) => path)
    .filter((path) => isGiven(path) && isSelfContained(path, modules, files));
  const resolve = (specifier: string, importer: string): string | undefined =>
    resolveImport(specifier, importer, files) ??
    (isGiven(importer) ? match.classes.get(stemOf(specifier))?.file : undefined);
  const starters = instrumented
    .filter(({ startsItself, path }) => startsItself && used.has(path) && !isGiven(path))
    .map(({ path }) => path);
  const programs = starters.length > 1 ? starters.filter((path) => entries.includes(path)) : [];
  const bundled = await bundle({
    files: instrumented,
    entries: [...new Set([...entries, ...calledGiven.map(({ file }) => file)])].filter(
      (path) => !programs.includes(path),
    ),
    programs: programs.map((path) => ({
      path,
      hasMethods: Object.values(links.bindings).some(
        ({ owner, isProgram }) => !isProgram && owner.startsWith(`${path}#`),
      ),
    })),
    ambient,
    resolve,
    define: RUNNER_PATHS,
  });
  if (Array.isArray(bundled)) {
    const canGoOn = spec.classes.length > 1 && bundled.some(({ file }) => used.has(file));
    return canGoOn ? buildNode(sources, spec, [...unbundled, ...bundled]) : failed([...unbundled, ...bundled]);
  }

  // The file that starts a program may be another than the one that holds its `main`.
  const [starter] = starters;
  for (const binding of Object.values(links.bindings))
    if (binding.isProgram && starter && starters.length === 1 && entries.length === 1 && !isGiven(binding.owner))
      binding.owner = starter;
  const startOf = (main: MethodKey): { entry: string; callsMain: boolean; starts: boolean } => {
    const entry = links.bindings[main]?.owner.replace(/#\d+$/, "") ?? "";
    const startsItself = instrumented.some(({ path, startsItself: starts }) => starts && path === entry);
    const callsMain = !startsItself && modules.some((module) => module.path === entry && exportsMain(module));
    return { entry, callsMain, starts: startsItself || callsMain };
  };
  const graded = own.filter(({ path }) => used.has(path));
  return {
    sources: graded,
    notices: leftOut(sources, graded, given),
    doubts: doubtAbout(
      home,
      candidates.filter(({ file }) => !used.has(file)),
      spec,
    ),
    outcome: {
      ...links,
      code: { script: bundled.script, startThemselves: starters } satisfies NodeCode,
      sources: graded,
      classes,
      match,
      errors,
      keepsState: written.some((module) => used.has(module.path) && mayKeepState(module)),
      notation: NOTATION,
      plain: (main) => plainProgram({ ...startOf(main), modules, ambient, resolve }, spec.limits),
      unstarted: spec.methods.flatMap(({ key }) =>
        isProgram(key) && links.bindings[key] && !startOf(key).starts ? key : [],
      ),
      // A plain run has a bundle of its own, so its frames already name their files.
      locate: (frames) =>
        frames
          .map(([file, line]) => (typeof file === "string" ? { file, line } : bundled.placeOf([file, line])))
          .find((place) => graded.some(({ path }) => path === place?.file)),
      declare: (method) => declare(method, written),
    },
  };
}

/** The file that holds most of the methods may be one that the main file imports. With no `main` anywhere, it is a script. */
function programFile(file: string, modules: Module[], importsOf: (path: string) => Set<string>): string {
  const hasMain = ({ classes }: Module): boolean => classes.some(({ methods }) => methods.some(canStartProgram));
  const home = modules.find(({ path }) => path === file) as Module;
  const holder = [home, ...modules].find((module) => hasMain(module) && importsOf(module.path).has(file));
  const isImported = modules.some((module) => hasMain(module) && importsOf(file).has(module.path));
  const doesSomething = home.program.body.some(({ type }) => !/Declaration$/.test(type));
  if (!holder && !isImported && doesSomething) makeScript(home);
  return (holder ?? home).path;
}

function reachedFrom(path: string, modules: Module[], files: SourceText[]): Set<string> {
  const reached = new Set([path]);
  for (const from of reached) {
    for (const specifier of modules.find((module) => module.path === from)?.imports ?? [])
      reached.add(resolveImport(specifier, from, files) ?? from);
  }
  return reached;
}

function isSelfContained(path: string, modules: Module[], files: SourceText[]): boolean {
  const imports = modules.find((module) => module.path === path)?.imports ?? [];
  return imports.every((name) => isGiven(resolveImport(name, path, files) ?? ""));
}

/** Extensions are ignored, as TypeScript has `./a.js` mean `a.ts`. A given file is found from any folder. */
function resolveImport(specifier: string, importer: string, files: SourceText[]): string | undefined {
  if (!specifier.startsWith(".")) return undefined;
  const plain = (path: string): string => path.replace(/\.[mc]?[jt]s$/i, "");
  const target = posix.join(posix.dirname(importer), specifier);
  const wanted = [plain(target), `${target}/index`].map((path) => path.toLowerCase());
  const found =
    files.find(({ path }) => isGiven(path) && stemOf(path) === posix.basename(plain(target))) ??
    files.find(({ path }) => path === target) ??
    files.find(({ path }) => wanted.includes(plain(path).toLowerCase()));
  return found?.path;
}
