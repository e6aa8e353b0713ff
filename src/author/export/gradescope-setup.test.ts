import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folderOf, inProject, readText } from "../../../test/cli.ts";
import { findOnPath } from "../../sandbox/isolation.ts";

test.runIf(process.platform === "linux").each([
  ["no JDK", undefined, true],
  ["JDK 8", "javac 1.8.0_392", true],
  ["JDK 11 after a note", "Picked up JAVA_TOOL_OPTIONS: -Xmx512m\njavac 11.0.2", true],
  ["JDK 21 after a note", "Picked up JAVA_TOOL_OPTIONS: -Xss4m\njavac 21", false],
])("setup.sh installs a JDK only where it must: %s", async (_, javacSays, installs) => {
  const scripts = { "apt-get": 'echo "$@"', node: "", npm: "", ...(javacSays && { javac: `echo '${javacSays}'` }) };
  const bin = folderOf(Object.fromEntries(Object.entries(scripts).map(([name, body]) => [name, `#!/bin/sh\n${body}`])));
  for (const name of Object.keys(scripts)) chmodSync(join(bin, name), 0o755);
  for (const name of ["dirname", "mkdir", "sed", "grep", "head"]) symlinkSync(findOnPath(name), join(bin, name));
  // A path with a large number in it, since bash names the script when it complains.
  const root = folderOf({ "99/setup.sh": readText(inProject("src/author/export/gradescope/setup.sh")) });
  const { stdout } = await execa(findOnPath("bash"), ["99/setup.sh"], { cwd: root, env: { PATH: bin } });
  expect(stdout.includes("openjdk")).toBe(installs);
  expect(stdout).toContain("python3");
});
