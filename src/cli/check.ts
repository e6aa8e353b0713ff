import { setTimeout } from "node:timers/promises";
import type { Argv } from "yargs";
import type { CheckOptions } from "../course/check.ts";
import { messageOf } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import { printableBlock } from "../report/printable.ts";
import { digest } from "../support/places.ts";
import { EXIT, graderFlags, graderOptions, say, specFlag, textOptions } from "./flags.ts";

const REPORTS = {
  text: async (result) => (await import("../report/text.ts")).textReport(result, textOptions()),
  json: async (result) => `${JSON.stringify(result, null, 2)}\n`,
  html: async (result) => (await import("../report/html/index.ts")).studentPage(result),
  junit: async (result) => (await import("../report/junit.ts")).junitReport(result),
  gradescope: async (result) => (await import("../report/gradescope.ts")).gradescopeReport(result),
} satisfies Record<string, (result: Result) => Promise<string>>;

type Format = keyof typeof REPORTS;

const LOOK_EVERY_MS = 300;

export function addCheck(cli: Argv): void {
  cli.command(
    "check <path>",
    "Grade one file, folder or zip",
    (flags) =>
      flags.positional("path", { type: "string", demandOption: true }).options({
        spec: { ...specFlag, defaultDescription: "the built-in one that fits" },
        format: { choices: Object.keys(REPORTS) as Format[], default: "text" as Format },
        watch: { type: "boolean", describe: "Check again whenever the files change" },
        ...graderFlags,
      }),
    async (flags) => {
      const options = { ...graderOptions(flags), spec: flags.spec };
      if (flags.watch) return watch(flags.path, options, flags.format);
      const result = await (await import("../course/check.ts")).check(flags.path, options);
      process.stdout.write(await REPORTS[flags.format](result));
      if (result.score === null && flags.format !== "text") say(printableBlock(result.message ?? ""));
      const isFull = result.status === "graded" && result.score === result.maxScore;
      process.exitCode = result.score === null ? EXIT.graderFailed : isFull ? EXIT.done : EXIT.pointsLost;
    },
  );
}

/** Looks at the files rather than listening for events, which editors that save by renaming confuse. */
async function watch(path: string, options: CheckOptions, format: Format): Promise<never> {
  const [{ checkIn }, { readSubmission }, { Toolchains }] = await Promise.all([
    import("../course/check.ts"),
    import("../course/intake/read-submission.ts"),
    import("../grading/toolchains.ts"),
  ]);
  const toolchains = new Toolchains(options);
  for (let seen: string | undefined; ; await setTimeout(LOOK_EVERY_MS)) {
    try {
      const submission = await readSubmission(path);
      if (digest(submission) === seen) continue;
      const report = await REPORTS[format](await checkIn(toolchains, submission, path, options));
      seen = digest(submission);
      console.clear();
      process.stdout.write(report);
      say("\nWatching for changes. Press Ctrl-C to stop.");
    } catch (error) {
      if (seen === undefined) throw await toolchains.close().then(() => error);
      if (seen !== messageOf(error)) say(printableBlock(messageOf(error)));
      seen = messageOf(error);
    }
  }
}
