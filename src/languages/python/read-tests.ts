import { posix } from "node:path";
import { GraderError, Mistake } from "../../model/errors.ts";
import type { SourceText } from "../../model/result.ts";
import { runTool } from "../../sandbox/process.ts";
import { Cache } from "../../support/cache.ts";
import { scratchFolder } from "../../support/leftovers.ts";
import type { FoundTest, TestFiles, TestRequest } from "../entry.ts";
import { sameStem, stemOf } from "../given.ts";
import { files as pythonFiles } from "./files.ts";
import { ENV, findInstallation } from "./installation.ts";
import { settingFor } from "./setting.ts";
import { EXAMPLES, modulesNamedIn } from "./tests.ts";

/** What runner/listing.py answers. */
interface Listing {
  /** The modules that are named but cannot be imported, and those of them that are installed packages. */
  unknown: string[];
  installed: string[];
  tests: (Pick<FoundTest, "listedIn" | "owner" | "name" | "file" | "line"> & { lines?: [number, number] })[];
  examples: Record<string, (Pick<FoundTest, "owner" | "name" | "line"> & { text: string })[]>;
  sharesState: boolean;
  error?: { file: string; line: number; message: string };
}

/** Has pytest, unittest and doctest find the tests in an instructor's files. Throws a Mistake. */
export async function readTests(request: TestRequest): Promise<TestFiles> {
  const { frameworks, spec } = request;
  const named = request.files.map(({ path, text }) => ({ path, text: text.replace(/\r\n?/g, "\n") }));
  const isExamples = ({ path }: SourceText): boolean => frameworks[path] === "doctest";
  const reference = (spec.answeredBy.reference ?? [])
    .filter(({ path }) => pythonFiles.isSource(path))
    .map(({ path, text }) => ({ path: path.replace(/\.ipynb$/i, ".py"), text }));
  const known = [
    ...reference.map(({ path }) => stemOf(path)),
    ...spec.classes.flatMap((one) => (one.anyName ? [] : one.name)),
  ];
  const testFiles = withHelpers(
    named.filter((file) => !isExamples(file)),
    known,
    request,
  );
  const imported = [...new Set(testFiles.flatMap(({ text }) => modulesNamedIn(text)))];
  const listing = await list(request, { named, testFiles, reference, imported });

  const strangers = listing.unknown.filter((name) => !known.some((own) => sameStem(own, name)));
  const isOnlyOne = listing.unknown.length === 1 && reference.length === 0 && listing.installed.length === 0;
  const stranger = strangers.find((name) => !isTestedBy(name, testFiles) && !(isOnlyOne && known.length <= 1));
  if (stranger)
    throw new Mistake(
      `The tests import ${stranger}, which is not known to be the students' own. If it is an installed package, list it ` +
        `under "packages". If it is a file of yours, list it beside the tests. If students write it, name it under "classes".`,
    );
  if (listing.error) {
    const { file, line, message } = listing.error;
    throw new Mistake(`${file}:${line}: the tests cannot be loaded: ${message}`);
  }

  const isOwn = (name: string): boolean =>
    listing.unknown.includes(name) || reference.some(({ path }) => path.replace(/\.py$/, "").split("/").includes(name));
  const examples = named.filter(isExamples).map(({ path }) => examplesOf(path, listing.examples[path] ?? []));
  const tests = listing.tests.map(({ lines, ...test }) => ({
    ...test,
    framework: frameworks[test.listedIn] ?? "",
    ...spanOf(lines, testFiles.find(({ path }) => path === test.file)?.text ?? ""),
  }));
  return {
    files: [...testFiles, ...examples.map(({ file }) => file)],
    tests: [...tests, ...examples.flatMap((one) => one.tests)],
    libraries: [],
    modules: imported.filter(isOwn),
    sharesState: listing.sharesState,
  };
}

/** Adds `conftest.py`, and the files beside the tests that they import and that students do not write. */
function withHelpers(
  tests: SourceText[],
  known: string[],
  { frameworks, spec, readBeside }: TestRequest,
): SourceText[] {
  const files = [...tests];
  const add = (name: string): void => {
    const path = `${name}.py`;
    const text = [...files, ...spec.given].some((file) => file.path === path) ? undefined : readBeside(path);
    if (text !== undefined) files.push({ path, text: text.replace(/\r\n?/g, "\n") });
  };
  if (Object.values(frameworks).includes("pytest")) add("conftest");
  const isStudents = (name: string): boolean => known.some((own) => sameStem(own, name)) || isTestedBy(name, tests);
  // Unless the students' module can be told, any file there may be a solution or a template of it.
  if (known.length > 0 || tests.some(({ text }) => modulesNamedIn(text).some(isStudents)))
    for (const { text } of files) for (const name of modulesNamedIn(text)) if (!isStudents(name)) add(name);
  return files;
}

function isTestedBy(module: string, tests: SourceText[]): boolean {
  return tests.some(({ path }) => sameStem(stemOf(path).replace(/^tests?_?|_?tests?$/gi, ""), module));
}

async function list(
  { frameworks, spec, resources }: TestRequest,
  {
    named,
    testFiles,
    reference,
    imported,
  }: Record<"named" | "testFiles" | "reference", SourceText[]> & { imported: string[] },
): Promise<Listing> {
  const { interpreter, argsFor } = await findInstallation();
  const packages = [...(spec.packages ?? []), ...(Object.values(frameworks).includes("pytest") ? ["pytest"] : [])];
  const files = [...reference, ...spec.given, ...testFiles];
  const request = {
    files: Object.fromEntries(files.map(({ path, text }) => [path, text])),
    resources: Object.fromEntries(resources.map(({ path, base64 }) => [path, base64])),
    documents: Object.fromEntries(named.map(({ path, text }) => [path, text])),
    testFiles: testFiles.map(({ path }) => path),
    ...{ frameworks, imported, setting: settingFor(packages, [], interpreter) },
  };
  const cache = new Cache(true);
  const listing = cache.remember(["tests", interpreter.version, request], async () => {
    const scratch = scratchFolder(0o700);
    const command = { program: interpreter.program, args: argsFor("runner.listing"), env: ENV, cwd: scratch.path };
    const { output } = await runTool(command, { input: JSON.stringify(request) }).finally(scratch.remove);
    const answer = /^=(\{.*\})\s*$/m.exec(output)?.[1];
    if (!answer) throw new GraderError(`Python could not list the tests: ${output}`);
    return JSON.parse(answer) as Listing;
  });
  return listing.finally(() => cache.flush());
}

/** A file that holds nothing but the examples, each on its own line, since the rest may be a solution. */
function examplesOf(path: string, found: Listing["examples"][string]): { file: SourceText; tests: FoundTest[] } {
  const file = { path: `${posix.parse(path).name}${EXAMPLES}`, text: "" };
  const tests = found.map(({ text, ...test }) => {
    file.text += "\n".repeat(Math.max(file.text ? 1 : 0, test.line - file.text.split("\n").length));
    const start = file.text.length;
    file.text += text;
    return {
      ...test,
      framework: "doctest",
      writtenIn: path,
      listedIn: file.path,
      file: file.path,
      start,
      end: file.text.length,
    };
  });
  return { file, tests };
}

function spanOf(lines: [number, number] | undefined, text: string): { start: number; end: number } {
  if (!lines) return { start: 0, end: 0 };
  const rows = text.split("\n");
  const endOf = (line: number): number => rows.slice(0, line).join("\n").length;
  return { start: endOf(lines[0]) - (rows[lines[0] - 1] ?? "").trimStart().length, end: endOf(lines[1]) };
}
