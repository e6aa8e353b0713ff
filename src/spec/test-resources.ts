import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { isSource } from "../languages/registry.ts";
import { Mistake } from "../model/errors.ts";
import type { SourceText } from "../model/result.ts";
import type { Resource } from "../model/unit-tests.ts";

const MAX_BYTES = 8 * 1024 * 1024;
const QUOTED_NAME = /["']\/?([\p{L}\d_][^"'\\:*?<>|\n]{0,200})["']/gu;

/**
 * The data files of an instructor's tests, whose paths here are those on disk. They are the files in Maven's
 * `src/test/resources`, and those files and folders beside a test or the spec that a test names in quotes.
 */
export function resourcesOf(tests: SourceText[], specFolder: string): Resource[] {
  const found = new Map<string, string>();
  for (const { path, text } of tests) {
    const maven = /^(.*[/\\]test)[/\\]java[/\\]/.exec(path)?.[1];
    if (maven) for (const [name, file] of filesAt(join(maven, "resources"), "")) found.set(name, file);
    const names = [...text.matchAll(QUOTED_NAME)].map(([, name = ""]) => posix.normalize(name));
    // A bare word such as "tests" may name a folder by chance.
    for (const name of new Set(names.filter((one) => /[./]/.test(one) && !one.startsWith("."))))
      for (const folder of [specFolder, dirname(path)])
        for (const [inner, file] of filesAt(join(folder, name), name)) found.set(inner, file);
  }
  const data = [...found].filter(([name]) => !isSource(name) && !/(^|\/)spec\.ya?ml$|\.(jar|pack)$/.test(name));
  if (data.reduce((bytes, [, file]) => bytes + statSync(file).size, 0) > MAX_BYTES)
    throw new Mistake("The data files of these tests pass the limit of 8 MB. Use smaller ones.");
  return data.map(([path, file]) => ({ path, base64: readFileSync(file, "base64") }));
}

/** The file at a path, or all those in a folder, each under its name for the tests. */
function filesAt(path: string, name: string): [name: string, file: string][] {
  if (!existsSync(path)) return [];
  if (statSync(path).isFile()) return [[name, path]];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .sort()
    .filter((inner) => statSync(join(path, inner), { throwIfNoEntry: false })?.isFile())
    .map((inner) => [posix.join(name, inner.replaceAll(sep, "/")), join(path, inner)]);
}
