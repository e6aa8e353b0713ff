import { posix } from "node:path";
import type { SourceText } from "../../model/result.ts";
import type { CompileError } from "../compile-errors.ts";
import { isGiven, sameStem, stemOf } from "../given.ts";
import type { Import, Module } from "./compiler.ts";
import { filesMeantBy, memberOf, placeOf } from "./files.ts";

/** Which of the submission's files each import leads to. */
export class Imports {
  private readonly files: SourceText[];
  private readonly modules: Map<string, Module>;

  /** `files` has those that do not compile too. */
  constructor(files: SourceText[], modules: Module[]) {
    this.files = files;
    this.modules = new Map(modules.map((module) => [module.path, module]));
  }

  /** By each name that a module may import, the path of its file, or of its folder with a slash at the end. */
  targetsOf(path: string): Record<string, string> {
    const targets = (this.modules.get(path)?.imports ?? []).flatMap((imported) =>
      namesIn(imported).flatMap((name) => {
        const target = this.find(name, path, imported.isStandard);
        return target ? [[name, target]] : [];
      }),
    );
    return Object.fromEntries(targets);
  }

  /** A file, and all that it leads to. */
  reachedFrom(path: string): Set<string> {
    const reached = new Set([path]);
    for (const from of reached) for (const target of Object.values(this.targetsOf(from))) reached.add(target);
    return reached;
  }

  /** The imports of a file that should hold one of these classes, and that was not handed in. */
  missingIn(path: string, classNames: string[]): CompileError[] {
    return (this.modules.get(path)?.imports ?? [])
      .filter(({ name }) => classNames.some((className) => sameStem(className, name.replace(/^\.+/, ""))))
      .filter(({ name, isStandard, isOptional }) => !isStandard && !isOptional && !this.find(name, path, false))
      .map(({ name, line }) => ({
        ...{ file: path, line, column: -1, missingPackage: name },
        message: `ModuleNotFoundError: No module named '${name}'`,
        advice: "Hand that file in too.",
      }));
  }

  /**
   * A given file is found from any folder and in either style of name. Any other is looked for beside the importer and
   * then further out, since the program may have been started from there. Letter case counts only to break a tie.
   */
  private find(name: string, importer: string, isStandard: boolean): string | undefined {
    const given = this.files.find(({ path }) => isGiven(path) && sameStem(stemOf(path), name.replace(/^\.+/, "")));
    if (given) return given.path;
    // A file that is named like the library's module which it imports means the library's.
    const others = this.files
      .map(({ path }) => path)
      .filter((path) => !isGiven(path) && !(isStandard && path === importer));
    if (isGiven(importer)) return isStandard ? undefined : others.find((path) => sameStem(stemOf(path), name));
    for (let folder = posix.dirname(importer); ; folder = posix.dirname(folder)) {
      const place = placeOf(name, folder);
      const found = filesMeantBy(name, folder).flatMap((file) => [
        ...others.filter((path) => path === file),
        ...others.filter((path) => !isStandard && path.toLowerCase() === file.toLowerCase()),
      ]);
      if (found[0] || isStandard) return found[0];
      if (place === "." || others.some((path) => path.startsWith(`${place}/`))) return `${place}/`;
      if (folder === "." || name.startsWith(".")) return undefined;
    }
  }
}

/** `from a.b import c` may load `a`, `a.b` and `a.b.c`. */
function namesIn({ name, members }: Import): string[] {
  const outer = [...name.matchAll(/(?<=[^.])\./g)].map(({ index }) => name.slice(0, index));
  return [...outer, name, ...members.map((member) => memberOf(name, member))];
}
