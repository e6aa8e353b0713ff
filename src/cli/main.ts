import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import yargs from "yargs";
import { GraderError, UsageError } from "../model/errors.ts";
import { printableBlock } from "../report/printable.ts";
import { writeFailure } from "../support/files.ts";
import { packageRoot } from "../support/places.ts";
import { addAudit } from "./audit.ts";
import { addCheck } from "./check.ts";
import { addDoctor } from "./doctor.ts";
import { addExport } from "./export.ts";
import { EXIT, PARSING } from "./flags.ts";
import { addGrade } from "./grade.ts";
import { addInit } from "./init.ts";
import { addPlay, addRecord } from "./play.ts";
import { addReview } from "./review.ts";
import { addVerify } from "./verify.ts";

/** Each command imports its work only when it is run, so that none pays for the others' start-up. */
export async function main(args: string[]): Promise<void> {
  // The harness shares the cores with compilers and runners. Inlining would take more from them than it gives back.
  setFlagsFromString("--no-turbo-inlining");
  // For the same reason, the collector's helper threads would mostly wait for a core.
  setFlagsFromString("--no-parallel-scavenge");
  // Exiting, unlike dying of the signal, runs the handlers that end runners and remove scratch folders.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  // Progress that nobody reads, as after `2>&1 | head -1`, must not stop the work.
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader that has left wanted no more. Any other failure means that the output was lost.
    if (error.code === "EPIPE") process.exit();
    process.stderr.write(`${writeFailure("the standard output", error).message}\n`);
    process.exit(EXIT.graderFailed);
  });

  const { version } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")) as { version: string };
  const cli = yargs(args)
    .scriptName("rollgrade")
    .version(version)
    .locale("en")
    .parserConfiguration(PARSING)
    .strict()
    .recommendCommands()
    .demandCommand(1, "Name a command.")
    .wrap(Math.min(100, process.stdout.columns ?? 100))
    .fail((message, error) => {
      throw message ? new UsageError(`${message}\nRun "rollgrade --help" for the commands and their options.`) : error;
    });
  for (const add of [
    addCheck,
    addGrade,
    addReview,
    addVerify,
    addAudit,
    addPlay,
    addRecord,
    addInit,
    addExport,
    addDoctor,
  ])
    add(cli);

  try {
    await cli.parseAsync();
  } catch (error) {
    const isForeseen =
      error instanceof UsageError || error instanceof GraderError || (error instanceof Error && "syscall" in error);
    process.stderr.write(
      `${printableBlock(isForeseen ? error.message : `The grader failed: ${error instanceof Error ? error.stack : error}`)}\n`,
    );
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.graderFailed;
  }
}
