import type { Argv } from "yargs";
import { printableBlock } from "../report/printable.ts";
import { builtInNames } from "../spec/locate.ts";
import { EXIT, graderFlags, graderOptions, jobsFlag, specFlag } from "./flags.ts";

export function addVerify(cli: Argv): void {
  cli.command(
    "verify",
    "Prove a spec: its reference gets full marks, and each fixture its stated result",
    (flags) =>
      flags.options({
        spec: { ...specFlag, defaultDescription: "all built-in specs" },
        only: { type: "string", requiresArg: true, describe: "Only the fixtures whose names hold this text" },
        jobs: jobsFlag,
        ...graderFlags,
      }),
    async (flags) => {
      const [{ verify }, { loadSpec }, { showProgress }] = await Promise.all([
        import("../author/verify/verify.ts"),
        import("../spec/load.ts"),
        import("./progress.ts"),
      ]);
      for (const name of flags.spec === undefined ? builtInNames() : [flags.spec]) {
        const spec = await loadSpec(name);
        const progress = showProgress(`${spec.name}: graded`);
        const verdicts = await verify(spec, {
          ...graderOptions(flags),
          only: flags.only,
          onProgress: progress.update,
        }).finally(progress.stop);
        const [reference, ...fixtures] = verdicts;
        const failed = verdicts.filter(({ surprises }) => surprises.length > 0);
        for (const verdict of failed)
          console.log(printableBlock(`FAIL ${verdict.name}\n  ${verdict.surprises.join("\n  ")}`));
        const mark = reference?.result
          ? `gets ${reference.result.score}/${reference.result.maxScore}`
          : "does not agree with the spec";
        const held = fixtures.filter((fixture) => !failed.includes(fixture)).length;
        console.log(
          `${spec.name}: the reference ${mark}${fixtures.length > 0 ? `; ${held} of ${fixtures.length} fixtures get their stated result` : ""}.`,
        );
        if (failed.length > 0) process.exitCode = EXIT.pointsLost;
      }
    },
  );
}
