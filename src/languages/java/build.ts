import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import type { CompileError } from "../compile-errors.ts";
import { givenFiles, isGiven, leftOut, stemOf } from "../given.ts";
import type { Build } from "../language.ts";
import { doubtAbout, findHome } from "../match/classes.ts";
import { arrange } from "./arrange.ts";
import type { Compiled } from "./compilers.ts";
import { files as javaFiles } from "./files.ts";
import { GivenFitter } from "./fit-given.ts";
import { isTestFramework } from "./jars/contents.ts";
import { type Jvm, librariesOf } from "./jvm.ts";
import { link } from "./link.ts";
import { withNewerJava } from "./newer-java.ts";

/** Advice for those of javac's errors whose wording points away from their cause. */
const ADVICE: [RegExp, string][] = [
  [/^illegal start of expression|^reached end of file/, "A closing brace } may be missing above this line."],
  [/^class, .*expected/, "There may be one closing brace } too many above this line."],
  [/^illegal character/, "It may be an invisible space or a curly quote, pasted from a document. Type it again."],
  [/^cannot find symbol/, "Check its spelling and capitals, and that it is declared or imported."],
  [/^missing return statement/, "Every path through the method must end in a return."],
];

/** The errors of a class that does not fit another's declarations. */
const MISFIT =
  /overrid|cannot be applied|no suitable|access in|is abstract|interface expected|unreported exception|never thrown/;

/** Without `fitsGiven`, a given file that does not compile with the sources is left out whole, with its errors. */
export async function buildJava(
  jvm: Jvm,
  sources: SourceText[],
  spec: Spec,
  { fitsGiven = true } = {},
): Promise<Build> {
  const { compilers, release } = jvm;
  const given = givenFiles(spec, javaFiles);
  const givenNames = new Set(given.map(({ path }) => stemOf(path)));
  const jars = jvm.jarsOf(spec);
  const compile = (files: SourceText[]): Promise<Compiled> => compilers.compile(files, jars);
  const libraryPackages = librariesOf(spec).flatMap(({ packages }) => packages);
  // A class in one of JUnit's packages would take the place of JUnit's own.
  const reserved = new Set(libraryPackages.filter(isTestFramework));
  // Given files are placed by what the student has declared, and the compile that counts is the one with them.
  let compiled = await (given.length > 0 ? compilers.outline(sources) : compile(sources));
  const allowed = compiled.classes.filter(({ packageName }) => !reserved.has(packageName));
  const candidates = allowed.filter(({ name }) => !givenNames.has(name));
  const first = findHome(candidates, spec);
  if (!first) {
    const errors =
      compiled.classes.length > 0 ? [] : await withNewerJava(compiled.errors.map(withAdvice), sources, release);
    return { sources, notices: [], doubts: [], outcome: { errors } };
  }

  const doubts = doubtAbout(first, candidates, spec);
  let files = arrange(sources, allowed, first, given, libraryPackages);
  if (files.length !== sources.length || given.length > 0) compiled = await compile(files);
  const errors: CompileError[] = [];
  let fitter: GivenFitter | undefined;

  // A broken tester, or last week's homework in the same folder, is no reason for a zero. Nor is one broken class of several.
  for (let home = first; ; compiled = await compile(files)) {
    if (compiled.errors.length === 0) {
      const program = await link(compiled, home, spec, sources, { errors, fitter, jvm });
      return { sources: program.sources, notices: leftOut(sources, program.sources, given), doubts, outcome: program };
    }
    const found = await withNewerJava(compiled.errors.map(withAdvice), files, release);
    const ownErrors = found.filter(({ file }) => !isGiven(file));
    if (ownErrors.length === 0 && fitsGiven) {
      const classes = candidates.filter(({ file }) => files.some(({ path }) => path === file));
      fitter ??= new GivenFitter((await import("./grammar/index.ts")).grammar.parse, home, classes, spec);
      const fitted = fitter.fit(files, found);
      files = fitted ?? files;
      if (fitted) continue;
    }
    const decisive = ownErrors.length > 0 ? ownErrors : found;
    // A file that needs a class which was left out has errors that are not its own.
    const isGone = ({ needs }: CompileError): boolean =>
      candidates.some(({ name, file }) => name === needs && errors.some((error) => error.file === file));
    const echoing = ownErrors.filter(isGone).map(({ file }) => file);
    errors.push(...decisive.filter(({ file }) => !echoing.includes(file)));
    const broken = new Set(decisive.map(({ file }) => file));
    const sound = candidates.filter(
      ({ file, name }) =>
        !broken.has(file) && files.some(({ path }) => path === file) && spec.classes.some((type) => type.name === name),
    );
    if (broken.has(home.file) && spec.classes.length > 1) home = findHome(sound, spec) ?? home;
    const rest = files.filter(({ path }) => path === home.file || !broken.has(path));
    if (rest.length === files.length) break;
    files = rest;
  }
  const own = withoutEchoes(errors.filter(({ file }) => !isGiven(file)));
  const shown = sources.filter(({ path }) => path === first.file || own.some(({ file }) => file === path));
  return { sources: shown, notices: [], doubts, outcome: { errors: own.length > 0 ? own : errors } };
}

function withAdvice(error: CompileError): CompileError {
  return {
    ...error,
    advice: ADVICE.find(([pattern]) => pattern.test(error.message))?.[1],
    needs: /^\s+symbol:\s+\w+ ([^\s(]+)/m.exec(error.message)?.[1] ?? (MISFIT.test(error.message) ? "" : undefined),
    missingPackage: /^package ((?!java\.)[a-z]\w*\.[\w.]+) does not exist/.exec(error.message)?.[1],
  };
}

/** Each further compile repeats the errors of the files that stayed, and adds ones about those that were left out. */
function withoutEchoes(errors: CompileError[]): CompileError[] {
  const place = ({ file, line, column }: CompileError): string => `${file}:${line}:${column}`;
  return [...new Map(errors.map((error) => [place(error), error])).values()];
}
