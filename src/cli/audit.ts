import type { Argv } from "yargs";
import { printableBlock } from "../report/printable.ts";
import { EXIT, graderFlags, graderOptions, jobsFlag, specFlag } from "./flags.ts";

export function addAudit(cli: Argv): void {
  cli.command(
    "audit",
    "Find the faults that a spec would miss, and the cases that catch them",
    (flags) =>
      flags.options({
        spec: { ...specFlag, demandOption: true, describe: "A built-in spec's name, or the path of a spec" },
        format: { choices: ["text", "json"], default: "text", describe: "The form of the report" } as const,
        write: { type: "boolean", default: false, describe: "Add the missing cases to the spec's file" },
        jobs: jobsFlag,
        ...graderFlags,
      }),
    async (flags) => {
      const [{ audit }, { auditReport }, { showProgress }] = await Promise.all([
        import("../author/audit/audit.ts"),
        import("../author/audit/report.ts"),
        import("./progress.ts"),
      ]);
      const progress = showProgress("Graded edits of the reference:");
      const options = { ...graderOptions(flags), write: flags.write, onProgress: progress.update };
      const found = await audit(flags.spec, options).finally(progress.stop);
      console.log(
        flags.format === "json" ? JSON.stringify(found, null, 2) : printableBlock(auditReport(flags.spec, found)),
      );
      if (found.hasNoPoints || found.survivors.some(({ differs }) => differs)) process.exitCode = EXIT.pointsLost;
    },
  );
}
