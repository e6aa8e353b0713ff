import { statSync } from "node:fs";
import { basename } from "node:path";
import { Mistake } from "../model/errors.ts";
import type { SourceText } from "../model/result.ts";
import { type Check, type LintTest, SPEC_LANGUAGES, type SpecLanguage } from "../model/spec.ts";
import type { YamlFile } from "../support/yaml.ts";
import { flatten, type Layer, pathTo } from "./layers.ts";
import type { WrittenCheck } from "./schema.ts";
import { pathAt, readText } from "./spec-files.ts";

/** The linters whose language is known, each with the files of settings that it looks for by itself. */
const KNOWN: [name: RegExp, language: SpecLanguage, settings: string[]][] = [
  [/^ruff/, "python", ["ruff.toml", ".ruff.toml", "pyproject.toml"]],
  [/^(flake8|pycodestyle)/, "python", [".flake8", "setup.cfg", "tox.ini"]],
  [/^pylint/, "python", [".pylintrc", "pylintrc", "pyproject.toml"]],
  [/^(checkstyle|pmd)/, "java", []],
];
const NAMES_SETTINGS = /^[^/].*\.(xml|toml|cfg|ini|ya?ml|json|properties)$/i;
/** Checkstyle has these inside it. */
const BUILT_IN = /^(sun|google)_checks\.xml$/;

/** A file that the command names is read now, so that packs hold it and the sandbox needs no way to the spec's folder. */
export function readLint(file: YamlFile, layers: Layer<WrittenCheck>[], points: number): LintTest {
  const { lint = [], costs = 1, files = [] } = flatten(layers);
  const key = pathTo(layers, ["lint"]);
  const isFile = (path: string): boolean =>
    Boolean(statSync(pathAt(file, key, path), { throwIfNoEntry: false })?.isFile());
  const words = lint.map(String);
  if (/\s/.test(words[0] ?? "") && !isFile(words[0] ?? ""))
    throw new Mistake("Give each word of the command by itself, as in [ruff, check].");
  if (!Array.isArray(files)) throw new Mistake('With "lint", "files" is a list of paths.');
  const [, language, usual = []] = KNOWN.find(([name]) => words.some((word) => name.test(basename(word)))) ?? [];
  const paths = [...usual.filter(isFile), ...files];
  const command = words.map((word, at) => {
    const [, flag = "", path = ""] = /^(-[\w-]+=)?(.*)$/s.exec(word) ?? [];
    // A program is used where it is, and is no part of a pack.
    if (at === 0 || /\.jar$/i.test(path)) return isFile(path) ? flag + pathAt(file, key, path) : word;
    if (!isFile(path) && (!NAMES_SETTINGS.test(path) || BUILT_IN.test(path))) return word;
    paths.push(path);
    return flag + basename(path);
  });
  const settings = paths.map((path): SourceText => ({ path: basename(path), text: readText(file, key, path) }));
  return { kind: "lint", command, settings, language, shareEach: points > 0 ? costs / points : 1 };
}

/** A spec with points for lint can be met only in a language that one of its linters reads. */
export function languagesLinted(checks: Check[]): SpecLanguage[] | undefined {
  const linted = checks.flatMap(({ test, points }) => (test.kind === "lint" && points > 0 ? [test.language] : []));
  const languages = SPEC_LANGUAGES.filter((name) => linted.includes(name));
  return languages.length > 0 && !linted.includes(undefined) ? languages : undefined;
}
