import type { Argv } from "yargs";
import type { Verdict } from "../author/verify/verify.ts";
import { unmarkedPoints } from "../model/result.ts";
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
      const [{ verify, NoSuchFixture }, { loadSpec }, { showProgress }] = await Promise.all([
        import("../author/verify/verify.ts"),
        import("../spec/load.ts"),
        import("./progress.ts"),
      ]);
      const names = flags.spec === undefined ? builtInNames() : [flags.spec];
      const unmatched: string[] = [];
      for (const name of names) {
        const spec = await loadSpec(name);
        const progress = showProgress(`${spec.name}: graded`);
        try {
          report(
            spec.name,
            await verify(spec, { ...graderOptions(flags), only: flags.only, onProgress: progress.update }).finally(
              progress.stop,
            ),
          );
        } catch (error) {
          if (!(error instanceof NoSuchFixture)) throw error;
          if (unmatched.push(error.message) === names.length) throw new NoSuchFixture(unmatched.join(" "));
        }
      }
    },
  );
}

function report(name: string, verdicts: Verdict[]): void {
  const reference = verdicts.find((verdict) => verdict.name === "the reference");
  const fixtures = verdicts.filter((verdict) => verdict !== reference);
  const failed = verdicts.filter(({ surprises }) => surprises.length > 0);
  for (const verdict of failed)
    console.log(printableBlock(`FAIL ${verdict.name}\n  ${verdict.surprises.join("\n  ")}`));
  const { result, prompts } = reference ?? {};
  if (prompts)
    console.log(printableBlock(`These lines of the reference are taken for prompts:\n  ${prompts.join("\n  ")}`));
  const mark = result
    ? `gets ${result.score}/${result.maxScore - unmarkedPoints(result)}`
    : "does not agree with the spec";
  const held = fixtures.filter((fixture) => !failed.includes(fixture)).length;
  const findings = [
    reference && `the reference ${mark}`,
    fixtures.length > 0 && `${held} of ${fixtures.length} fixtures get their stated result`,
  ];
  console.log(`${name}: ${findings.filter(Boolean).join("; ")}.`);
  if (failed.length > 0) process.exitCode = EXIT.pointsLost;
}
