import { posix } from "node:path";
import type { SourceText } from "../../model/result.ts";
import { blankOut, stemOf } from "../given.ts";
import type { JavaClass } from "./compilers.ts";
import { inPackage } from "./packages.ts";

/**
 * The files to compile together: the student's, without second copies of a class, and the spec's given files in
 * place of the student's own copies of those, in whichever package the student keeps them.
 */
export function arrange(
  sources: SourceText[],
  classes: JavaClass[],
  home: JavaClass,
  given: SourceText[],
): SourceText[] {
  const givenNames = new Set(given.map(({ path }) => stemOf(path)));
  const topLevel = classes.filter(({ runtimeName }) => !runtimeName.includes("$"));
  const distance = ({ path }: SourceText): number =>
    path === home.file ? 0 : posix.relative(`/${posix.dirname(home.file)}`, `/${path}`).split("/").length;

  const declared = new Set<string>();
  const kept = sources
    .toSorted((a, b) => distance(a) - distance(b))
    .flatMap(({ path, text }) => {
      const inFile = topLevel.filter(({ file }) => file === path);
      const own = inFile.filter(({ name }) => !givenNames.has(name));
      if (own.length === 0 || own.some(({ runtimeName }) => declared.has(runtimeName))) return [];
      for (const { runtimeName } of own) declared.add(runtimeName);
      const copies = inFile.filter((type) => !own.includes(type)).map(({ span: [start, end] }) => ({ start, end }));
      return [{ path, text: copies.reduce(blankOut, text) }];
    });

  const placed = given.map(({ path, text }) => {
    const copies = topLevel.filter(({ name }) => name === stemOf(path)).map(({ packageName }) => packageName);
    const packageName = copies.includes(home.packageName) ? home.packageName : copies[0] || home.packageName;
    return { path, text: inPackage(text, packageName) };
  });
  return [...kept, ...placed];
}
