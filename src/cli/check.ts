import { extname } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Argv } from "yargs";
import type { CheckOptions } from "../course/check.ts";
import { messageOf } from "../model/errors.ts";
import { lostNothing, type Result } from "../model/result.ts";
import { type FeedbackOptions, forStudent } from "../report/audience.ts";
import { printableBlock } from "../report/printable.ts";
import type { TextOptions } from "../report/text.ts";
import { digest } from "../support/digest.ts";
import { replaceFile } from "../support/files.ts";
import { EXIT, graderFlags, graderOptions, say, specFlag, textOptions } from "./flags.ts";
import { refuseToReplaceWork } from "./guard-output.ts";

const REPORTS = {
  text: async (result, style) => (await import("../report/text.ts")).textReport(result, style),
  json: async (result) => `${JSON.stringify(forStudent(result), null, 2)}\n`,
  html: async (result, style) => (await import("../report/html/index.ts")).studentPage(result, style),
  junit: async (result) => (await import("../report/junit.ts")).junitReport(result),
  gradescope: async (result) => (await import("../report/gradescope.ts")).gradescopeReport(result),
} satisfies Record<string, (result: Result, style: TextOptions & FeedbackOptions) => Promise<string>>;

type Format = keyof typeof REPORTS;

/** How a report is given: in which format, and in which file if not on standard output. */
interface Output extends FeedbackOptions {
  format: Format;
  out?: string;
}

const FORMAT_OF_ENDING: Record<string, Format> = { ".html": "html", ".htm": "html", ".json": "json", ".xml": "junit" };
const LOOK_EVERY_MS = 300;

export function addCheck(cli: Argv): void {
  cli.command(
    "check <path>",
    "Grade one file, folder or zip",
    (flags) =>
      flags.positional("path", { type: "string", demandOption: true }).options({
        spec: { ...specFlag, defaultDescription: "the built-in one that fits" },
        format: { choices: Object.keys(REPORTS) as Format[], defaultDescription: "text, or what --out ends in" },
        out: { type: "string", requiresArg: true, describe: "Write the report to this file" },
        watch: { type: "boolean", describe: "Check again whenever the files change" },
        "show-hidden": {
          type: "boolean",
          describe: "Give the inputs and answers of hidden checks in an HTML page too",
        },
        ...graderFlags,
      }),
    async (flags) => {
      const options = { ...graderOptions(flags), spec: flags.spec };
      const { path, spec, out, format = FORMAT_OF_ENDING[extname(out ?? "").toLowerCase()] ?? "text" } = flags;
      if (out !== undefined) await refuseToReplaceWork(out, [path, spec ?? path], "feedback.html");
      const output = { format, out, showHidden: flags.showHidden };
      if (flags.watch) return watch(path, options, output);
      const result = await (await import("../course/check.ts")).check(path, options);
      await report(result, output);
      if (result.score === null && (format !== "text" || out)) say(printableBlock(result.message ?? ""));
      const isFull = lostNothing(result);
      process.exitCode = result.score === null ? EXIT.graderFailed : isFull ? EXIT.done : EXIT.pointsLost;
    },
  );
}

async function report(result: Result, { format, out, showHidden }: Output): Promise<void> {
  if (out === undefined)
    return void process.stdout.write(await REPORTS[format](result, { ...textOptions(), showHidden }));
  await replaceFile(out, await REPORTS[format](result, { colour: false, showHidden }));
  say(`Report: ${out}`);
}

/** Looks at the files rather than listening for events, which editors that save by renaming confuse. */
async function watch(path: string, options: CheckOptions, output: Output): Promise<never> {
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
      const result = await checkIn(toolchains, submission, path, options);
      seen = digest(submission);
      console.clear();
      await report(result, output);
      say("\nWatching for changes. Press Ctrl-C to stop.");
    } catch (error) {
      if (seen === undefined) throw await toolchains.close().then(() => error);
      if (seen !== messageOf(error)) say(printableBlock(messageOf(error)));
      seen = messageOf(error);
    }
  }
}
