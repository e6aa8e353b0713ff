import type { Argv } from "yargs";
import { printableBlock } from "../report/printable.ts";
import { EXIT, graderFlags, graderOptions, jobsFlag, specFlag, withRepeatable } from "./flags.ts";

export function addAudit(cli: Argv): void {
  cli.command(
    "audit",
    "Find the faults that a spec would miss, and the cases that catch them",
    (flags) =>
      withRepeatable(flags, ["class"]).options({
        spec: { ...specFlag, demandOption: true, describe: "A built-in spec's name, or the path of a spec" },
        class: {
          type: "string",
          requiresArg: true,
          describe: "A class folder or an LMS download, whose programs take the place of the mutants",
        },
        format: { choices: ["text", "json"], default: "text", describe: "The form of the report" } as const,
        write: { type: "boolean", default: false, describe: "Add the missing cases to the spec's file" },
        jobs: jobsFlag,
        ...graderFlags,
      }),
    async (flags) => {
      const [{ auditReport, classAuditReport }, { showProgress }] = await Promise.all([
        import("../author/audit/report.ts"),
        import("./progress.ts"),
      ]);
      const progress = showProgress(flags.class ? "Searched students:" : "Graded edits of the reference:");
      const options = { ...graderOptions(flags), write: flags.write, onProgress: progress.update };
      const finish = (found: object, report: string, isWeak: boolean): void => {
        console.log(flags.format === "json" ? JSON.stringify(found, null, 2) : printableBlock(report));
        if (isWeak) process.exitCode = EXIT.pointsLost;
      };
      if (flags.class) {
        const { auditClass } = await import("../author/audit/audit-class.ts");
        const found = await auditClass(flags.spec, [flags.class].flat(), options).finally(progress.stop);
        finish(found, classAuditReport(flags.spec, found), found.cases.length > 0);
        if (found.ungraded.length > 0) process.exitCode = EXIT.graderFailed;
        return;
      }
      const { audit } = await import("../author/audit/audit.ts");
      const found = await audit(flags.spec, options).finally(progress.stop);
      finish(
        found,
        auditReport(flags.spec, found),
        found.hasNoPoints || found.survivors.some(({ differs }) => differs),
      );
    },
  );
}
