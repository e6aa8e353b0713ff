import { existsSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { readSubmission } from "../course/intake/read-submission.ts";
import { withReference } from "../grading/plan/reference.ts";
import { isBuilt, type ToolchainOptions, Toolchains } from "../grading/toolchains.ts";
import { languageOfAll } from "../languages/choose.ts";
import { describeErrors } from "../languages/compile-errors.ts";
import { stemOf } from "../languages/given.ts";
import { sourceExtensions } from "../languages/registry.ts";
import { UsageError } from "../model/errors.ts";
import type { SourceText } from "../model/result.ts";
import { showSignature } from "../model/signature.ts";
import type { Spec } from "../model/spec.ts";
import { SPEC_FILE } from "../spec/locate.ts";
import { jsonSchema, specSchema } from "../spec/schema.ts";
import { parseSignature } from "../spec/signature.ts";
import { replaceFile } from "../support/files.ts";
import { Draft } from "./draft.ts";

/** Writes a spec that the reference already passes, with an item for each method that can be called as it stands. */
export async function initSpec(referencePath: string, folder: string, options: ToolchainOptions = {}): Promise<string> {
  const path = join(folder, SPEC_FILE);
  if (existsSync(path)) throw new UsageError(`${path} exists already. Choose another folder with --out.`);
  const { sources, problem, uploads } = await readSubmission(referencePath);
  if (problem || uploads)
    throw new UsageError(`${referencePath} is no reference. Name a ${sourceExtensions()} file, or a folder of them.`);
  const isFolder = statSync(referencePath).isDirectory();

  const toolchains = new Toolchains(options);
  try {
    const stem = stemOf(isFolder ? (sources[0]?.path ?? "") : referencePath.replaceAll(sep, "/"));
    const language = await toolchains.language(languageOfAll(sources).name);
    const { outcome, sources: used } = await language.build(
      sources,
      bareSpec(stem, ["public static void main(String[] args)"], sources),
    );
    if (!isBuilt(outcome))
      throw new UsageError(`The reference does not compile:\n${describeErrors(outcome.errors, sources)}`);
    const home =
      outcome.match.home.methods.length > 0
        ? outcome.match.home
        : (outcome.classes.find(({ methods }) => methods.length > 0) ?? outcome.match.home);
    const className = home.name || stem.replace(/[^\w$]/g, "_");
    const methods = home.methods
      .filter(({ modifiers }) => modifiers.includes("public"))
      .map((method) => showSignature(outcome.declare(method), className));
    const isGuessed = home.methods.some(({ name, returns }) => name !== "new" && returns === undefined);
    const hasConstructor = home.methods.some(({ name }) => name === "new");
    if (!hasConstructor && methods.some((method) => !method.includes(" static ")))
      methods.unshift(`public ${className}()`);
    if (methods.length === 0) throw new UsageError(`${referencePath} has no public method to check.`);

    const spec = bareSpec(className, methods, used);
    const draft = await withReference(spec, toolchains, async (_program, session) => {
      const tried = new Draft(spec, session);
      for (const method of spec.methods) if (method.name !== "new") await tried.add(method);
      return tried;
    });
    const whole = resolve(referencePath).replaceAll(sep, "/");
    const named = sources.find((source) => whole.endsWith(`/${source.path}`))?.path ?? "";
    const root = isFolder ? whole : whole.slice(0, whole.length - named.length);
    const files = used.map((source) => relative(folder, join(root, source.path)).replaceAll(sep, "/"));
    await replaceFile(join(folder, "spec.schema.json"), jsonSchema());
    await replaceFile(path, specText(className, files, methods, draft, isGuessed));
    return path;
  } finally {
    await toolchains.close();
  }
}

function bareSpec(className: string, methods: string[], reference: SourceText[]): Spec {
  const signatures = new Map(
    methods.map((method) => parseSignature(method, className)).map((signature) => [signature.key, signature]),
  );
  if (signatures.size < methods.length)
    throw new UsageError("Two public methods have the same name and number of parameters. Make one private.");
  return {
    ...{ name: className, title: className, className, methods: [...signatures.values()], answeredBy: { reference } },
    ...{
      classes: [{ name: className }],
      checkers: [],
      slips: { chargeOnce: true, showFix: false },
      given: [],
      givenCalls: [],
      caseSets: [],
      checks: [],
      habits: [],
      deductions: {},
      signatureCosts: 0,
      maySortArguments: false,
    },
    output: { eitherOrder: [], reword: [] },
    limits: specSchema.shape.limits.parse({}),
  };
}

function specText(
  className: string,
  files: string[],
  methods: string[],
  { inputs, rubric, dice }: Draft,
  isGuessed: boolean,
): string {
  const sections = [
    [
      "# yaml-language-server: $schema=spec.schema.json",
      `title: ${className}`,
      `class: ${className}`,
      `reference: ${JSON.stringify(files)}`,
    ],
    [
      ...(isGuessed ? ["# Each number is taken for an int. Change those that are not to double."] : []),
      "methods:",
      ...methods.map((method) => `  - ${method}`),
    ],
    ["deductions:", "  format: 0.5 # for output that differs only in letter case or spacing"],
    dice ? ["dice:", `  faces: ${dice.faces}`, "  thrownBy:", `    - call: ${dice.call}`] : [],
    inputs.size > 0
      ? [
          "# Replace these with the values that matter in your assignment.",
          "inputs:",
          ...[...inputs].map(([name, values]) => `  ${name}: { of: ${JSON.stringify(values).replaceAll(",", ", ")} }`),
        ]
      : [],
    ["rubric:", ...rubric, "  shortMethods:", "    points: 0", "    source: { methodLines: { fewerThan: 30 } }"],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}
