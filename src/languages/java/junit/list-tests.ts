import { Mistake } from "../../../model/errors.ts";
import type { SourceText } from "../../../model/result.ts";
import { runnerSettings, type Spec } from "../../../model/spec.ts";
import type { UnitTests } from "../../../model/unit-tests.ts";
import { chooseIsolation } from "../../../sandbox/isolation.ts";
import { Session } from "../../../sandbox/session.ts";
import type { CompileError } from "../../compile-errors.ts";
import type { FoundTest } from "../../entry.ts";
import { givenFiles, givenPath, isGiven, stemOf } from "../../given.ts";
import type { Program } from "../../language.ts";
import { buildJava } from "../build.ts";
import type { JavaClass } from "../compilers.ts";
import { files as javaFiles } from "../files.ts";
import { type Jvm, openJvm } from "../jvm.ts";
import { emptyClassesFor } from "./empty-classes.ts";
import { LISTING } from "./link-tests.ts";

/** What the runner's TestOutcome says of a test. The values of its annotations are all text. */
interface Listing {
  path: string[];
  framework: string;
  isSkipped: boolean;
  /** Why JUnit could run it on no program. */
  fault?: string;
  declaredIn?: string;
  DisplayName?: Record<string, string>;
  GradedTest?: Record<string, string>;
}

/** A test that does not compile even so far as to be listed. */
type Removed = [name: string, verdict: string, reason: string];

/**
 * Has JUnit find the tests of a spec and run them once, in the sandbox, which shows those that it skips. They run on
 * the reference or, without one, on empty classes. The spec has the test files among its given ones.
 */
export async function listTests(spec: Spec, unitTests: UnitTests, neighbours: string[]): Promise<FoundTest[]> {
  const tests = unitTests.files.map((file) => {
    return {
      key: `${stemOf(file)}.${LISTING}/0`,
      owner: [],
      name: LISTING,
      framework: "",
      listedIn: file,
      file,
      start: 0,
      end: 0,
    };
  });
  const asked = { ...spec, unitTests: { ...unitTests, tests } };
  const jvm = await openJvm(1, () => {});
  try {
    const files = givenFiles(spec, javaFiles);
    const { classes, errors } = await jvm.compilers.compile(files, jvm.jarsOf(asked));
    const classNames = spec.classes.map(({ name }) => name);
    const program =
      (await buildReference(asked, jvm)) ??
      (await buildEmptyClasses(emptyClassesFor({ files, errors, classNames, neighbours }), asked, jvm));
    if (!program) return [];
    const isolation = await chooseIsolation(jvm.launch(spec.limits), {});
    const session = new Session(isolation, {
      caseMs: spec.limits.seconds * 1000,
      wallMs: spec.limits.wallSeconds * 1000,
    });
    const { bindings, observers, fields, code } = program;
    session.load({ bindings, observers, fields, code, ...runnerSettings(spec) });
    try {
      const found: FoundTest[] = [];
      for (const { key, file } of tests.filter(({ key }) => bindings[key]))
        found.push(...testsIn(file, await listingsOf(key, file, session), classes));
      return found;
    } finally {
      await session.close();
    }
  } finally {
    await jvm.close();
  }
}

/** Undefined without a reference, or if that has errors of its own, which are reported when its answers are asked for. */
async function buildReference(spec: Spec, jvm: Jvm): Promise<Program | undefined> {
  const { reference = [] } = spec.answeredBy;
  if (reference.length === 0 || !reference.every(({ path }) => javaFiles.isSource(path))) return undefined;
  const { outcome } = await buildJava(jvm, reference, spec, { fitsGiven: false });
  if (outcome.errors.some(({ file }) => !isGiven(file))) return undefined;
  const [error] = outcome.errors;
  if (error)
    throw notCompiling(error, "with the reference", 'List each helper under "junit", and each jar under "classPath".');
  return "code" in outcome ? outcome : undefined;
}

async function buildEmptyClasses(classes: SourceText[], spec: Spec, jvm: Jvm): Promise<Program | undefined> {
  const { outcome } = await buildJava(jvm, classes, spec);
  const [error] = outcome.errors;
  if (error) throw notCompiling(error, "without the student's classes", 'Add a "reference".');
  return "code" in outcome ? outcome : undefined;
}

function notCompiling({ file, line, message }: CompileError, how: string, fix: string): Mistake {
  return new Mistake(`${stemOf(file)}.java:${line} does not compile ${how}: ${message.replace(/\s+/g, " ")}. ${fix}`);
}

async function listingsOf(key: string, file: string, session: Session): Promise<Listing[]> {
  const [seen] = await session.observe({ steps: [{ expression: { call: key, args: [] } }], domains: [] });
  const [problem] = seen?.problems ?? [];
  if (problem) {
    const cause = problem.thrown
      ? `${problem.thrown.thrown[0]}: ${problem.thrown.message}`
      : (problem.detail ?? `its setup met the limit on ${problem.kind}`);
    throw new Mistake(`JUnit cannot run ${file}: ${cause}`);
  }
  return ((seen?.values[0] ?? []) as unknown as (Listing | Removed)[]).map((listing) => {
    if (Array.isArray(listing))
      throw new Mistake(
        `The test ${listing[0]} in ${file} cannot be listed without the student's classes. Add a "reference".`,
      );
    if (listing.fault) throw new Mistake(`JUnit cannot run ${listing.path.join(".")}: ${listing.fault}`);
    return listing;
  });
}

/** A file's own tests come first, and all are in the order in which they are written. */
function testsIn(listedIn: string, listings: Listing[], classes: JavaClass[]): FoundTest[] {
  const withoutPackage = (name = ""): string => name.replace(/^.*\./, "");
  const tests = listings.flatMap(({ path, framework, isSkipped, declaredIn, DisplayName, GradedTest }): FoundTest[] => {
    const name = path.at(-1) ?? "";
    const type = classes.find(({ runtimeName }) => withoutPackage(runtimeName) === withoutPackage(declaredIn));
    const method = type?.methods.find((own) => own.name === name);
    const [start, end] = method?.span ?? [0, 0];
    const file = type?.file.slice(givenPath("").length) ?? listedIn;
    const place = { listedIn, file, line: method?.line ?? 1, start, end };
    return isSkipped
      ? []
      : [{ owner: path.slice(0, -1), name, framework, ...place, title: DisplayName?.value, ...gradingOf(GradedTest) }];
  });
  return tests.sort((a, b) => Number(a.file !== listedIn) - Number(b.file !== listedIn) || a.start - b.start);
}

/** Gradescope's two annotations of this name differ in what they call the points. */
function gradingOf(graded: Listing["GradedTest"]): Pick<FoundTest, "title" | "points" | "hidden"> {
  if (!graded) return {};
  const { name = "", max_score: maxScore, points = maxScore, visibility = "visible" } = graded;
  return {
    ...(/^(unnamed test)?$/i.test(name) ? {} : { title: name }),
    points: points === undefined ? undefined : Number(points),
    hidden: visibility.toLowerCase() !== "visible",
  };
}
