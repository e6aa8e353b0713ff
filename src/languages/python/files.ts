import { posix } from "node:path";
import type { SourceFiles } from "../source-files.ts";
import { classNameFor } from "./names.ts";

const IMPORT = /^[ \t]*(?:from[ \t]+([\p{L}\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|[^#;\r\n]+)/gmu;

export const files: SourceFiles = {
  extensions: [".py"],
  isSource: (path) => /\.(py|ipynb)$/i.test(path),
  classNameFor,
  toolFolders: ["__pycache__", "site-packages", "__pypackages__"],
  // A virtual environment may have any name.
  isGeneratedFolder: (_name, contents) => contents.includes("pyvenv.cfg") || contents.includes("conda-meta"),
  adviceOn: (path) =>
    /\.pyc$/i.test(path) ? "A .pyc file is what Python compiles. Hand in the .py file that you wrote." : undefined,
  importsOf: async ({ path, text }) => importedNames(text).map((name) => filesMeantBy(name, posix.dirname(path))),
};

/** The full name of each module that a text may import. */
export function importedNames(text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(([, from, list = ""]) => {
    const names = list.split(",").flatMap((item) => item.match(/[\p{L}\w.]+/u) ?? []);
    return from ? [from, ...names.map((name) => memberOf(from, name))] : names;
  });
}

/** What `from module import member` names, if the member is a module too. */
export function memberOf(module: string, member: string): string {
  return module.endsWith(".") ? module + member : `${module}.${member}`;
}

/** The path, without an ending, that a module's name leads to from a folder. Each dot after a first goes up a folder. */
export function placeOf(name: string, folder: string): string {
  const dots = name.length - name.replace(/^\.+/, "").length;
  return posix.join(folder, "../".repeat(Math.max(0, dots - 1)), name.slice(dots).replaceAll(".", "/"));
}

export function filesMeantBy(name: string, folder: string): string[] {
  const place = placeOf(name, folder);
  return [`${place}.py`, posix.join(place, "__init__.py")];
}
