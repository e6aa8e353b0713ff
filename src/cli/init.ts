import { createInterface } from "node:readline/promises";
import type { Argv } from "yargs";
import type { StartedSpec } from "../author/init.ts";
import { UsageError } from "../model/errors.ts";
import { listed } from "../model/notation.ts";
import { roundPoints } from "../model/result.ts";
import { printableBlock } from "../report/printable.ts";
import { count } from "../report/wording.ts";
import { graderFlags, graderOptions, say } from "./flags.ts";

const MAX_SHOWN = 5;

export function addInit(cli: Argv): void {
  cli.command(
    "init [reference]",
    "Write a spec from a reference solution and the handout's samples",
    (flags) =>
      flags.positional("reference", { type: "string", describe: "A source file, or a folder of them" }).options({
        out: { type: "string", requiresArg: true, default: ".", describe: "The folder for spec.yaml" },
        samples: {
          type: "string",
          requiresArg: true,
          describe: "A folder of the handout's runs (1.in, with or without 1.out) and data files",
        },
        kind: {
          choices: ["program", "methods", "both"] as const,
          requiresArg: true,
          describe: "What students write; by default init decides, or asks",
        },
        tests: { type: "string", requiresArg: true, describe: "A folder of pairs such as 1.in and 1.out" },
        audit: {
          type: "boolean",
          default: true,
          describe: "Audit the spec and add what it misses; --no-audit skips that",
        },
        ...graderFlags,
      }),
    async (flags) => {
      const [{ startSpec }, { showProgress }] = await Promise.all([
        import("../author/init.ts"),
        import("./progress.ts"),
      ]);
      const progress = showProgress("Audited");
      const started = await startSpec(flags.reference, flags.out, {
        ...graderOptions(flags),
        ...{ samples: flags.samples, kind: flags.kind, tests: flags.tests, audit: flags.audit },
        ask: process.stdin.isTTY && process.stderr.isTTY ? askOnTerminal : undefined,
        onStage: (stage) => {
          progress.stop();
          say(printableBlock(`${stage}...`));
        },
        onProgress: progress.update,
      }).finally(progress.stop);
      console.log(printableBlock(report(started)));
      if (started.unfinished.length > 0) process.exitCode = 1;
    },
  );
}

async function askOnTerminal(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    for (;;) {
      const answer = (await terminal.question(`${printableBlock(question)} [y/N] `)).trim();
      if (/^(y|yes|n|no|)$/i.test(answer)) return /^y/i.test(answer);
    }
  } catch {
    throw new UsageError("Stopped at a question, so no spec was written.");
  } finally {
    terminal.close();
  }
}

/** What matters most comes first. */
function report({ path, items, unfinished, unreached, readings, gaps, audit }: StartedSpec): string {
  const lines = (unreached ?? []).map(({ file, line, text }) => `${file}:${line}  ${text}`);
  const edits = (audit?.left ?? []).map(
    ({ file, line, after }) => `An edit of ${file}:${line} keeps full marks: ${after || "without that line"}`,
  );
  const earned = audit?.stubEarns ?? [];
  const points = roundPoints(earned.reduce((sum, gain) => sum + gain.points, 0));
  const stub =
    earned.length > 0 ? `${count(points, "point")}, in ${listed(earned.map(({ item }) => item))}` : "nothing";
  return [
    ...section("The spec is NOT FINISHED:", unfinished),
    ...section(
      "No case reaches these lines of the reference. Show a run or a call that does in --samples:",
      few(lines),
    ),
    ...(unreached?.length === 0 ? ["The cases reach every line of the reference that is graded."] : []),
    ...(audit ? [`A stub of empty methods would earn ${stub}.`] : []),
    ...(audit?.added ? [`An audit of ${count(audit.mutants, "small edit")} added ${count(audit.added, "case")}.`] : []),
    ...section("Not covered:", [...gaps, ...few(edits)]),
    "",
    `Wrote ${path}, with ${items.length > 0 ? `${count(items.length, "item")}: ${listed(items)}` : "no item yet"}.`,
    ...readings,
    "Set its points, and take out any input that your handout does not allow.",
    `Then prove it with: rollgrade verify --spec ${JSON.stringify(path)}`,
  ]
    .join("\n")
    .trimStart();
}

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];
}

function few(lines: string[]): string[] {
  return lines.length > MAX_SHOWN + 1 ? [...lines.slice(0, MAX_SHOWN), `and ${lines.length - MAX_SHOWN} more`] : lines;
}
