import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { isSource, sourceExtensions } from "../languages/registry.ts";
import type { SourceText } from "../model/result.ts";
import { decodeSource } from "../support/files.ts";
import { type KeyPath, mistakeAt, placeOf, type YamlFile } from "../support/yaml.ts";

/** The files on disk that a spec names. */

const MAX_DATA_BYTES = 2 * 1024 * 1024;

/** A path is relative to the file that holds it, which may be a spec that this one extends. */
export function pathAt(file: YamlFile, key: KeyPath, path: string): string {
  return resolve(dirname(placeOf(file, key).file), path.replaceAll("\\", "/"));
}

export function readText(file: YamlFile, key: KeyPath, written: string): string {
  const path = pathAt(file, key, written);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile())
    throw mistakeAt(file, key, `Cannot read ${written}. Paths are relative to the spec, so this is ${path}.`);
  if (stats.size > MAX_DATA_BYTES) throw mistakeAt(file, key, `${written} is larger than the limit of 2 MB.`);
  return decodeSource(readFileSync(path)).replaceAll("\r\n", "\n");
}

export function readSources(file: YamlFile, key: string, paths: string | string[] | undefined): SourceText[] {
  return [paths ?? []].flat().map((written, at) => {
    if (!isSource(written))
      throw mistakeAt(file, [key, at], `${written} is not a source file. List each ${sourceExtensions()} file.`);
    return { path: pathAt(file, [key, at], written), text: readText(file, [key, at], written) };
  });
}

export function fromCommonFolder(files: SourceText[]): SourceText[] {
  let folder = dirname(files[0]?.path ?? ".");
  while (files.some(({ path }) => relative(folder, path).startsWith(".."))) folder = dirname(folder);
  return files.map(({ path, text }) => ({ path: relative(folder, path).replaceAll(sep, "/"), text }));
}

export interface TestPair {
  name: string;
  input: string[];
  prints: string;
}

/** The pairs such as `1.in` and `1.out` in a folder, in the order of their numbers. */
export function readTestPairs(file: YamlFile, key: KeyPath, written: string): TestPair[] {
  const folder = pathAt(file, key, written);
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  const stems = [...new Set(names.flatMap((name) => /^([^.].*)\.(in|out)$/i.exec(name)?.[1] ?? []))];
  if (stems.length === 0) throw mistakeAt(file, key, `${folder} is not a folder with pairs such as 1.in and 1.out.`);
  const textOf = (stem: string, extension: string): string => {
    const name = names.find((other) => other.toLowerCase() === `${stem}.${extension}`.toLowerCase());
    if (!name)
      throw mistakeAt(
        file,
        key,
        `${join(written, stem)}.${extension} is missing. Each test needs an .in and an .out file.`,
      );
    return readText(file, key, join(folder, name));
  };
  return stems
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((name) => {
      const typed = textOf(name, "in");
      return { name, input: typed === "" ? [] : typed.replace(/\n$/, "").split("\n"), prints: textOf(name, "out") };
    });
}
