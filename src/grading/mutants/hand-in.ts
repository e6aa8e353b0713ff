import { sameStem, stemOf } from "../../languages/given.ts";
import { languageOf } from "../../languages/registry.ts";
import type { SourceText } from "../../model/result.ts";
import { type Check, isExamined, type Spec } from "../../model/spec.ts";
import type { StudentTestsTest } from "../../model/student-tests.ts";
import { accountOf, type Evidence, failure, nothingRan, PASS, type Sighting } from "../observe/evidence.ts";

interface Setting {
  spec: Spec;
  /** The reference needs no tests of its own to get full marks. */
  isReference: boolean;
  examine(program: SourceText[]): Promise<Evidence>;
  observe(file: SourceText, test: StudentTestsTest): Promise<Sighting>;
}

/** What is seen of a hand-in that may hold tests, a program or both. The two are judged apart. */
export async function evidenceWithTests(sources: SourceText[], setting: Setting): Promise<Evidence> {
  const { spec, isReference } = setting;
  const byName = testFilesIn(sources, spec);
  const files = [...byName.values()];
  const ofTests = new Map<Check, Sighting>();
  for (const check of spec.checks) {
    const { test } = check;
    if (test.kind !== "student-tests") continue;
    const file = byName.get(test.file);
    if (file || isReference) ofTests.set(check, file ? await setting.observe(file, test) : PASS);
  }
  const program = sources.filter((source) => !files.includes(source));
  return joined(spec.checks.some(isExamined) ? await setting.examine(program) : undefined, ofTests, files, spec);
}

/**
 * The hand-in's files of tests, by the names that the spec gives them. Where it asks for one file, and the hand-in has
 * one that is plainly of tests but named otherwise, that is taken.
 */
function testFilesIn(sources: SourceText[], spec: Spec): Map<string, SourceText> {
  const names = spec.studentTests?.names ?? [];
  const ofProgram = [...spec.classes.map(({ name }) => name), ...spec.given.map(({ path }) => stemOf(path))];
  const isOfTests = (stem: string): boolean =>
    names.length === 1 &&
    /^tests?(?![a-z])|^Test|Tests?$|_tests?$/.test(stem) &&
    !ofProgram.some((own) => sameStem(own, stem));
  return new Map(
    names.flatMap((name) => {
      const alike = sources.filter(({ path }) => languageOf(path) === languageOf(name));
      const [named] = alike
        .filter(({ path }) => sameStem(stemOf(path), stemOf(name)))
        .sort((a, b) => a.path.length - b.path.length);
      const [other, another] = alike.filter(({ path }) => isOfTests(stemOf(path)));
      const file = named ?? (another ? undefined : other);
      return file ? [[name, file] as const] : [];
    }),
  );
}

/**
 * Joins what was seen of a student's tests to what was seen of the program, which is absent where the spec asks for
 * none. The tests earn their points even if the program is missing or does not compile.
 */
function joined(
  ofProgram: Evidence | undefined,
  ofTests: Map<Check, Sighting>,
  files: SourceText[],
  spec: Spec,
): Evidence {
  const found = ofProgram ?? nothingRan("graded");
  const { status, message = "", location, salvage } = found;
  if (ofTests.size === 0 && !ofProgram) return nothingRan("missing", `There is no ${spec.studentTests?.names[0]}.`);
  if (status === "grader-error" || status === "unreadable" || (status !== "graded" && ofTests.size === 0)) return found;
  const sightingsOf = (check: Check, at: number): Evidence["checks"][number] => {
    if (check.test.kind === "student-tests")
      return { sightings: [ofTests.get(check) ?? failure(accountOf(`There is no ${check.test.file}.`))] };
    const mistake = status === "missing" ? "The program is missing" : "The program does not compile";
    const unbuilt = isExamined(check) ? [failure(accountOf(message, location, mistake))] : [];
    return found.checks[at] ?? { sightings: unbuilt };
  };
  return {
    ...found,
    status: "graded",
    message: undefined,
    language: found.language ?? languageOf(files[0]?.path ?? "")?.name,
    files: [...found.files, ...files.map(({ path }) => path)],
    checks: spec.checks.map(sightingsOf),
    salvage: salvage && { ...salvage, evidence: joined(salvage.evidence, ofTests, files, spec) },
  };
}
