import type { Argv } from "yargs";
import { EXIT, say } from "./flags.ts";

export function addDoctor(cli: Argv): void {
  cli.command(
    "doctor",
    "Try each language and its isolation here, and give the fix for each lack",
    { spec: { type: "string", describe: "Try only this assignment's languages, and look for its packages" } },
    async ({ spec }) => {
      const { examineMachine } = await import("./doctor-findings.ts");
      for await (const { subject, lines, isFault } of examineMachine(say, spec)) {
        console.log([subject, ...lines.map((line) => `  ${line}`)].join("\n"));
        if (isFault) process.exitCode = EXIT.graderFailed;
      }
    },
  );
}
