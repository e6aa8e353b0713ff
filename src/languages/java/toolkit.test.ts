import { mkdirSync, readdirSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { checked, folderOf } from "../../../test/cli.ts";
import { hasJdk, tempFolder } from "../../../test/machine.ts";
import { javaProbe, probeSpec } from "../../../test/small-specs.ts";
import { findJdk } from "./jdk.ts";

const USES_A_FILE = `try (PrintWriter out = new PrintWriter("données Ł.txt")) { out.print("fine"); }
  return new Scanner(new File("données Ł.txt")).next();`;

test.runIf(hasJdk())("Java is graded in folders with any letters, and a cut jar or archive is rebuilt", async () => {
  const [cache, temp] = ["Łukasz é", "Zoë 张"].map((name) => join(tempFolder(), name));
  mkdirSync(temp);
  const env = { ROLLGRADE_CACHE: cache, TMPDIR: temp, TEMP: temp };
  const [submission, spec] = [folderOf(javaProbe({ files: USES_A_FILE })), probeSpec(["files"])];
  const check = (isolation) => checked(submission, ["--spec", spec, "--no-cache", "--isolation", isolation], { env });
  expect(await check("guard")).toMatchObject({ status: "graded", score: 1 });

  for (const path of readdirSync(cache, { recursive: true }))
    if (/\.(jar|jsa)$/.test(path)) truncateSync(join(cache, path), 5000);
  expect(await check("auto")).toMatchObject({ status: "graded", score: 1 });
});

test.runIf(hasJdk() && process.platform !== "win32")(
  "JAVA_HOME may be a folder of links, as Homebrew's is",
  async () => {
    const [jdk, links] = [await findJdk(), tempFolder()];
    mkdirSync(join(links, "bin"));
    symlinkSync(jdk.tool("javac"), join(links, "bin", "javac"));
    vi.stubEnv("JAVA_HOME", links).stubEnv("PATH", "");
    onTestFinished(() => vi.unstubAllEnvs());
    expect((await findJdk()).home).toBe(jdk.home);
  },
);
