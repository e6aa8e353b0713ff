import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { isSource, sourceExtensions } from "../languages/registry.ts";
import { codeOfNotebook, isNotebook } from "../model/notebook.ts";
import type { SourceText } from "../model/result.ts";
import { decodeOrRefuse } from "../support/files.ts";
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
  return decodeOrRefuse(path, readFileSync(path)).replace(/\r\n?/g, "\n");
}

export function readSources(file: YamlFile, key: string, paths: string | string[] | undefined): SourceText[] {
  return [paths ?? []].flat().map((written, at) => {
    if (!isSource(written))
      throw mistakeAt(file, [key, at], `${written} is not a source file. List each ${sourceExtensions()} file.`);
    const whole = readText(file, [key, at], written);
    const text = isNotebook(written) ? codeOfNotebook(whole) : whole;
    if (text === undefined) throw mistakeAt(file, [key, at], `${written} is not a whole notebook in Python.`);
    return { path: pathAt(file, [key, at], written), text };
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
  /** The last line of the input has no line break. */
  endsMidLine: boolean;
  prints: string;
  /** It lies in a sub-folder whose name says that students must not see it. */
  hidden: boolean;
}

/** The pairs such as `1.in` and `1.out` in a folder and its sub-folders, in the order of their numbers. */
export function readTestPairs(file: YamlFile, key: KeyPath, written: string): TestPair[] {
  const folder = pathAt(file, key, written);
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const paths = (isFolder ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [])
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !/(^|\/)(\.|__MACOSX\/)/.test(path));
  const byLowerCase = new Map(paths.map((path) => [path.toLowerCase(), path]));
  const stems = new Map(
    paths.flatMap((path) => /^(.+)\.(in|out)$/i.exec(path)?.[1] ?? []).map((stem) => [stem.toLowerCase(), stem]),
  );
  if (stems.size === 0) throw mistakeAt(file, key, `${folder} is not a folder with pairs such as 1.in and 1.out.`);
  const textOf = (stem: string, extension: string): string => {
    const path = byLowerCase.get(`${stem}.${extension}`.toLowerCase());
    if (path) return readText(file, key, join(folder, path));
    const missing = `${join(written, stem)}.${extension}`;
    throw mistakeAt(file, key, `${missing} is missing. Each test needs an .in and an .out file.`);
  };
  const names = new Set<string>();
  return [...stems.values()]
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((stem) => {
      // The name becomes part of a check's id, in which "/" has a meaning of its own.
      const name = stem.replaceAll("/", "-");
      if (names.has(name)) throw mistakeAt(file, key, `Two tests in ${written} would be called ${name}. Rename one.`);
      names.add(name);
      const hidden = /(^|\/)(secret|hidden|private)[^/]*\//i.test(stem);
      const typed = textOf(stem, "in");
      return {
        name,
        input: typed === "" ? [] : typed.replace(/\n$/, "").split("\n"),
        endsMidLine: /[^\n]$/.test(typed),
        prints: textOf(stem, "out"),
        hidden,
      };
    });
}
