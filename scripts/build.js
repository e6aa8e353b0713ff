import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { execa } from "execa";

rmSync("dist", { recursive: true, force: true });
await execa("tsc", { preferLocal: true, stdio: "inherit" });
await import("./build-review.js");

// One file each, so that a sandbox has only that to show.
await build({
  entryPoints: {
    "node-runner": "src/languages/node/runner/main.ts",
    "node-plain": "src/languages/node/plain/main.ts",
    supervisor: "src/sandbox/supervisor/main.ts",
  },
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
  bundle: true,
  platform: "node",
  format: "esm",
});

// Loading some four hundred modules one by one took a third of a check's time. The library stays unbundled.
const { metafile } = await build({
  entryPoints: { main: "src/cli/main.ts", "class-thread": "src/course/class-thread.ts" },
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  minifyWhitespace: true,
  minifySyntax: true,
  platform: "node",
  format: "esm",
  external: ["esbuild"],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  metafile: true,
});
const bundled = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const licences = [...bundled].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, name), "utf8")}`),
);
writeFileSync("dist/cli/LICENSES.txt", licences.join("\n\n"));

// The grammars' packages are large and build native code when installed, so only their WebAssembly is shipped.
mkdirSync("dist/grammars");
const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
for (const name of Object.keys({ ...dependencies, ...devDependencies }).filter((name) =>
  name.includes("tree-sitter"),
)) {
  copyFileSync(join("node_modules", name, `${name}.wasm`), join("dist/grammars", `${name}.wasm`));
  copyFileSync(join("node_modules", name, "LICENSE"), join("dist/grammars", `${name}.LICENSE.txt`));
}

// Stored results are keyed on this, so that none outlives a change to the grader.
const stamp = createHash("sha256").update(readFileSync("package.json"));
for (const name of readdirSync("src", { recursive: true }).sort()) {
  if (/(?<!\.test)\.(ts|java|py|pl|c|h)$/.test(name)) stamp.update(readFileSync(join("src", name)));
}
writeFileSync("dist/stamp.txt", stamp.digest("hex"));
