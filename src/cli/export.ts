import { statSync } from "node:fs";
import { join } from "node:path";
import type { Argv } from "yargs";
import { say, specFlag } from "./flags.ts";
import { refuseToReplaceWork } from "./guard-output.ts";

export function addExport(cli: Argv): void {
  cli.command(
    "export <for>",
    "Write a pack for students to check against, or an autograder for Gradescope",
    (flags) =>
      flags.positional("for", { choices: ["student", "gradescope"] as const, demandOption: true }).options({
        spec: { ...specFlag, demandOption: true },
        out: {
          type: "string",
          requiresArg: true,
          describe: "The file to write",
          defaultDescription: "NAME.pack or NAME-gradescope.zip",
        },
      }),
    async (flags) => {
      const [{ loadSpec }, { replaceFile }] = await Promise.all([
        import("../spec/load.ts"),
        import("../support/files.ts"),
      ]);
      const spec = await loadSpec(flags.spec);
      const forStudents = flags.for === "student";
      const write = forStudents
        ? (await import("../author/export/pack.ts")).studentPack
        : (await import("../author/export/gradescope.ts")).gradescopeZip;
      const name = forStudents ? `${spec.name}.pack` : `${spec.name}-gradescope.zip`;
      const { out = name } = flags;
      const path = statSync(out, { throwIfNoEntry: false })?.isDirectory() ? join(out, name) : out;
      await refuseToReplaceWork(path, [flags.spec], name);
      await replaceFile(path, await write(spec, { onSlowStart: say }));
      console.log(path);
      const hidden = spec.checks.filter((check) => check.hidden).length;
      say(
        forStudents
          ? `Students run: rollgrade check FILE --spec ${name}\nHidden checks left out: ${hidden}.`
          : "Upload it as the assignment's autograder. It holds the hidden checks, so keep it from students.",
      );
    },
  );
}
