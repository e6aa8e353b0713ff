import { posix } from "node:path";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import { type Build, type CompileError, describeErrors, givenFiles, isGiven, leftOut, stemOf } from "../language.ts";
import { bindingsFor, doubtAbout, matchSpec, rankClasses } from "../match.ts";
import { bundle } from "./bundle.ts";
import { instrument } from "./instrument.ts";
import { type Module, parseModule } from "./module.ts";
import type { NodeCode } from "./runner/submission.ts";

export async function buildNode(sources: SourceText[], spec: Spec): Promise<Build> {
  const given = givenFiles(spec, "node");
  const own = sources.filter(({ path }) => !given.some((file) => stemOf(file.path) === stemOf(path)));
  const files = [...given, ...own];
  const resolve = (specifier: string, importer: string): string | undefined =>
    resolveImport(specifier, importer, files);
  const parsed = files.map((file) => parseModule(file, spec));
  const modules = parsed.filter((module) => "program" in module);
  const errors = parsed.filter((error) => "message" in error);
  const failed = (reasons: CompileError[]): Build => {
    const compileErrors =
      describeErrors(reasons, sources) ||
      `There is no ${spec.className} in ${sources.map(({ path }) => path).join(", ")}.`;
    return { sources: own, notices: [], review: [], outcome: { compileErrors } };
  };

  const candidates = modules.filter(({ path }) => !isGiven(path)).flatMap(({ classes }) => classes);
  const [home] = rankClasses(candidates, spec);
  const isHomeBroken =
    errors.some(({ file }) => stemOf(file) === spec.className) && stemOf(home?.file ?? "") !== spec.className;
  if (!home || isHomeBroken) return failed(errors);

  const importsOf = (path: string): Set<string> => {
    const reached = new Set([path]);
    for (const from of reached) {
      for (const specifier of modules.find((module) => module.path === from)?.imports ?? [])
        reached.add(resolve(specifier, from) ?? from);
    }
    return reached;
  };
  // The file that holds most of the methods may be one that the main file imports.
  const hasMain = ({ classes }: Module): boolean =>
    classes.some(({ methods }) => methods.some(({ name }) => name === "main"));
  const needsMain =
    spec.methods.some(({ name }) => name === "main") &&
    !modules.some((module) => module.path === home.file && hasMain(module));
  const entry =
    (needsMain && modules.find((module) => hasMain(module) && importsOf(module.path).has(home.file))?.path) ||
    home.file;
  const used = importsOf(entry);
  const broken = errors.filter(({ file }) => used.has(file));
  if (broken.length > 0) return failed(broken);

  const classes = candidates.filter(({ file }) => used.has(file));
  const match = matchSpec(home, classes, spec);
  const givenClasses = modules.filter(({ path }) => isGiven(path)).flatMap((module) => module.classes);
  const bindings = bindingsFor(match, givenClasses, spec);
  const methods = classes.flatMap((type) => type.methods);
  const instrumented = modules.map((module) => ({ path: module.path, ...instrument(module, bindings, methods) }));
  const calledGiven = givenClasses.filter(({ runtimeName }) =>
    Object.values(bindings).some(({ owner }) => owner === runtimeName),
  );
  const ambient = modules.filter(
    ({ path, imports }) => isGiven(path) && imports.every((name) => isGiven(resolve(name, path) ?? "")),
  );
  const bundled = await bundle({
    files: instrumented,
    entries: [entry, ...calledGiven.map(({ file }) => file)],
    ambient: ambient.map(({ path }) => path),
    resolve: (specifier, importer) =>
      resolve(specifier, importer) ??
      (isGiven(importer) && stemOf(specifier) === spec.className ? home.file : undefined),
  });
  if (Array.isArray(bundled)) return failed(bundled);

  const startsItself = instrumented.some((file) => file.startsItself && used.has(file.path) && !isGiven(file.path));
  const graded = own.filter(({ path }) => used.has(path));
  return {
    sources: graded,
    notices: leftOut(sources, graded, given),
    review: doubtAbout(
      home,
      candidates.filter(({ file }) => !used.has(file)),
      spec,
    ),
    outcome: {
      classes,
      match,
      bindings,
      code: { script: bundled.script, startsItself } satisfies NodeCode,
      locate: (frames) => frames.map(bundled.placeOf).find((place) => graded.some(({ path }) => path === place?.file)),
    },
  };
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
