import { existsSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { Grader, type GraderOptions } from "../../grading/grader.ts";
import { ReferenceFault, referenceFiles, refusePack } from "../../grading/plan/reference.ts";
import { doubtsOf } from "../../model/doubt.ts";
import { GraderError, UsageError } from "../../model/errors.ts";
import { itemOf, type Result } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import { builtInNames } from "../../spec/locate.ts";
import { packageRoot } from "../../support/places.ts";
import { type Expectation, type Fixture, FULL_MARKS, readFixtures } from "./fixtures.ts";
import { promptsOf } from "./prompts.ts";

export interface VerifyOptions extends GraderOptions {
  /** Only the fixtures whose names hold this text. */
  only?: string;
  onProgress?: (done: number, total: number) => void;
}

export interface Verdict {
  name: string;
  /** How the result differs from the stated one. Empty if it holds. */
  surprises: string[];
  result?: Result;
  /** For the reference: the lines of its output that are taken for prompts. */
  prompts?: string[];
}

export class NoSuchFixture extends UsageError {}

/** Grades the reference, which must get full marks, and each fixture, which must get the result stated for it. */
export async function verify(spec: Spec, options: VerifyOptions = {}): Promise<Verdict[]> {
  const name = "the reference";
  refusePack(spec);
  const reference: Fixture = {
    name,
    submission: { id: name, sources: referenceFiles(spec), notices: [], review: [] },
    expect: FULL_MARKS,
  };
  const chosen = (await fixturesOf(spec)).filter((fixture) => fixture.name.includes(options.only ?? ""));
  if (options.only !== undefined && chosen.length === 0)
    throw new NoSuchFixture(`No fixture of ${spec.name} has "${options.only}" in its name.`);
  const fixtures = [...(referenceFiles(spec).length > 0 ? [reference] : []), ...chosen];
  if (fixtures.length === 0)
    throw new UsageError(`The spec ${spec.name} has neither a reference nor fixtures, so there is nothing to verify.`);
  // No stated result says where a fault is.
  const grader = new Grader(spec, { ...options, locate: false });
  try {
    const prompts = promptsOf(spec, await grader.plan());
    let done = 0;
    const verdicts = await pLimit(grader.toolchains.jobs).map(fixtures, async (fixture) => {
      const result = await grader.grade(fixture.submission, { isReference: fixture === reference });
      options.onProgress?.(++done, fixtures.length);
      return {
        name: fixture.name,
        surprises: surprisesIn(result, fixture.expect),
        result,
        ...(fixture === reference && prompts.length > 0 && { prompts }),
      };
    });
    const failure = verdicts.find(({ result }) => result.status === "grader-error");
    if (failure) throw new GraderError(`Could not grade ${failure.name}. ${failure.result.message}`);
    return verdicts;
  } catch (error) {
    if (error instanceof ReferenceFault) return [{ name, surprises: [error.message] }];
    throw error;
  } finally {
    await grader.close();
  }
}

async function fixturesOf({ fixtures }: Spec): Promise<Fixture[]> {
  if (!fixtures) return [];
  if (existsSync(fixtures)) return readFixtures(fixtures);
  // The built-in fixtures are solutions, so the installed package goes without them.
  if (builtInNames().some((name) => fixtures === join(packageRoot, "fixtures", name))) return [];
  throw new UsageError(
    `The fixtures folder ${fixtures} does not exist. Create it, or remove "fixtures" from the spec.`,
  );
}

function surprisesIn(result: Result, expect: Expectation): string[] {
  const surprises: string[] = [];
  const compare = (what: string, actual: unknown, expected: unknown, why: (string | undefined)[] = []): void => {
    const [got, wanted] = [actual, expected].map((value) =>
      Array.isArray(value) ? [...new Set(value)].sort().join(", ") || "nothing" : String(value),
    );
    if (got !== wanted)
      surprises.push(
        [`${what} ${got}, expected ${wanted}.`, ...[...new Set(why)].filter(Boolean).slice(0, 3)].join(" "),
      );
  };
  const lost = result.checks.filter(({ status, score, maxScore }) => status === "failed" && score < maxScore);
  compare("The status is", result.status, expect.status, [result.message]);
  if (result.status === "graded") {
    compare(
      "It loses",
      lost.map(({ id }) => itemOf(id)),
      expect.loses,
      lost.filter(({ id }) => !expect.loses.includes(itemOf(id))).map(({ message }) => message),
    );
  }
  compare(
    "The deductions are",
    result.deductions.map(({ id }) => id),
    expect.deductions,
    result.deductions.map(({ message }) => message),
  );
  // A program that does not compile is nearly always offered for salvage, which a fixture need not state.
  const doubts = doubtsOf(result).filter(({ kind }) => kind !== "salvage" || expect.review);
  compare("Review is", doubts.length > 0, expect.review, result.review);
  if (expect.salvage !== undefined) compare("The salvaged mark is", result.salvage?.score ?? 0, expect.salvage);
  if (expect.score !== undefined) compare("The score is", result.score, expect.score);
  const said = [result, ...result.checks, ...result.deductions].map(({ message }) => message).join("\n");
  for (const fragment of expect.says) {
    if (!said.includes(fragment))
      surprises.push(`No message says "${fragment}". ${lost[0]?.message ?? result.message ?? ""}`);
  }
  return surprises;
}
