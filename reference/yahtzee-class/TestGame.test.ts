import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { execa } from "execa";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/machine.ts";

test("TestGame prints 13 passes when it is run", async () => {
  const { stdout } = await execa(process.execPath, [buildTestGame()], { lines: true });
  expect(stdout).toEqual(Array.from({ length: 13 }, (_, index) => `Test ${index + 1} Passed`));
});

test("TestGame prints nothing when it is imported", async () => {
  const program = `import(${JSON.stringify(pathToFileURL(buildTestGame()))})`;
  expect((await execa(process.execPath, ["-e", program, "an-argument"])).stdout).toBe("");
});

test("TestGame fails the tests of random games once the stream has moved on", async () => {
  const program = `import(${JSON.stringify(pathToFileURL(buildTestGame()))})
    .then(({ TestGame }) => [TestGame.main(), TestGame.main()])`;
  const { stdout } = await execa(process.execPath, ["-e", program], { lines: true });
  expect(stdout.slice(13, 15)).toEqual(["Test 1 Failed", "Test 2 Passed"]);
});

function buildTestGame() {
  const outfile = join(tempFolder(), "TestGame.mjs");
  const entryPoints = [join(import.meta.dirname, "TestGame.ts")];
  buildSync({ entryPoints, outfile, bundle: true, platform: "node", format: "esm" });
  return outfile;
}
