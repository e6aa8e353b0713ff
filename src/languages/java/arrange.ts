import { posix } from "node:path";
import type { SourceText } from "../../model/result.ts";
import { blankOut, stemOf } from "../given.ts";
import type { JavaClass } from "./compilers.ts";
import { inPackage, packageOf } from "./packages.ts";

/**
 * The files to compile together: the student's, without second copies of a class, and the spec's given files in
 * place of the student's own copies of those, in whichever package the student keeps them. A given package that is
 * imported by its name stays as it is.
 */
export function arrange(
  sources: SourceText[],
  classes: JavaClass[],
  home: JavaClass,
  given: SourceText[],
  libraryPackages: string[],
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

  const code = [...kept, ...given].map(({ text }) => withoutComments(text)).join("\n");
  const stays = (name: string): boolean => name !== "" && new RegExp(`(?<![\\w.])${escaped(name)}\\.[A-Z*]`).test(code);
  const own = topLevel.filter(({ name, file }) => !givenNames.has(name) && kept.some(({ path }) => path === file));
  const isInOnePackage = own.every(({ packageName }) => packageName === home.packageName);
  const expected = (isInOnePackage && expectedPackage(own, given, stays, libraryPackages)) || home.packageName;

  const placed = given.map((file) => {
    if (stays(packageOf(file.text))) return file;
    const copies = topLevel.filter(({ name }) => name === stemOf(file.path)).map(({ packageName }) => packageName);
    const packageName = copies.includes(home.packageName) ? expected : copies[0] || expected;
    return { path: file.path, text: inPackage(file.text, packageName) };
  });
  const moved = kept.map(({ path, text }) => ({
    path,
    text: expected === home.packageName ? text : inPackage(text, expected),
  }));
  return [...moved, ...placed];
}

/** The package in which given files look for the student's classes, where they cannot simply follow those. */
function expectedPackage(
  own: JavaClass[],
  given: SourceText[],
  stays: (name: string) => boolean,
  libraryPackages: string[],
): string | undefined {
  const names = own.map(({ name }) => escaped(name)).join("|");
  const codes = given.map(({ text }) => withoutComments(text));
  const imported = new RegExp(`\\bimport\\s+(?:static\\s+)?([a-z][\\w.]*)\\.(?:${names})\\b`, "g");
  const named = codes.flatMap((code) => [...code.matchAll(imported)].map(([, name = ""]) => name));
  const reachesThem = (code: string): boolean => code.includes(`import ${own[0]?.packageName}.*`);
  const usesThem = (code: string): boolean =>
    new RegExp(`\\b(?:${names})\\b`).test(code.replace(/\bimport\b.*?;/g, ""));
  const neighbour = codes.find(
    (code) => stays(packageOf(code)) && usesThem(code) && !reachesThem(code) && !code.match(imported),
  );
  return (
    named.find((name) => !/^javax?\./.test(name) && !libraryPackages.includes(name)) ??
    (neighbour && packageOf(neighbour))
  );
}

function withoutComments(text: string): string {
  return text.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\//g, " ");
}

function escaped(name: string): string {
  return name.replace(/[.$]/g, "\\$&");
}
