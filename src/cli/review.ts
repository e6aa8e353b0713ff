import { once } from "node:events";
import type { Argv } from "yargs";
import { UsageError } from "../model/errors.ts";
import { say, wholeNumber } from "./flags.ts";

const HIGHEST_PORT = 65_535;

export function addReview(cli: Argv): void {
  cli.command(
    "review <folder>",
    "Settle doubtful marks and award manual points in the browser, for a folder that grade wrote",
    (flags) =>
      flags.positional("folder", { type: "string", demandOption: true }).options({
        adjust: {
          type: "string",
          requiresArg: true,
          describe: "The file for your decisions",
          defaultDescription: "the one that grade was given, or adjustments.yaml in the folder",
        },
        port: { type: "string", requiresArg: true, describe: "The port to serve on", defaultDescription: "a free one" },
      }),
    async (flags) => {
      const port = wholeNumber("--port", flags.port, 0);
      if (port && port > HIGHEST_PORT) throw new UsageError(`--port is ${port}. It must be at most ${HIGHEST_PORT}.`);
      const { serveReview } = await import("../review/server.ts");
      const server = await serveReview(flags.folder, { adjust: flags.adjust, port });
      const stopped = askedToStop();
      process.stdout.write(`Open ${server.url}\n`);
      say(`Each decision is saved at once in ${server.adjustmentsPath}. Press Ctrl-C when you are done.`);
      await stopped;
      await server.close();
      say(`The reports in ${flags.folder} hold every decision.`);
    },
  );
}

/** The first signal lets the reports catch up. A second ends the command at once, as it does any other. */
async function askedToStop(): Promise<void> {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  const exits = signals.flatMap((signal) => process.listeners(signal).map((exit) => ({ signal, exit })));
  for (const { signal, exit } of exits) process.off(signal, exit);
  await Promise.race(signals.map((signal) => once(process, signal)));
  for (const { signal, exit } of exits) process.on(signal, exit);
}
