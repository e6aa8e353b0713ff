import { readdirSync } from "node:fs";
import { GraderError } from "../../model/errors.ts";
import type { Spec } from "../../model/spec.ts";
import type { Module } from "./compiler.ts";
import type { Imports } from "./imports.ts";
import type { Interpreter } from "./interpreter.ts";

/** What the guard must know of the machine and the program, in the runner and in a plain run alike. */
export interface Setting {
  /** The installed packages that may be imported, and the folders that hold them. */
  packages: { names: string[]; folders: string[] };
  /** The folders of data that the standard library reads. */
  readable: string[];
  /** The libraries that the program imports. */
  imported: string[];
}

/** The tables of `zoneinfo`. */
export const SYSTEM_DATA = ["/usr/share/zoneinfo", "/var/db/timezone"];

/** The packages whose name for pip is not the name that they are imported by. */
const PIP_NAMES: Record<string, string> = {
  sklearn: "scikit-learn",
  PIL: "pillow",
  yaml: "pyyaml",
  bs4: "beautifulsoup4",
  dateutil: "python-dateutil",
  cv2: "opencv-python-headless",
};

/** Throws a GraderError if one of the packages is not installed. */
export function settingFor(names: string[], modules: Module[], interpreter: Interpreter): Setting {
  const lacking = names.filter((name) => !isInstalled(name, interpreter));
  if (lacking.length > 0)
    throw new GraderError(
      `The assignment needs ${lacking.join(", ")}, which the Python at ${interpreter.command} does not have. ` +
        `To install what is missing, run: ${installCommand(lacking, interpreter)}`,
    );
  return {
    packages: { names, folders: interpreter.packageFolders },
    readable: SYSTEM_DATA,
    imported: [...new Set(modules.flatMap(({ imports }) => imports.map(({ name }) => name)))],
  };
}

/** Those that the spec lists, and the framework of its tests. */
export function packagesOf({ packages = [], unitTests }: Pick<Spec, "packages" | "unitTests">): string[] {
  const usesPytest = unitTests?.tests.some(({ framework }) => framework === "pytest");
  return [...new Set([...packages, ...(usesPytest ? ["pytest"] : [])])];
}

/** The installed packages that a program imports, whether or not its spec lists them. */
export function installedAmong(modules: Module[], imports: Imports, interpreter: Interpreter): string[] {
  const names = modules.flatMap(({ path, imports: all }) =>
    all.flatMap(({ name, isStandard }) =>
      isStandard || imports.targetsOf(path)[name] ? [] : name.replace(/\..*/, ""),
    ),
  );
  return [...new Set(names)].filter((name) => isInstalled(name, interpreter));
}

export function isInstalled(name: string, { packageFolders }: Interpreter): boolean {
  const isIt = (entry: string): boolean => entry.replace(/\.(py|.*so|.*pyd)$/, "") === name;
  return packageFolders.some((folder) => readdirSync(folder).some(isIt));
}

/** What pip must install for a spec on another machine, at the versions that this one has. */
export function requirementsOf(spec: Spec, interpreter: Interpreter): string[] {
  const { names } = settingFor(packagesOf(spec), [], interpreter).packages;
  const entries = interpreter.packageFolders.flatMap((folder) => readdirSync(folder));
  return names.map(pipName).map((name) => {
    const record = new RegExp(`^${name.replaceAll("-", "[-_]")}-(\\d[\\w.]*?)(-py[\\d.]+)?\\.(dist|egg)-info$`, "i");
    const version = entries.map((entry) => record.exec(entry)?.[1]).find(Boolean);
    return version ? `${name}==${version}` : name;
  });
}

function pipName(name: string): string {
  return PIP_NAMES[name] ?? name.replaceAll("_", "-");
}

function installCommand(names: string[], { command }: Interpreter): string {
  return `${command} -m pip install ${names.map(pipName).join(" ")}`;
}
