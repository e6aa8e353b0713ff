import type { Argv } from "yargs";
import { messageOf } from "../model/errors.ts";
import { cacheFolder } from "../support/places.ts";
import { EXIT, say } from "./flags.ts";

const OLDEST_NODE = "20.19";

export function addDoctor(cli: Argv): void {
  cli.command("doctor", "Report the JDK, Node and isolation found here, with the fix for each lack", {}, async () => {
    const [{ Toolchains }, { specSchema }] = await Promise.all([
      import("../grading/toolchains.ts"),
      import("../spec/schema.ts"),
    ]);
    const toolchains = new Toolchains({ onSlowStart: say });
    const report = (subject: string, finding: string): void => console.log(`${subject.padEnd(11)} ${finding}`);
    for (const [name, subject] of [
      ["node", "Node"],
      ["java", "Java"],
    ] as const) {
      try {
        const { language, isolation } = await toolchains.toolchain(name, { limits: specSchema.shape.limits.parse({}) });
        report(subject, language.version);
        report(
          "  isolation",
          isolation.lack
            ? `${isolation.name}: no bubblewrap, since ${isolation.lack}. ${bubblewrapFix(isolation.lack)}`
            : isolation.name,
        );
      } catch (error) {
        report(subject, messageOf(error));
        process.exitCode = EXIT.graderFailed;
      }
    }
    if (process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0) {
      report("Node", `This one is too old. Install Node ${OLDEST_NODE} or later.`);
      process.exitCode = EXIT.graderFailed;
    }
    report("Cache", cacheFolder());
    await toolchains.close();
  });
}

function bubblewrapFix(lack: string): string {
  if (process.platform !== "linux") return "For more, grade in a Linux virtual machine or in WSL.";
  if (lack.includes("not installed")) return 'Install it, as with "sudo apt install bubblewrap".';
  return "It needs version 0.7 or later and unprivileged user namespaces, which containers and some distributions forbid.";
}
