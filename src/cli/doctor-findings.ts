import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readSubmission } from "../course/intake/read-submission.ts";
import { Grader } from "../grading/grader.ts";
import { Toolchains } from "../grading/toolchains.ts";
import { acceptedBy } from "../languages/accepted.ts";
import type { LanguageEntry } from "../languages/entry.ts";
import { LANGUAGES } from "../languages/registry.ts";
import { GraderError, messageOf } from "../model/errors.ts";
import type { Spec } from "../model/spec.ts";
import type { Isolation } from "../sandbox/isolation.ts";
import { loadSpec } from "../spec/load.ts";
import { cacheFolder, packageRoot } from "../support/places.ts";

export interface Finding {
  subject: string;
  lines: string[];
  isFault?: boolean;
}

const NEEDS_SANDBOX = "Without a sandbox, grade runs such programs only if it is given --isolation guard.";

export async function* examineMachine(onSlowStart: (what: string) => void, specName?: string): AsyncGenerator<Finding> {
  const { engines } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
  if (!isSupported(process.versions.node, engines.node)) {
    const line = `It does not support Node ${process.versions.node}. Install the latest LTS release of Node.`;
    yield { subject: "rollgrade", lines: [line], isFault: true };
  }
  const spec = specName === undefined ? undefined : await loadSpec(specName);
  const toolchains = new Toolchains({ onSlowStart });
  try {
    for (const entry of spec ? acceptedBy(spec) : LANGUAGES)
      yield { subject: entry.title, ...(await examineLanguage(entry, toolchains)) };
  } finally {
    await toolchains.close();
  }
  if (spec) yield { subject: "Packages", ...(await examinePackages(spec)) };
  yield { subject: "Cache", lines: [cacheFolder()] };
}

/** Reads the two kinds of range that `engines` is made of: `^20.19.0` and `>=24.0.0`. */
export function isSupported(version: string, ranges: string): boolean {
  return ranges.split(" || ").some((range) => {
    const oldest = range.replace(/^\D+/, "");
    const isNewEnough = version.localeCompare(oldest, "en", { numeric: true }) >= 0;
    return isNewEnough && (range.startsWith(">=") || version.split(".")[0] === oldest.split(".")[0]);
  });
}

async function examineLanguage(entry: LanguageEntry, toolchains: Toolchains): Promise<Omit<Finding, "subject">> {
  let version: string;
  try {
    ({ version } = await toolchains.language(entry.name));
  } catch (error) {
    return { lines: [messageOf(error)], isFault: !entry.optional };
  }
  if (entry.toolchain) return { lines: [version] };
  try {
    const isolation = await gradeTrial(entry, toolchains);
    return {
      lines: [
        version,
        "A trial program was graded correctly.",
        `Isolation: ${describe(isolation)}`,
        ...(isolation.isSandboxed || entry.hasFirmGuard ? [] : [NEEDS_SANDBOX]),
      ],
    };
  } catch (error) {
    return { lines: [version, `A trial program could not be graded. ${messageOf(error)}`], isFault: true };
  }
}

async function examinePackages(spec: Spec): Promise<Omit<Finding, "subject">> {
  try {
    const found = (await Promise.all(LANGUAGES.map((entry) => entry.requirements?.(spec) ?? []))).flat();
    return { lines: [found.length > 0 ? `Installed: ${found.join(", ")}` : "The assignment needs none."] };
  } catch (error) {
    if (!(error instanceof GraderError)) throw error;
    return { lines: [error.message], isFault: true };
  }
}

/** Each language has a folder with a small spec and a program for it, whose answer the spec states. */
async function gradeTrial(
  { name, trial = `${name}/trial` }: LanguageEntry,
  toolchains: Toolchains,
): Promise<Isolation> {
  const folder = join(packageRoot, "src", "languages", trial);
  const spec = await loadSpec(folder);
  const grader = new Grader(spec, { cache: false }, toolchains);
  const result = await grader.grade(await readSubmission(folder)).finally(() => grader.settle());
  if (result.score !== result.maxScore) throw new GraderError(result.message ?? "It lost points, though it is right.");
  return (await toolchains.toolchain(name, spec)).isolation;
}

function describe({ name, lacks }: Isolation): string {
  return lacks.length > 0 ? `${name}. ${lacks.join(" ")}` : name;
}
