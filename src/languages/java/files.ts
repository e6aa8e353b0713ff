import type { SourceFiles } from "../source-files.ts";

export const files: SourceFiles = {
  extensions: [".java"],
  isSource: (path) => /\.java$/i.test(path) && !/(^|\/)(module|package)-info\.java$/i.test(path),
};
