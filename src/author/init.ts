import { existsSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { UsageError } from "../errors.ts";
import { replaceFile } from "../files.ts";
import { readSubmission } from "../intake/read-submission.ts";
import { showValue } from "../judge/show.ts";
import { languageOf, stemOf } from "../languages/language.ts";
import { withReference } from "../plan/reference.ts";
import type { SourceText } from "../result.ts";
import { inputsAt } from "../run/domains.ts";
import { LEVELS } from "../run/levels.ts";
import type { Expression, Observation, Value } from "../run/protocol.ts";
import type { Session } from "../run/session.ts";
import { SPEC_FILE } from "../spec/locate.ts";
import { jsonSchema, specSchema } from "../spec/schema.ts";
import { parseSignature, type Signature } from "../spec/signature.ts";
import type { Spec } from "../spec/spec.ts";
import { Workshop, type WorkshopOptions } from "../workshop.ts";
import { signaturesOf } from "./signatures.ts";

const WHOLE = [1, 2, 3, 7, 10, 25, 100, 0, -1];
/** Arguments to start from, by type, under the name that the spec gives them. */
const SAMPLES: Record<string, [name: string, values: Value[]]> = {
  int: ["numbers", WHOLE],
  long: ["numbers", WHOLE],
  double: ["reals", [1, 0.5, 2.25, 10, 100, 0, -1.5]],
  boolean: ["truths", [false, true]],
  char: ["letters", ["a", "e", "Z", "7"]],
  String: ["words", ["a", "level", "Hello", "two words", ""]],
  "int[]": ["arrays", [[1], [1, 2, 3], [3, 1, 2], [5, 5, 2, 5], [-1, 0, 4], []]],
  "double[]": ["realArrays", [[1], [0.5, 2, 3], [3, -1.5, 2], []]],
  "String[]": ["wordArrays", [["a"], ["pear", "apple", "fig"], []]],
};
const MAX_TRIED = 1000;

interface Draft {
  inputs: Map<string, Value[]>;
  rubric: string[];
  dice?: { faces: number; call: string };
}

/** Writes a spec that the reference already passes, with an item for each method that can be called as it stands. */
export async function initSpec(referencePath: string, folder: string, options: WorkshopOptions = {}): Promise<string> {
  const path = join(folder, SPEC_FILE);
  if (existsSync(path)) throw new UsageError(`${path} exists already. Choose another folder with --out.`);
  const { sources, problem, uploads } = await readSubmission(referencePath);
  if (problem || uploads)
    throw new UsageError(`${referencePath} is no reference. Name a .java or .ts file, or a folder of them.`);
  const isFolder = statSync(referencePath).isDirectory();

  const workshop = new Workshop(options);
  try {
    const stem = stemOf(isFolder ? (sources[0]?.path ?? "") : referencePath.replaceAll(sep, "/"));
    const language = await workshop.language(languageOf(sources[0]?.path ?? ""));
    const { outcome, sources: used } = await language.build(
      sources,
      bareSpec(stem, ["public static void main(String[] args)"], sources),
    );
    if ("compileErrors" in outcome) throw new UsageError(`The reference does not compile:\n${outcome.compileErrors}`);
    const home =
      outcome.match.home.methods.length > 0
        ? outcome.match.home
        : (outcome.classes.find(({ methods }) => methods.length > 0) ?? outcome.match.home);
    const className = home.name || stem.replace(/[^\w$]/g, "_");
    const methods = signaturesOf(home, className);
    const hasConstructor = home.methods.some(({ name }) => name === "new");
    if (!hasConstructor && methods.some((method) => !method.includes(" static ")))
      methods.unshift(`public ${className}()`);
    if (methods.length === 0) throw new UsageError(`${referencePath} has no public method to check.`);

    const spec = bareSpec(className, methods, used);
    const draft: Draft = { inputs: new Map(), rubric: [] };
    await withReference(spec, workshop, async (_program, session) => {
      for (const method of spec.methods)
        if (method.name !== "new") draft.rubric.push(...(await draftItem(method, spec, session, draft)));
    });
    const whole = resolve(referencePath).replaceAll(sep, "/");
    const named = sources.find((source) => whole.endsWith(`/${source.path}`))?.path ?? "";
    const root = isFolder ? whole : whole.slice(0, whole.length - named.length);
    const files = used.map((source) => relative(folder, join(root, source.path)).replaceAll(sep, "/"));
    await replaceFile(join(folder, "spec.schema.json"), jsonSchema());
    await replaceFile(path, specText(className, files, methods, draft));
    return path;
  } finally {
    await workshop.close();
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

async function draftItem(method: Signature, spec: Spec, session: Session, draft: Draft): Promise<string[]> {
  const { name, key } = method;
  const id =
    spec.methods.filter((other) => other.name === name).length > 1 ? `${name}${method.parameters.length}` : name;
  const later = (why: string): string[] => [`  # ${name} ${why}`];
  const maker = method.modifiers.includes("static") ? undefined : spec.methods.find((other) => other.name === "new");
  const made = maker?.parameters ?? [];
  const parameters =
    name === "main"
      ? []
      : [
          ...made,
          ...method.parameters.map((own) =>
            made.some((other) => other.name === own.name) ? { ...own, name: `${own.name}2` } : own,
          ),
        ];
  const samples = parameters.map(({ type }) => SAMPLES[type]);
  if (samples.includes(undefined)) return later("takes an object. Write its calls by hand.");

  const domains = samples.map(
    (sample) => sample?.[1].slice(0, Math.max(2, Math.floor(MAX_TRIED ** (1 / samples.length)))) ?? [],
  );
  const args: Expression[] = name === "main" ? [{ value: [] }] : parameters.map((_, input) => ({ input }));
  const steps = [
    {
      expression: {
        call: key,
        on: maker && { call: maker.key, args: args.slice(0, made.length) },
        args: args.slice(made.length),
      },
    },
  ];
  const show = (names: string[]): string =>
    `${maker ? `new ${spec.className}(${names.slice(0, made.length).join(", ")}).` : ""}${name}(${names.slice(made.length).join(", ")})`;
  const count = domains.reduce((total, domain) => total * domain.length, 1);
  const observe = async (cases: { at: number; stream?: number[] }[]): Promise<Observation[]> =>
    (
      await session.run({
        steps,
        domains,
        showDraws: true,
        cases: cases.map((setup) => ({ ...setup, thenEnd: false })),
      })
    ).lines.map((line) => JSON.parse(line) as Observation);
  const seen = await observe(Array.from({ length: count }, (_, at) => ({ at })));

  if (seen.some(({ problems }) => problems?.[0]?.kind === "starved")) {
    return later(
      name === "main"
        ? 'reads input. Add a game with "rollgrade record --spec" and this folder.'
        : 'reads input. Give it a call and "input".',
    );
  }
  if (seen.some(({ draws }) => draws)) {
    const [low, high] = (await observe([0, LEVELS - 1].map((level) => ({ at: 0, stream: [level] })))).map(
      ({ values }) => values[0],
    );
    if (draft.dice || parameters.length > 0 || low !== 1 || !Number.isInteger(high) || Number(high) > 1000) {
      return later('draws random numbers. Give it a call with a "seed", and see "dice" in the spec reference.');
    }
    draft.dice = { faces: Number(high), call: show([]) };
    return [`  ${id}:`, "    points: 1", `    reaches: ${name}`];
  }
  const working = seen.flatMap(({ problems }, at) => (problems ? [] : [at]));
  if (working.length === 0) return later("fails on the sample arguments. Write its calls by hand.");
  if (working.length < count) {
    return [
      `  ${id}:`,
      "    points: 1",
      "    cases:",
      ...working.slice(0, 8).map((at) => `      - call: ${JSON.stringify(show(inputsAt(domains, at).map(showValue)))}`),
    ];
  }
  const variables = parameters.map((parameter, at) => {
    const [input = "", all = []] = samples[at] ?? [];
    const values = domains[at] ?? [];
    const inputName = values.length < all.length ? `${input}${values.length}` : input;
    draft.inputs.set(inputName, values);
    return `${parameter.name}: ${inputName}`;
  });
  const call = show(parameters.map((parameter) => parameter.name));
  return [
    `  ${id}:`,
    "    points: 1",
    `    call: ${call}`,
    ...(variables.length > 0 ? [`    for: { ${variables.join(", ")} }`] : []),
  ];
}

function specText(className: string, files: string[], methods: string[], { inputs, rubric, dice }: Draft): string {
  const sections = [
    [
      "# yaml-language-server: $schema=spec.schema.json",
      `title: ${className}`,
      `class: ${className}`,
      `reference: ${JSON.stringify(files)}`,
    ],
    ["methods:", ...methods.map((method) => `  - ${method}`)],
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
