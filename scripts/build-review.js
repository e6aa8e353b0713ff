import { readFileSync } from "node:fs";
import { build } from "esbuild";

const PAGES = { "report-page": "src/report/page/main.tsx", "review-page": "src/review/page/main.tsx" };
const LIBRARIES = ["preact/LICENSE", "diff/LICENSE", "strip-ansi/license", "highlight.js/LICENSE"];

// Each page carries its whole script, and so the licences of the libraries in it.
const licences = LIBRARIES.map((path) => `${path}\n${readFileSync(`node_modules/${path}`, "utf8")}`);
await build({
  entryPoints: PAGES,
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  banner: { js: `/*!\n${licences.join("\n")}*/` },
});
