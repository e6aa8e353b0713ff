import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { execa } from "execa";

rmSync("dist", { recursive: true, force: true });
await execa("tsc", { preferLocal: true, stdio: "inherit" });

// One file, so that a sandbox has only that to show.
await build({
  entryPoints: ["src/languages/node/runner/main.ts"],
  outfile: "dist/node-runner.mjs",
  bundle: true,
  platform: "node",
  format: "esm",
});

// Stored results are keyed on this, so that none outlives a change to the grader.
const stamp = createHash("sha256").update(readFileSync("package.json"));
for (const name of readdirSync("src", { recursive: true }).sort()) {
  if (/(?<!\.test)\.(ts|java)$/.test(name)) stamp.update(readFileSync(join("src", name)));
}
writeFileSync("dist/stamp.txt", stamp.digest("hex"));
