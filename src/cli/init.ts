import type { Argv } from "yargs";
import type { StartedSpec } from "../author/init.ts";
import { listed } from "../model/notation.ts";
import { printableBlock } from "../report/printable.ts";
import { count } from "../report/wording.ts";
import { graderFlags, graderOptions } from "./flags.ts";

const MAX_SHOWN = 5;

export function addInit(cli: Argv): void {
  cli.command(
    "init [reference]",
    "Write a spec from a reference solution, or from .in and .out files",
    (flags) =>
      flags.positional("reference", { type: "string", describe: "A source file, or a folder of them" }).options({
        out: { type: "string", requiresArg: true, default: ".", describe: "The folder for spec.yaml" },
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
      const options = { ...graderOptions(flags), tests: flags.tests, audit: flags.audit, onProgress: progress.update };
      const started = await startSpec(flags.reference, flags.out, options).finally(progress.stop);
      console.log(printableBlock(report(started)));
    },
  );
}

function report({ path, items, gaps, audit }: StartedSpec): string {
  const left = (audit?.left ?? []).map(
    ({ file, line, after }) => `An edit of ${file}:${line} keeps full marks: ${after || "without that line"}`,
  );
  const more =
    left.length > MAX_SHOWN ? [`So do ${left.length - MAX_SHOWN} more edits. "rollgrade audit" lists them.`] : [];
  const uncovered = [...gaps, ...left.slice(0, MAX_SHOWN), ...more];
  return [
    `Wrote ${path}, with ${items.length > 0 ? `${count(items.length, "item")}: ${listed(items)}` : "no item yet"}.`,
    ...(audit
      ? [
          `It caught ${audit.caught} of ${count(audit.mutants, "small edit")} of the reference.${audit.added > 0 ? ` ${count(audit.added, "case")} that it lacked ${audit.added === 1 ? "was" : "were"} added.` : ""}`,
        ]
      : []),
    ...(uncovered.length > 0 ? ["Not covered:", ...uncovered.map((line) => `  ${line}`)] : []),
    "Set its points, and take out any input that your handout does not allow.",
    `Then prove it with: rollgrade verify --spec ${JSON.stringify(path)}`,
  ].join("\n");
}
