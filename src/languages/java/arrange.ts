import { posix } from "node:path";
import type { SourceText } from "../../model/result.ts";
import { stemOf } from "../given.ts";
import type { JavaClass } from "./compilers.ts";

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
      return [{ path, text: inFile.filter((type) => !own.includes(type)).reduce(blankOut, text) }];
    });

  const placed = given.map(({ path, text }) => {
    const copies = topLevel.filter(({ name }) => name === stemOf(path)).map(({ packageName }) => packageName);
    const packageName = copies.includes(home.packageName) ? home.packageName : copies[0] || home.packageName;
    // On the first line, so that line numbers stay.
    return { path, text: packageName ? `package ${packageName}; ${text}` : text };
  });
  return [...kept, ...placed];
}

function blankOut(text: string, { span: [start, end] }: JavaClass): string {
  return text.slice(0, start) + text.slice(start, end).replace(/[^\r\n]/g, " ") + text.slice(end);
}
