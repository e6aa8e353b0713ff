import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { GraderOptions } from "../grading/grader.ts";
import { Toolchains } from "../grading/toolchains.ts";
import { isSource } from "../languages/registry.ts";
import { UsageError } from "../model/errors.ts";
import { isProgram } from "../model/signature.ts";
import { SPEC_FILE } from "../spec/locate.ts";
import { jsonSchema, type WrittenItem } from "../spec/schema.ts";
import { readTestPairs } from "../spec/spec-files.ts";
import { replaceFile } from "../support/files.ts";
import { type Completion, completeByAudit } from "./draft/complete.ts";
import { readDeclarations } from "./draft/declarations.ts";
import { type Draft, draftSpec, withTryout } from "./draft/draft.ts";
import { SIGN_CHECKER_FILE } from "./draft/sign-checker.ts";
import { specText } from "./draft/spec-text.ts";

export interface InitOptions extends GraderOptions {
  /** A folder of pairs such as 1.in and 1.out, which become the program's item. */
  tests?: string;
  /** With `false`, the spec is not audited. */
  audit?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface StartedSpec {
  path: string;
  items: string[];
  /** What the spec does not cover, as sentences. */
  gaps: string[];
  audit?: Completion;
}

/** Writes a spec that is fit to grade with, and gives its path. */
export async function initSpec(referencePath: string, folder: string, options: InitOptions = {}): Promise<string> {
  return (await startSpec(referencePath, folder, options)).path;
}

/** As `initSpec`, and tells what was done. It needs a reference, a folder of tests, or both. */
export async function startSpec(
  source: string | undefined,
  folder: string,
  options: InitOptions = {},
): Promise<StartedSpec> {
  const path = join(folder, SPEC_FILE);
  if (existsSync(path)) throw new UsageError(`${path} exists already. Choose another folder with --out.`);
  const [reference, tests] =
    options.tests === undefined && holdsOnlyTests(source) ? [undefined, source] : [source, options.tests];
  const testsItem = tests === undefined ? undefined : itemOfTests(tests);
  if (reference === undefined) {
    if (!testsItem) throw new UsageError("Name a reference solution, or give --tests a folder of .in and .out files.");
    return save({ written: { rubric: { main: testsItem } }, gaps: [] }, folder);
  }

  const toolchains = new Toolchains(options);
  try {
    const declarations = await readDeclarations(reference, toolchains);
    return await withTryout(path, declarations, toolchains, async (tryout) => {
      if (testsItem && !tryout.spec.methods.some(({ key }) => isProgram(key)))
        throw new UsageError(`${reference} has no main method, so there is no program to run ${tests} on.`);
      const draft = await draftSpec(tryout, declarations, testsItem);
      const started = await save(draft, folder);
      return options.audit === false || started.items.length === 0
        ? started
        : { ...started, audit: await completeByAudit(path, draft, tryout, options) };
    });
  } finally {
    await toolchains.close();
  }
}

async function save({ written, gaps }: Draft, folder: string): Promise<StartedSpec> {
  const path = join(folder, SPEC_FILE);
  const items = Object.keys(written.rubric ?? {});
  // A spec needs an item, and this one costs nobody a point.
  const rubric = items.length > 0 ? written.rubric : { byHand: { points: 0, manual: true } };
  const hasChecker = Object.values(rubric ?? {}).some(({ checker }) => checker);
  const checkers = hasChecker ? SIGN_CHECKER_FILE.path : undefined;
  if (checkers && !existsSync(join(folder, checkers)))
    await replaceFile(join(folder, checkers), SIGN_CHECKER_FILE.text);
  await replaceFile(join(folder, "spec.schema.json"), jsonSchema());
  await replaceFile(
    path,
    specText({ written: { reference: written.reference, checkers, ...written, rubric }, gaps }, folder),
  );
  return { path, items, gaps };
}

function itemOfTests(folder: string): WrittenItem {
  const tests = resolve(folder);
  try {
    return { points: readTestPairs({ path: tests, value: {} }, [], tests).length, tests };
  } catch (error) {
    // There is no spec yet for the mistake to have a line in.
    throw error instanceof UsageError ? new UsageError(error.message.replace(`${tests}:1: `, "")) : error;
  }
}

function holdsOnlyTests(path: string | undefined): boolean {
  const names = path && statSync(path, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(path) : [];
  return names.some((name) => /\.in$/i.test(name)) && !names.some(isSource);
}
