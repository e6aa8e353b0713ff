import type { Argv } from "yargs";
import type { GradedClass } from "../course/grade-class.ts";
import { concernsOf } from "../report/concerns.ts";
import { printable } from "../report/printable.ts";
import { EXIT, graderFlags, graderOptions, jobsFlag, specFlag, textOptions, withRepeatable } from "./flags.ts";

export function addGrade(cli: Argv): void {
  cli.command(
    "grade <path>",
    "Grade a class: a folder with an entry for each student, or an LMS download. Name several to grade them as one.",
    (flags) =>
      withRepeatable(flags, ["adjust", "known", "starter"])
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
            describe: "A YAML file of changes to marks, and the late policy. Repeat it for several markers' files.",
          },
          known: {
            type: "string",
            requiresArg: true,
            describe: "Work from outside the class to compare with, such as an earlier term's. It may be repeated.",
          },
          starter: {
            type: "string",
            requiresArg: true,
            describe: "Code that students started from, which is no sign of copying. It may be repeated.",
          },
          "show-hidden": { type: "boolean", describe: "Give the inputs and answers of hidden checks in the feedback" },
          jobs: jobsFlag,
          ...graderFlags,
        }),
    async (flags) => {
      const [{ gradeClass }, { showProgress }, { classSummary, markChanges, specQuestions, strongestLeads }] =
        await Promise.all([
          import("../course/grade-class.ts"),
          import("./progress.ts"),
          import("../report/summary.ts"),
        ]);
      const { spec, out, gradebook, column, adjust, known, starter } = flags;
      const progress = showProgress("Graded");
      const options = {
        ...graderOptions(flags),
        spec,
        out,
        gradebook,
        column,
        adjust,
        known,
        starter,
        showHidden: flags.showHidden,
        onProgress: progress.update,
      };
      const graded = await gradeClass([flags.path, ...flags._.slice(1).map(String)], options).finally(progress.stop);
      const { results, earlier } = graded;
      const blocks = [
        specQuestions(results, textOptions()),
        classSummary(results, textOptions()),
        earlier ? markChanges(earlier, results) : "",
        strongestLeads(graded.similarity, results),
        ...closingBlocks(graded),
        results.some((result) => concernsOf(result).length > 0)
          ? `To decide and mark in the browser: rollgrade review ${quoted(out)}\n`
          : "",
      ];
      process.stdout.write(blocks.filter(Boolean).join("\n"));
      const isIncomplete = graded.keptFromLastRun.length > 0 || results.some(({ score }) => score === null);
      process.exitCode = isIncomplete ? EXIT.graderFailed : EXIT.done;
    },
  );
}

function quoted(path: string): string {
  return /\s/.test(path) ? `"${path}"` : path;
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
