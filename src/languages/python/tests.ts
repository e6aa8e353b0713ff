import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import { EVERY_TEST, type UnitTest } from "../../model/unit-tests.ts";
import { isGiven, sameStem, stemOf } from "../given.ts";
import { importedNames } from "./files.ts";

/** What runner/unit_tests.py is told of the tests. */
export interface TestsCode {
  tests: Record<MethodKey, Pick<UnitTest, "framework" | "owner" | "name" | "file"> & Partial<Examples>>;
  /** What is written to the working folder, by name: the tests, the program, and data in base64. */
  files: Record<string, string>;
  sources: Record<string, string>;
  resources: Record<string, string>;
  /** By each name that a test may import, the path of its file. One that is not there gives an empty module. */
  modules: Record<string, string>;
  sharesState: boolean;
}

interface Examples {
  examples: string;
  line: number;
  /** The path of the file whose names they use. */
  module: string;
}

/** The end of the name under which the examples of a doctest file are kept. */
export const EXAMPLES = "_examples.py";

const NAMED_IN_TEXT = /["'](\w+)\.py["']|(?:import_module|run_module|importorskip|__import__)\(\s*["']([\w.]+)/g;

/** The outermost name of each module that a test file imports, or names in order to run it. */
export function modulesNamedIn(text: string): string[] {
  return dottedNamesIn(text).flatMap((name) => name.split(".")[0] || []);
}

/**
 * By each name by which the tests reach the student's code, the path of its file. A folder has a slash at the end, and
 * so has a file that was not found.
 */
export function testedModules(spec: Spec, files: SourceText[]): Map<string, string> {
  const { files: names = [], modules, tests = [] } = spec.unitTests ?? {};
  const paths = files.map(({ path }) => path).toSorted((a, b) => a.length - b.length);
  const find = (name: string): string | undefined => {
    const place = `/${name.replaceAll(".", "/")}`;
    const exact = paths.find((path) => [".py", "/__init__.py"].some((end) => `/${path}`.endsWith(place + end)));
    return exact ?? paths.find((path) => sameStem(stemOf(path), name.replace(/^.*\./, "")));
  };
  const dotted = spec.given.filter(({ path }) => names.includes(path)).flatMap(({ text }) => dottedNamesIn(text));
  const examined = tests.flatMap(({ framework, file }) => (framework === "doctest" ? file.replace(EXAMPLES, "") : []));
  const found = new Map<string, string>();
  for (const name of [...dotted, ...examined]) {
    const [outermost = "", ...inner] = name.split(".");
    const isExpected = modules?.includes(outermost);
    if (!find(outermost) && !isExpected) continue;
    // In `from shop import cart`, the member is a module only if its file lies in that folder.
    if (inner.length > 0 && find(outermost) && !paths.some((path) => `/${path}`.includes(`/${outermost}/`))) continue;
    const path = find(name);
    if (path || inner.length === 0) found.set(name, path ?? `${name}/`);
    if (path && inner.length > 0)
      for (let outer = name; outer.includes("."); ) {
        outer = outer.replace(/\.[^.]*$/, "");
        found.set(outer, find(outer) ?? `${outer}/`);
      }
  }
  return found;
}

/** `home` is the file that is taken for the submission. It stands for the one module that was not found by its name. */
export function testsCode(
  spec: Spec,
  tested: Map<string, string>,
  home: string,
  loaded: SourceText[],
): TestsCode | undefined {
  if (!spec.unitTests) return undefined;
  const { files, tests, resources = [], sharesState = true } = spec.unitTests;
  const modules = new Map([...loaded.map(({ path }) => [stemOf(path), path] as const), ...tested]);
  modules.delete("__init__");
  const [absent, ...others] = [...tested].filter(([, path]) => path.endsWith("/"));
  if (absent && others.length === 0 && ![...tested.values()].includes(home)) modules.set(absent[0], home);

  const texts = new Map(spec.given.map(({ path, text }) => [path, text]));
  const describe = ({ framework, owner, name, listedIn: file, start, end }: UnitTest): TestsCode["tests"][string] => {
    if (framework !== "doctest") return { framework, owner, name, file };
    const text = texts.get(file) ?? "";
    const module = modules.get(file.replace(EXAMPLES, "")) ?? home;
    return {
      framework,
      owner,
      name,
      file,
      module,
      examples: text.slice(start, end),
      line: text.slice(0, start).split("\n").length,
    };
  };
  // A student's own tests must not be able to read the program that they are tried on.
  const isReadable = (path: string): boolean => isGiven(path) || tests.every(({ name }) => name !== EVERY_TEST);
  const sources = [...modules].flatMap(([name, path]) =>
    loaded
      .filter((file) => file.path === path && isReadable(path))
      .map(({ text }) => [`${name.replaceAll(".", "/")}.py`, text]),
  );
  return {
    tests: Object.fromEntries(tests.map((test) => [test.key, describe(test)])),
    files: Object.fromEntries(files.map((name) => [name, texts.get(name) ?? ""])),
    sources: Object.fromEntries(sources),
    resources: Object.fromEntries(resources.map(({ path, base64 }) => [path, base64])),
    modules: Object.fromEntries(modules),
    sharesState,
  };
}

function dottedNamesIn(text: string): string[] {
  const inText = [...text.matchAll(NAMED_IN_TEXT)].map(([, file, module]) => file ?? module ?? "");
  // A line of a docstring or of an example may begin as an import does.
  const code = text.replace(/^[ \t]*>>> /gm, "").replace(/("""|''').*?\1/gs, "");
  return [...importedNames(code), ...inText];
}
