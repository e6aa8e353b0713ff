import type { Argv } from "yargs";
import { say } from "./flags.ts";

export function addInit(cli: Argv): void {
  cli.command(
    "init <reference>",
    "Start a spec from a reference solution",
    (flags) =>
      flags
        .positional("reference", { type: "string", demandOption: true, describe: "A source file, or a folder of them" })
        .options({ out: { type: "string", requiresArg: true, default: ".", describe: "The folder for spec.yaml" } }),
    async ({ reference, out }) => {
      const path = await (await import("../author/init.ts")).initSpec(reference, out, { onSlowStart: say });
      console.log(
        `Wrote ${path}. Set its points and inputs, add games with "rollgrade record", and prove it with "rollgrade verify".`,
      );
      console.log(`Both take --spec ${JSON.stringify(path)}.`);
    },
  );
}
