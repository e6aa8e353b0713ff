import { grammarOf, languageOfAll } from "../../languages/choose.ts";
import { sameStem, stemOf } from "../../languages/given.ts";
import { spread } from "../../model/domains.ts";
import type { Plan } from "../../model/plan.ts";
import type { SourceText } from "../../model/result.ts";
import { isProgram } from "../../model/signature.ts";
import { type Spec, subjectsOf } from "../../model/spec.ts";
import type { FaultyVersion } from "../../model/student-tests.ts";
import type { EditKind } from "../../syntax/edits/index.ts";
import type { Reference } from "../cases/testbed.ts";
import { furtherCasesOf } from "../observe/further-cases.ts";
import { ReferenceFault, referenceOf } from "../plan/reference.ts";
import type { Toolchains } from "../toolchains.ts";
import { eachAtOnce } from "./each-at-once.ts";
import { MutantRunner } from "./mutant-runner.ts";
import { type Mutant, mutantsOf, sourcesOf } from "./mutants.ts";
import { Screen } from "./screen.ts";
import { AUDIT_EFFORT, hasOverrun, likeliestWitness } from "./search.ts";

/** Every student's tests are run once on each version, so there cannot be many. */
const MAX_VERSIONS = 30;
const MAX_MUTANTS = 90;
/** A mutant that takes longer on one case is taken to loop, and would only make every student wait. */
const CASE_MS = 1000;

const FAULTS: Partial<Record<EditKind, string>> = {
  boundary: "a comparison that is wrong at its boundary",
  relational: "a wrong comparison",
  equality: "a wrong comparison",
  logical: "a wrong condition",
  negation: "a wrong condition",
  truth: "true and false mixed up",
  arithmetic: "a wrong calculation",
  assignment: "a wrong calculation",
  increment: "a wrong calculation",
  division: "a wrong kind of division",
  number: "a number that is off by one",
  "off-by-one": "a number that is off by one",
  text: "a wrong text",
  "dropped-statement": "a step that is left out",
  "kept-state": "a value that is kept from an earlier call",
  control: "a loop that stops at the wrong time",
};

/** For each file of tests that a spec asks for, the reference's mutants that are shown to differ from it. */
export async function faultyVersionsOf(
  whole: Spec,
  plan: Plan,
  reference: Reference,
  toolchains: Toolchains,
): Promise<Record<string, FaultyVersion[]>> {
  const spec = withoutPrograms(whole);
  const files = referenceOf(spec);
  const entry = languageOfAll(files);
  const [grammar, toolchain] = await Promise.all([grammarOf(entry), toolchains.toolchain(entry.name, spec)]);
  const limits = { ...whole.limits, seconds: Math.min(whole.limits.seconds, CASE_MS / 1000) };
  const mutants = new MutantRunner({ ...whole, limits }, plan, toolchain, toolchains);
  const [screen, further] = [new Screen(spec, plan), await furtherCasesOf({ spec, plan }, reference, AUDIT_EFFORT)];
  const differs = (mutant: Mutant): Promise<boolean | undefined> =>
    mutants.with(sourcesOf(mutant, files), async (runner) => {
      const isShown = (await screen.catches(runner, mutant.edit.method)) || (await likeliestWitness(runner, further));
      return Boolean(isShown) && !hasOverrun(runner);
    });

  const byFile: Record<string, FaultyVersion[]> = {};
  try {
    for (const { id, test } of whole.checks) {
      if (test.kind !== "student-tests") continue;
      for (const [at, version] of test.versions?.entries() ?? [])
        if (!(await mutants.with(sourcesWith(version, files), async () => true)))
          throw new ReferenceFault(`Faulty version number ${at + 1} of ${id} does not compile.`);
      const tried = spread(mutantsOf(testedBy(test.file, files), grammar), MAX_MUTANTS);
      const shown = await eachAtOnce(tried, toolchains, differs);
      const differing = tried.filter((_, at) => shown[at]);
      if (differing.length === 0 && !test.versions)
        throw new ReferenceFault(
          `No small edit of the reference was shown to differ from it, so ${id} has nothing to catch. List the methods under "methods", or give your own "faultyVersions".`,
        );
      byFile[test.file] = spread(differing, MAX_VERSIONS).map(versionOf);
    }
    return byFile;
  } finally {
    await mutants.close();
  }
}

export function sourcesWith({ files }: FaultyVersion, reference: SourceText[]): SourceText[] {
  return reference.map((own) => files.find(({ path }) => path === own.path) ?? own);
}

function versionOf(mutant: Mutant): FaultyVersion {
  const { kind, method } = mutant.edit;
  return { files: sourcesOf(mutant, [mutant.source]), method, fault: FAULTS[kind] ?? "a wrong result" };
}

/** Tests that are named after one of the reference's files are about that file alone. */
function testedBy(testFile: string, reference: SourceText[]): SourceText[] {
  const subject = stemOf(testFile).replace(/^tests?|tests?$/i, "");
  const named = reference.filter(({ path }) => sameStem(stemOf(path), subject));
  return named.length > 0 ? named : reference;
}

/** Where there are methods to test, nobody expects unit tests to find a fault that shows only in `main`. */
function withoutPrograms(spec: Spec): Spec {
  const methods = spec.methods.filter(({ key }) => !isProgram(key));
  const checks = spec.checks.filter((check) => !subjectsOf(check).some(isProgram));
  return methods.length > 0 ? { ...spec, methods, checks } : spec;
}
