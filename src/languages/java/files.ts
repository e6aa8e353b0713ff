import type { SourceFiles } from "../source-files.ts";

const BUILD_FOLDERS = ["build", "dist", "out", "target"];
/** Javadoc writes one of these beside its scripts. */
const JAVADOC_MARKS = ["element-list", "package-list"];

export const files: SourceFiles = {
  extensions: [".java"],
  isSource: (path) => /\.java$/i.test(path) && !/(^|\/)(module|package)-info\.java$/i.test(path),
  toolFolders: ["nbproject"],
  isGeneratedFolder: (name, contents) =>
    BUILD_FOLDERS.includes(name) ||
    (contents.some((inner) => JAVADOC_MARKS.includes(inner)) && !contents.some(files.isSource)),
  isArchive: (path) => /\.jar$/i.test(path),
  adviceOn: (path) =>
    /\.class$/i.test(path)
      ? "A .class file is what the compiler makes. Hand in the .java file that you wrote."
      : undefined,
};
