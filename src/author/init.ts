import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { GraderOptions } from "../grading/grader.ts";
import { Toolchains } from "../grading/toolchains.ts";
import { stemOf } from "../languages/given.ts";
import { isSource } from "../languages/registry.ts";
import { UsageError } from "../model/errors.ts";
import { SPEC_FILE } from "../spec/locate.ts";
import { jsonSchema, type WrittenItem } from "../spec/schema.ts";
import { readTestPairs } from "../spec/spec-files.ts";
import { replaceFile } from "../support/files.ts";
import { itemOfTests } from "./draft/beside.ts";
import { type Completion, completeByAudit } from "./draft/complete.ts";
import { type Declarations, readDeclarations } from "./draft/declarations.ts";
import { type Draft, draftSpec, headOf, withTryout } from "./draft/draft.ts";
import { withLearntTypes, withOpenTypes } from "./draft/guessed-types.ts";
import { demandedOf, type Kind } from "./draft/kind.ts";
import { readMaterial } from "./draft/material.ts";
import { NO_SAMPLES, readSamples } from "./draft/samples.ts";
import { SIGN_CHECKER_FILE } from "./draft/sign-checker.ts";
import { specText } from "./draft/spec-text.ts";
import { type Survey, surveySpec } from "./draft/survey.ts";
import type { Ask } from "./draft/tryout.ts";
import { editYaml } from "./edit-yaml.ts";

export interface InitOptions extends GraderOptions {
  /** A folder of the handout's runs, such as 1.in with or without 1.out, and of its data files. */
  samples?: string;
  /** A folder of pairs such as 1.in and 1.out, which become the program's item. */
  tests?: string;
  /** What students must write. By default the reference and the samples decide. */
  kind?: Kind;
  /** Answers the questions that only the handout can. By default each answer is no, which is the lenient reading. */
  ask?: Ask;
  /** With `false`, no edits of the reference are graded. */
  audit?: boolean;
  /** Told of each stage of the work, in a few words. */
  onStage?: (stage: string) => void;
  onProgress?: (done: number, total: number) => void;
}

export interface StartedSpec {
  path: string;
  items: string[];
  /** Why it is not fit to grade with yet, as sentences. */
  unfinished: string[];
  /** What it was taken to be about, as sentences. */
  readings: string[];
  /** What it does not cover, as sentences. */
  gaps: string[];
  unreached?: Survey["unreached"];
  audit?: Completion;
}

const READINGS: Record<Kind, string> = {
  program: "Students write a whole program, with any helpers that they like. --kind both demands your methods too.",
  methods: "Students write the methods or classes, and no main is graded. --kind both grades yours too.",
  both: "Students write both the methods and the program.",
};

/** Writes a spec, and gives its path. */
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
  const [reference, pairs] =
    options.tests === undefined && holdsOnlyPairs(source) ? [undefined, source] : [source, options.tests];
  const programItem = pairs === undefined ? undefined : itemOfPairs(pairs);
  if (reference === undefined) {
    if (!programItem)
      throw new UsageError("Name a reference solution, or give --tests a folder of .in and .out files.");
    return save({ written: { rubric: { main: programItem } }, gaps: [] }, folder);
  }

  const { ask = async () => false, onStage = () => {} } = options;
  const material = await readMaterial(reference, options.samples ? readSamples(options.samples) : NO_SAMPLES);
  const toolchains = new Toolchains(options);
  try {
    onStage("Reading the reference");
    const found = await readDeclarations(reference, material, toolchains);
    const hasMain = found.classes.some(({ methods }) => methods.some(({ name }) => name === "main"));
    if (!hasMain && (programItem || options.kind === "program"))
      throw new UsageError(`${reference} has no main method, so there is no program to run.`);
    const declarations = await withTryout(path, withOpenTypes(found), toolchains, async (tryout) =>
      withLearntTypes(await demandedOf(found, tryout, ask, options.kind ?? (programItem && "program")), tryout),
    );
    const started =
      (programItem ? undefined : await fromTests(declarations, folder, options)) ??
      (await withTryout(path, declarations, toolchains, async (tryout) => {
        const onMethod = (id: string): void => onStage(`Finding cases for ${id}`);
        const draft = await draftSpec(tryout, declarations, { ask, onMethod, programItem });
        const saved = await save(draft, folder);
        const hasMethods = material.entry.tiers.includes("calls");
        const readings = [hasMethods ? READINGS[declarations.kind ?? "both"] : "Students write a whole program."];
        if (saved.items.length === 0) return { ...saved, readings };
        onStage("Auditing the spec");
        return { ...saved, readings, audit: await completeByAudit(path, draft, tryout, options) };
      }));
    onStage("Following the cases through the reference");
    return await withSurvey(started, toolchains);
  } finally {
    await toolchains.close();
  }
}

/** A course's own tests say best what its handout asks, so they are the rubric if the reference passes them. */
async function fromTests(
  declarations: Declarations,
  folder: string,
  options: InitOptions,
): Promise<StartedSpec | undefined> {
  const { tests, runs } = declarations.material;
  if (tests.length === 0 || runs.length > 0) return undefined;
  options.onStage?.("Running the tests");
  const rubric = Object.fromEntries(tests.map((test) => [stemOf(test.path), itemOfTests(test)]));
  const draft = { written: { ...headOf(declarations), rubric }, gaps: declarations.leftOut };
  const saved = await save(draft, folder);
  try {
    const audit = await completeByAudit(saved.path, draft, undefined, { ...options, audit: false });
    return { ...saved, audit, readings: ["Students write what your tests call, and each test earns a share."] };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const reason = error.message.replace(/^Wrote .*? mending\. /, "");
    declarations.leftOut.push(`Your tests could not be run, so their calls only served as examples. ${reason}`);
    return undefined;
  }
}

/** A spec that is not fit to grade with says so on its first lines too, since a terminal's text is soon gone. */
async function withSurvey(started: StartedSpec, toolchains: Toolchains): Promise<StartedSpec> {
  const { constant = [], unreached } = started.items.length > 0 ? await surveySpec(started.path, toolchains) : {};
  const unfinished = [
    ...(started.items.length === 0 ? ["It has no item yet."] : []),
    ...constant.map((item) => `A program that always gives the same answer passes ${item}.`),
    ...started.unfinished,
  ];
  const notes = unfinished.map((reason) => `# NOT FINISHED: ${reason}\n`).join("");
  if (notes) await editYaml(started.path, (text) => text.replace("\n", () => `\n${notes}`));
  return { ...started, unfinished, unreached };
}

async function save({ written, gaps, conflicts = [] }: Draft, folder: string): Promise<StartedSpec> {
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
  return { path, items, gaps, readings: [], unfinished: conflicts };
}

function itemOfPairs(folder: string): WrittenItem {
  const tests = resolve(folder);
  try {
    return { points: readTestPairs({ path: tests, value: {} }, [], tests).length, tests };
  } catch (error) {
    // There is no spec yet for the mistake to have a line in.
    throw error instanceof UsageError ? new UsageError(error.message.replace(`${tests}:1: `, "")) : error;
  }
}

function holdsOnlyPairs(path: string | undefined): boolean {
  const names = path && statSync(path, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(path) : [];
  return names.some((name) => /\.in$/i.test(name)) && !names.some(isSource);
}
