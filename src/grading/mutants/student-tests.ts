import { type CompileError, describeErrors } from "../../languages/compile-errors.ts";
import { givenPath, stemOf } from "../../languages/given.ts";
import { classNameOf } from "../../languages/registry.ts";
import { listed } from "../../model/notation.ts";
import type { Plan } from "../../model/plan.ts";
import { OVERRUNS, type Problem, parseObservation } from "../../model/protocol.ts";
import type { SourceText } from "../../model/result.ts";
import { keyOf, programOf } from "../../model/signature.ts";
import type { Spec } from "../../model/spec.ts";
import type { FaultyVersion, StudentTestsTest } from "../../model/student-tests.ts";
import { EVERY_TEST } from "../../model/unit-tests.ts";
import { Session } from "../../sandbox/session.ts";
import { digest } from "../../support/digest.ts";
import { accountOf, failure, PASS, type Sighting, unobserved } from "../observe/evidence.ts";
import { referenceOf } from "../plan/reference.ts";
import { isBuilt, loadFor, type Toolchain, timeLimitsOf } from "../toolchains.ts";
import { sourcesWith } from "./faulty-versions.ts";

/** What a file of tests did on one program. `failed` is an assertion, and `error` any other way of going wrong. */
interface TestRun {
  tests: { name: string; state: string }[];
  problem?: Problem;
  errors: CompileError[];
}

const MAX_NAMED = 6;

/**
 * Runs a student's tests on the reference and on its faulty versions. The tests run beside the reference's code, so
 * nothing that they print or throw is ever shown: it could be a copy of that code.
 */
export async function observeStudentTests(
  file: SourceText,
  test: StudentTestsTest,
  spec: Spec,
  plan: Plan,
  toolchain: Toolchain,
): Promise<Sighting> {
  const reference = referenceOf(spec);
  const runner = new TestRunner(file, spec, toolchain);
  try {
    const refusal = refusalOf(await runner.on(reference), file);
    if (refusal) return refusal;

    const mutants = plan.faultyVersions?.[test.file] ?? [];
    const versions = test.versions ?? mutants;
    // Tests could count their runs and fail all but the first, so the reference has a second turn that they cannot foresee.
    const secondTurn = Number.parseInt(digest([reference, file.text]).slice(0, 6), 16) % versions.length;
    const missed: FaultyVersion[] = [];
    let asserts = false;
    for (const [at, version] of versions.entries()) {
      const run = await runner.on(sourcesWith(version, reference));
      if (!catches(run)) missed.push(version);
      asserts ||= failsAnAssertion(run);
      const again = at === secondTurn && refusalOf(await runner.on(reference), file);
      if (again) return again;
    }
    // A test that only calls the code catches the versions that crash. That counts if it is seen to check something too.
    const caught = versions.length - missed.length;
    for (const mutant of test.versions && caught > 0 ? mutants : [])
      asserts ||= failsAnAssertion(await runner.on(sourcesWith(mutant, reference)));
    if (caught > 0 && !asserts)
      return failed(
        "Your tests assert nothing that a faulty version gets wrong",
        "Compare each result with the right value.",
      );
    if (missed.length === 0) return PASS;
    const text = `Your tests catch ${caught} of ${versions.length} faulty versions. They miss ${inWords(missed)}.`;
    const account = accountOf(text, undefined, `The tests miss ${inWords(missed.slice(0, 1))}`);
    return {
      outcome: "fail",
      repairs: [],
      account: { ...account, takesNoHint: false },
      share: caught / versions.length,
    };
  } finally {
    await runner.close();
  }
}

/** Runs one file of tests on one program after another, in the same process. */
class TestRunner {
  private readonly spec: Spec;
  private readonly key: string;
  private readonly toolchain: Toolchain;
  private readonly session: Session;

  constructor({ path, text }: SourceText, spec: Spec, toolchain: Toolchain) {
    const name = path.replace(/^.*\//, "");
    this.key = keyOf(stemOf(name), EVERY_TEST, 0);
    const framework = /\bunittest\b/.test(text) && !/\bpytest\b|^def test/m.test(text) ? "unittest" : "pytest";
    const every = {
      key: this.key,
      owner: [],
      name: EVERY_TEST,
      framework,
      listedIn: name,
      file: name,
      start: 0,
      end: 0,
    };
    // The instructor's own tests and testers would do the student's work.
    const isTester = (given: SourceText): boolean =>
      Boolean(spec.unitTests?.files.includes(given.path)) ||
      spec.givenCalls.includes(programOf(classNameOf(given.path)));
    this.spec = {
      ...spec,
      given: [...spec.given.filter((given) => !isTester(given) && given.path !== name), { path: name, text }],
      givenCalls: [],
      unitTests: { files: [name], tests: [every], libraries: spec.studentTests?.libraries ?? [] },
    };
    this.toolchain = toolchain;
    this.session = new Session(toolchain.isolation, timeLimitsOf(spec));
  }

  async on(sources: SourceText[]): Promise<TestRun> {
    const { outcome } = await this.toolchain.language.build(sources, this.spec);
    if (!isBuilt(outcome) || outcome.errors.length > 0) return { tests: [], errors: outcome.errors };
    this.session.load(loadFor(outcome, this.spec));
    const steps = [{ expression: { call: this.key, args: [] } }];
    const { values, problems } = parseObservation((await this.session.run({ steps, domains: [] })).lines[0]);
    const entries = Array.isArray(values[0]) ? values[0].filter((entry) => Array.isArray(entry)) : [];
    const tests = entries.map(([name, state]) => ({ name: String(name), state: String(state) }));
    return { tests, problem: problems?.[0], errors: [] };
  }

  close(): Promise<void> {
    return this.session.close();
  }
}

/** Why tests earn nothing, if they do not pass on the reference. */
function refusalOf({ tests, problem, errors }: TestRun, file: SourceText): Sighting | undefined {
  const name = file.path.replace(/^.*\//, "");
  const own = errors.filter((error) => error.file === givenPath(name)).map((error) => ({ ...error, file: file.path }));
  const waits = problem?.waits ?? errors.find((error) => error.waits)?.waits;
  if (waits || own.length < errors.length)
    return unobserved(waits ?? `The grader could not build ${name} together with a right program.`);
  if (own[0]) {
    const mistake = `${name} does not compile with a right program`;
    return failure(
      accountOf(`${mistake}:\n${describeErrors(own, [file])}`, { file: file.path, line: own[0].line }, mistake),
    );
  }
  if (problem && OVERRUNS.includes(problem.kind))
    return failed("Your tests go past a limit of time, memory or output on a right program", "Make them smaller.");
  if (problem)
    return failed(`${name} cannot be loaded beside a right program`, "It may import only what the assignment names.");

  const wrong = tests.filter(goesWrong);
  // A test can make up its name as it runs, so only a name that stands in the file is shown.
  const words = new Set(file.text.split(/[^\p{L}\d_$]+/u));
  const names = wrong.flatMap(
    (test) => test.name.split(/[^\p{L}\d_$]+/u).findLast((word) => word && words.has(word)) ?? [],
  );
  if (wrong.length > 0) {
    const which = names.length > 0 ? `: ${listed([...new Set(names)].slice(0, MAX_NAMED))}` : "";
    return failed(
      `${wrong.length} of your ${tests.length} tests ${wrong.length === 1 ? "fails" : "fail"} on a right program${which}`,
      "A test may call and expect only what the assignment says. The tests earn points once all of them pass there.",
    );
  }
  if (tests.some(({ state }) => state === "passed")) return undefined;
  return failed(`${name} has no test that runs`, "Check how your framework finds tests, and that none is skipped.");
}

function catches({ tests, problem }: TestRun): boolean {
  return problem !== undefined || tests.some(goesWrong);
}

function goesWrong({ state }: TestRun["tests"][number]): boolean {
  return state === "failed" || state === "error";
}

function failsAnAssertion({ tests }: TestRun): boolean {
  return tests.some(({ state }) => state === "failed");
}

function failed(mistake: string, advice: string): Sighting {
  return failure(accountOf(`${mistake}. ${advice}`, undefined, mistake));
}

function inWords(missed: FaultyVersion[]): string {
  const all = [
    ...new Set(
      missed.map(({ method, fault }) =>
        method ? `${fault} in ${method === "new" ? "the constructor" : method}` : fault,
      ),
    ),
  ];
  return listed([...all.slice(0, MAX_NAMED), ...(all.length > MAX_NAMED ? ["more"] : [])]);
}
