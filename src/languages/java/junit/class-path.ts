import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { TextWriter, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import { Mistake } from "../../../model/errors.ts";
import type { Library } from "../../../model/unit-tests.ts";

export interface Jar extends Library {
  /** Its top-level classes, by their full names. */
  classes: string[];
}

/** A package that tests may need, a class that shows it to be there, and the jar that Debian and Ubuntu keep it in. */
type Need = [what: string, className: string, jar: string];

const SYSTEM_JARS = "/usr/share/java";
const MAX_BYTES = 24 * 1024 * 1024;

const HAMCREST: Need = ["Hamcrest", "org.hamcrest.Matcher", "hamcrest.jar"];
const JUNIT_4: Need[] = [["JUnit 4", "org.junit.runner.JUnitCore", "junit4.jar"], HAMCREST];
const JUNIT_5: Need[] = [
  ["JUnit 5", "org.junit.jupiter.api.Test", "junit-jupiter-api.jar"],
  ["junit-jupiter-engine", "org.junit.jupiter.engine.JupiterTestEngine", "junit-jupiter-engine.jar"],
  ["junit-platform-launcher", "org.junit.platform.launcher.Launcher", "junit-platform-launcher.jar"],
];
const PARAMS: Need = ["junit-jupiter-params", "org.junit.jupiter.params.ParameterizedTest", "junit-jupiter-params.jar"];

/** The jars of a spec's class path or, if it names none, those of the system that these tests need. */
export async function readClassPath(paths: string[] | undefined, frameworks: string[], text: string): Promise<Jar[]> {
  const needs = [
    ...(frameworks.includes("Junit4") ? JUNIT_4 : []),
    ...(frameworks.includes("Junit5") ? JUNIT_5 : []),
    ...(text.includes("org.junit.jupiter.params") ? [PARAMS] : []),
    ...(text.includes("org.hamcrest") ? [HAMCREST] : []),
  ];
  const usual = needs.map(([, , jar]) => join(SYSTEM_JARS, jar)).filter((path) => existsSync(path));
  const jars = await readJars(paths?.flatMap(jarsAt) ?? usual);
  const [lacking] = needs.find(([, name]) => !jars.some(({ classes }) => classes.includes(name))) ?? [];
  if (!lacking) return jars;
  throw new Mistake(
    paths
      ? `These tests need ${lacking}, which no jar under "classPath" holds. Add its jar, or that of junit-platform-console-standalone, which holds all of JUnit.`
      : `These tests need ${lacking}, which is not in ${SYSTEM_JARS}. Install it ("sudo apt install junit4 junit5"), or list its jars under "classPath".`,
  );
}

/** A jar, or those in a folder, which may be written `lib/*` as for Java itself. */
function jarsAt(written: string): string[] {
  const path = written.replace(/[/\\]\*(\.jar)?$/, "");
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Mistake(`"classPath" names ${path}, which is not there. Paths are relative to the spec.`);
  if (stats.isFile()) return [path];
  return readdirSync(path)
    .filter((name) => /\.jar$/i.test(name))
    .sort()
    .map((name) => join(path, name));
}

/** A jar's manifest may name others that it needs, and Java follows those too. */
async function readJars(paths: string[]): Promise<Jar[]> {
  const all = new Set(paths.map((path) => realpathSync(path)));
  const jars: Jar[] = [];
  let size = 0;
  for (const path of all) {
    size += statSync(path).size;
    if (size > MAX_BYTES)
      throw new Mistake('The jars pass the limit of 24 MB. Under "classPath", list only those that the tests need.');
    const bytes = readFileSync(path);
    const { classes, manifest } = await contentsOf(bytes).catch((cause: unknown) => {
      throw new Mistake(`${path} is not a whole jar. Download it again.`, { cause });
    });
    jars.push({ name: basename(path), base64: bytes.toString("base64"), classes, packages: packagesOf(classes) });
    const named = /^Class-Path:(.*)/m.exec(manifest.replace(/\r?\n /g, ""))?.[1]?.match(/\S+\.jar/g) ?? [];
    for (const other of named.map((name) => resolve(dirname(path), name)))
      if (existsSync(other)) all.add(realpathSync(other));
  }
  return jars;
}

async function contentsOf(jar: Uint8Array): Promise<{ classes: string[]; manifest: string }> {
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(jar)), { useWebWorkers: false }).getEntries();
  const manifest = entries.find(({ filename }) => filename === "META-INF/MANIFEST.MF");
  return {
    classes: entries.flatMap(({ filename }) => /^([\w/]+)\.class$/.exec(filename)?.[1]?.replaceAll("/", ".") ?? []),
    manifest: manifest && !manifest.directory ? await manifest.getData(new TextWriter()) : "",
  };
}

function packagesOf(classes: string[]): string[] {
  return [...new Set(classes.flatMap((name) => /^(.*)\./.exec(name)?.[1] ?? []))];
}
