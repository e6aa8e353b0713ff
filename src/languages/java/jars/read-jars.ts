import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Mistake } from "../../../model/errors.ts";
import type { Library } from "../../../model/unit-tests.ts";
import type { Libraries } from "../../entry.ts";
import { classesIn, contentsOf, isTestFramework } from "./contents.ts";

const MAX_BYTES = 24 * 1024 * 1024;

/** The jars that a spec's `classPath` names. */
export async function readClassPath(paths: string[]): Promise<Libraries> {
  const libraries = await readJars(paths.flatMap(jarsAt));
  const classes = (await classesIn(libraries)).filter((name) => !isTestFramework(name));
  return { libraries, classes: classes.map((name) => name.replace(/^.*\./, "")) };
}

/** A jar, or those in a folder, which may be written `lib/*` as for Java itself. */
function jarsAt(written: string): string[] {
  const path = written.replace(/[/\\]\*(\.jar)?$/, "");
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Mistake(`"classPath" names ${path}, which is not there. Paths are relative to the spec.`);
  if (stats.isFile()) return [path];
  const jars = readdirSync(path).filter((name) => /\.jar$/i.test(name));
  if (jars.length === 0)
    throw new Mistake(
      `"classPath" names ${path}, which holds no jar. Make one with "jar cf", or list the source files under "given".`,
    );
  return jars.sort().map((name) => join(path, name));
}

/** A jar's manifest may name others that it needs, and Java follows those too. */
export async function readJars(paths: string[]): Promise<Library[]> {
  const all = new Set(paths.map((path) => realpathSync(path)));
  const jars: Library[] = [];
  let size = 0;
  for (const path of all) {
    size += statSync(path).size;
    if (size > MAX_BYTES)
      throw new Mistake('The jars pass the limit of 24 MB. Under "classPath", list only those that are needed.');
    const jar: Library = { name: basename(path), base64: readFileSync(path, "base64"), packages: [] };
    const contents = await contentsOf(jar).catch((cause: unknown) => {
      throw new Mistake(`${path} is not a whole jar. Download it again.`, { cause });
    });
    jar.packages = [...new Set((await classesIn([jar])).map((name) => /^(.*)\./.exec(name)?.[1] ?? ""))];
    jars.push(jar);
    const manifest = String((await contents.get("META-INF/MANIFEST.MF")?.()) ?? "");
    const named = /^Class-Path:(.*)/m.exec(manifest.replace(/\r?\n /g, ""))?.[1]?.match(/\S+\.jar/g) ?? [];
    for (const other of named.map((name) => resolve(dirname(path), name)))
      if (existsSync(other)) all.add(realpathSync(other));
  }
  return jars;
}
