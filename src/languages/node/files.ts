import { posix } from "node:path";
import type { SourceFiles } from "../source-files.ts";

const BUILD_FOLDERS = ["build", "dist", "out"];
const IMPORTABLE = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];

export const files: SourceFiles = {
  extensions: [".ts", ".js"],
  isSource: (path) => /\.[cm]?[jt]s$/i.test(path) && !/\.d\.[cm]?ts$/i.test(path),
  toolFolders: ["node_modules"],
  isGeneratedFolder: (name) => BUILD_FOLDERS.includes(name),
  importsOf: async ({ path, text }) => {
    const { relativeImports } = await import("./relative-imports.ts");
    return relativeImports(text).map((specifier) => filesMeantBy(posix.join(posix.dirname(path), specifier)));
  },
};

/** TypeScript imports `dice.ts` as `dice.js`, and `require` needs no extension. */
function filesMeantBy(path: string): string[] {
  const completed = [path, posix.join(path, "index")].flatMap((stem) => IMPORTABLE.map((ending) => stem + ending));
  return [path, path.replace(/js$/, "ts"), ...completed].filter(files.isSource);
}
