import { Toolchains } from "../../grading/toolchains.ts";
import { acceptedBy } from "../../languages/accepted.ts";
import { languageOfAll } from "../../languages/choose.ts";
import { GraderError } from "../../model/errors.ts";
import type { Spec } from "../../model/spec.ts";

/** What gradescope/setup.sh calls each language's toolchain, and the version to take if this machine has none. */
const TOOLS: Record<string, [name: string, fallback: string]> = {
  java: ["openjdk", "21"],
  python: ["python", "3.12"],
  c: ["gcc", "11"],
  cpp: ["gcc", "11"],
};

/**
 * All that another machine must install to grade as this one does, a line for each: the versions of the languages that
 * students may use and that the reference and the checkers are in, their packages, and the programs that the spec runs.
 */
export async function needsOf(spec: Spec): Promise<string[]> {
  const own = [spec.answeredBy.reference ?? [], spec.checkers].filter(({ length }) => length > 0);
  const entries = new Set([...acceptedBy(spec), ...own.map((files) => languageOfAll(files, spec))]);
  const needs = new Map([["nodejs", process.versions.node.split(".")[0]]]);
  const more: string[] = [];
  const toolchains = new Toolchains({ jobs: 1 });
  try {
    for (const { name, requirements } of entries) {
      const [tool, fallback] = TOOLS[name] ?? [];
      if (!tool || needs.has(tool)) continue;
      const language = await toolchains.language(name).catch((error: unknown) => {
        if (!(error instanceof GraderError)) throw error;
      });
      needs.set(tool, language?.release ?? fallback);
      for (const requirement of (language && (await requirements?.(spec))) || []) more.push(`pip ${requirement}`);
    }
  } finally {
    await toolchains.close();
  }
  const linters = spec.checks.map(({ test }) => (test.kind === "lint" ? test.command : undefined));
  const commands = [spec.toolchain?.build, spec.toolchain?.run, ...linters].flatMap((words) => words?.[0] ?? []);
  const programs = new Set(commands.filter((program) => !program.includes("/")));
  return [...[...needs].map((need) => need.join(" ")), ...more, ...[...programs].map((name) => `program ${name}`)];
}
