import type { Argv } from "yargs";
import type { GradedClass } from "../course/grade-class.ts";
import { printable } from "../report/printable.ts";
import { EXIT, graderFlags, graderOptions, jobsFlag, specFlag, textOptions } from "./flags.ts";

export function addGrade(cli: Argv): void {
  cli.command(
    "grade <path>",
    "Grade a class: a folder with an entry for each student, or an LMS download. Name several to grade them as one.",
    (flags) =>
      flags
        .positional("path", { type: "string", demandOption: true })
        // The parser keeps only the last value of a list of paths, so the further ones are read from `_`.
        .strict(false)
        .strictOptions()
        .options({
          spec: { ...specFlag, demandOption: true },
          out: {
            type: "string",
            requiresArg: true,
            demandOption: true,
            describe: "The folder for results and reports",
          },
          gradebook: { type: "string", requiresArg: true, describe: "A gradebook export to fill in" },
          column: { type: "string", requiresArg: true, describe: "The title of the gradebook's column" },
          adjust: {
            type: "string",
            requiresArg: true,
            describe: "A YAML file of changes to marks, and the late policy",
          },
          jobs: jobsFlag,
          ...graderFlags,
        }),
    async (flags) => {
      const [{ gradeClass }, { showProgress }, { classSummary, markChanges }] = await Promise.all([
        import("../course/grade-class.ts"),
        import("./progress.ts"),
        import("../report/summary.ts"),
      ]);
      const { spec, out, gradebook, column, adjust } = flags;
      const progress = showProgress("Graded");
      const options = { ...graderOptions(flags), spec, out, gradebook, column, adjust, onProgress: progress.update };
      const graded = await gradeClass([flags.path, ...flags._.slice(1).map(String)], options).finally(progress.stop);
      const { results, earlier } = graded;
      const blocks = [
        classSummary(results, textOptions()),
        earlier ? markChanges(earlier, results) : "",
        ...closingBlocks(graded),
      ];
      process.stdout.write(blocks.filter(Boolean).join("\n"));
      const isIncomplete = graded.keptFromLastRun.length > 0 || results.some(({ score }) => score === null);
      process.exitCode = isIncomplete ? EXIT.graderFailed : EXIT.done;
    },
  );
}

function closingBlocks({ notices, gradebook, reportPath, importSteps }: GradedClass): string[] {
  const list = (heading: string, lines: string[] = []): string =>
    lines.length > 0 ? `${heading}:\n${lines.map((line) => `  ${printable(line)}\n`).join("")}` : "";
  return [
    list("Notices", notices),
    list("Not in the gradebook", gradebook?.unmatched),
    list("Ambiguous in the gradebook", gradebook?.ambiguous),
    list("Gradebook cells left as they were", gradebook?.kept),
    list("Before you import the gradebook", gradebook?.notices),
    list("To give marks and feedback back", importSteps),
    `${gradebook ? `Gradebook: ${gradebook.path} (${gradebook.filled} filled in)\n` : ""}Report: ${reportPath}\n`,
  ];
}
