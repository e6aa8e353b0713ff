import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folderOf, inProject, readText } from "../../../test/cli.ts";
import { hasPython } from "../../../test/machine.ts";
import { SUMS_SPEC, sumsSpec } from "../../../test/small-specs.ts";
import { findOnPath } from "../../sandbox/programs.ts";
import { loadSpec } from "../../spec/load.ts";
import { needsOf } from "./needs.ts";

test.runIf(hasPython())(
  "the export asks for this machine's versions of the spec's languages, and no others",
  async () => {
    const needs = await needsOf(await loadSpec(sumsSpec(`${SUMS_SPEC}languages: [python]\n`)));
    const python = process.platform === "win32" ? "python" : "python3";
    const { stdout } = await execa(python, ["--version"]);
    expect(needs).toEqual([
      `nodejs ${Number.parseInt(process.versions.node, 10)}`,
      `python ${/\d+\.\d+/.exec(stdout)}`,
    ]);
  },
);

test.runIf(process.platform === "linux").each([
  ["no JDK", undefined, true],
  ["JDK 8", "javac 1.8.0_392", true],
  ["JDK 17 after a note", "Picked up JAVA_TOOL_OPTIONS: -Xmx21m\njavac 17.0.2", true],
  ["JDK 21 after a note", "Picked up JAVA_TOOL_OPTIONS: -Xss4m\njavac 21", false],
])("setup.sh installs the spec's versions only where the image has others: %s", async (_, javacSays, installs) => {
  const scripts = {
    ...Object.fromEntries(["apt-get", "micromamba", "npm", "chmod"].map((name) => [name, `echo ${name} "$@"`])),
    node: "echo 22",
    ...(javacSays && { javac: `echo '${javacSays}'` }),
  };
  const bin = folderOf(Object.fromEntries(Object.entries(scripts).map(([name, body]) => [name, `#!/bin/sh\n${body}`])));
  for (const name of Object.keys(scripts)) chmodSync(join(bin, name), 0o755);
  for (const name of ["dirname", "mkdir", "sed"]) symlinkSync(findOnPath(name), join(bin, name));
  const root = folderOf({
    "source/setup.sh": readText(inProject("src/author/export/gradescope/setup.sh")),
    "source/needs.txt": "nodejs 22\nopenjdk 21\npython 3.13\nprogram ruby\n",
  });
  const { stdout } = await execa(findOnPath("bash"), ["source/setup.sh"], { cwd: root, env: { PATH: bin } });
  expect(stdout).toMatch(installs ? /conda-forge openjdk=21 python=3.13$/m : /conda-forge python=3.13$/m);
  expect(stdout).toMatch(/apt-get install.* ruby$/m);
});
