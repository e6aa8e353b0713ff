import { posix } from "node:path";
import type { Doubt } from "../../model/doubt.ts";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import type { CompileError } from "../compile-errors.ts";
import { sameStem, stemOf } from "../given.ts";
import { type Dialect, definesMain, includesOf } from "./files.ts";

/** Which of a hand-in's files make up the program, and how they are laid out for the compiler. */
export interface Arrangement {
  /** The student's files, beginning with the one that has `main` or is named after the assignment. */
  own: SourceText[];
  /** The text of every file that the compiler may read, by its path. */
  files: Record<string, string>;
  /** The files to compile. */
  units: string[];
  /** Those of them that the program may do without. */
  helpers: string[];
  doubts: Doubt[];
  errors: CompileError[];
}

export function arrange(sources: SourceText[], spec: Spec, dialect: Dialect): Arrangement {
  const isUnit = ({ path }: SourceText): boolean => dialect.units.test(path);
  const given = spec.given.filter((file) => isUnit(file) || dialect.headers.test(file.path));
  const written = sources.filter(({ path }) => !given.some((file) => isNamed(path, file.path)));
  const hasDriver = given.some(definesMain);
  const rank = (file: SourceText): number =>
    8 * Number(isUnit(file)) +
    4 * Number(!hasDriver && definesMain(file)) +
    2 * Number(sameStem(stemOf(file.path), spec.className)) +
    Number(sameStem(stemOf(file.path), "main"));
  const ranked = written.toSorted((a, b) => rank(b) - rank(a));
  const [home] = ranked;
  // Beside a driver, a second file with a `main` is the student's own test of the first.
  const rivals = ranked.filter((file) => file !== home && isUnit(file) && definesMain(file));
  const own = ranked.filter((file) => !rivals.includes(file));

  const all = [...own, ...given];
  const files = Object.fromEntries(all.map(({ path, text }) => [path, text]));
  if (hasDriver && home && definesMain(home)) files[home.path] = withoutMain(home.text);
  const errors: CompileError[] = [];
  const included = new Set<SourceText>();
  for (const source of all) {
    for (const { name, isQuoted, line } of includesOf(source)) {
      const path = posix.join(posix.dirname(source.path), name.replaceAll("\\", "/"));
      const isOutside = /^([/\\]|\w:)/.test(name) || (isQuoted ? path.startsWith("../") : name.includes(".."));
      const meant = isQuoted
        ? (all.find((file) => file.path === path) ?? all.find((file) => isNamed(file.path, path)))
        : undefined;
      if (isOutside) {
        const message = `#include names ${name}, which is outside the hand-in.`;
        errors.push({ file: source.path, line, column: -1, message });
      } else if (meant && meant !== source) {
        included.add(meant);
        // The student's machine may ignore letter case, or an IDE may have searched other folders.
        files[posix.join(posix.dirname(source.path), name)] ??=
          `#include "${posix.relative(posix.dirname(path), meant.path)}"\n`;
      }
    }
  }
  const units = all.filter((file) => isUnit(file) && !included.has(file));
  const helpers = units.filter((file) => file !== home && own.includes(file));
  const names = rivals.map(({ path }) => path);
  const message = `Several files could be the submission. ${home?.path} was graded, not ${names.join(", ")}.`;
  const isPlain = !home || rivals.every((rival) => rank(rival) < rank(home));
  return {
    ...{ own, files, errors, units: units.map(({ path }) => path), helpers: helpers.map(({ path }) => path) },
    doubts: isPlain ? [] : [{ kind: "several-files", message, files: names }],
  };
}

function isNamed(path: string, other: string): boolean {
  return posix.basename(path).toLowerCase() === posix.basename(other).toLowerCase();
}

/** The driver's `main` takes the place of the student's. Only a true `main` may end without a `return`. */
function withoutMain(text: string): string {
  const opening = '#pragma GCC diagnostic ignored "-Wreturn-type"\n#define main rollgrade_own_main\n#line 1';
  return `${opening}\n${text}\n#undef main\n`;
}
