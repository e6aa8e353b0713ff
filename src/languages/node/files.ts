import type { SourceFiles } from "../source-files.ts";

export const files: SourceFiles = {
  extensions: [".ts", ".js"],
  isSource: (path) => /\.[cm]?[jt]s$/i.test(path) && !/\.d\.[cm]?ts$/i.test(path),
};
