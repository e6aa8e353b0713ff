import * as z from "zod";
import type { Expression } from "../../model/steps.ts";
import type { ValueType } from "../../model/value-type.ts";
import type { Value } from "../../model/values.ts";

/**
 * The stored form of a pack. It is written out here, and not taken from the types of the model, so that a change to
 * those cannot change what is stored: pack.ts then fails to compile until it converts between the two. A key may be
 * added if it is optional. Any other change needs a new version and a migration.
 */
export const PACK_VERSION = 3;

const text = z.string();
const texts = z.array(text);
const number = z.number();
const index = z.int().min(0);
const flag = z.boolean();
const span = z.tuple([index, index]);
/** Any JSON will do, and looking into hundreds of thousands of values would double the time of a check. */
const value = z.custom<Value>((held) => held !== undefined);
const values = z.custom<Value[]>(Array.isArray);
const libraries = z.array(z.object({ name: text, base64: text, packages: texts }));
const sources = z.array(z.object({ path: text, text }));

const valueType: z.ZodType<ValueType, ValueType> = z.lazy(() => z.object({ name: text, args: z.array(valueType) }));
const hole = z.object({ input: index });
const template = z.union([text, hole, z.array(z.union([text, hole]))]);
const expression: z.ZodType<Expression, Expression> = z.lazy(() =>
  z.union([
    z.object({ value }),
    hole,
    z.object({ variable: text }),
    z.object({ call: text, on: expression.optional(), args: z.array(expression) }),
    z.object({ each: text, of: expression }),
    z.object({ list: z.array(expression) }),
    z.object({ field: text, on: expression, args: z.array(expression).optional() }),
    z.object({ sorted: expression }),
    z.object({ words: z.array(template) }),
  ]),
);
const step = z.object({ save: text.optional(), expression });

const caseSet = z.object({
  name: text.optional(),
  steps: z.array(step),
  domains: z.array(values),
  generated: z
    .array(z.object({ domain: index, bounds: z.object({ from: number, to: number, minLength: index }).optional() }))
    .optional(),
  noun: text,
  input: z.array(template).optional(),
  endOfInput: flag.optional(),
  endsMidLine: flag.optional(),
  files: z.record(text, template).optional(),
  writes: texts.optional(),
  faces: z.array(index).optional(),
  seed: index.optional(),
  keepGoing: flag.optional(),
  mayThrow: flag.optional(),
  distribution: flag.optional(),
  mixedFrom: index.optional(),
  literal: z.object({
    values: z.array(z.tuple([index, value])),
    transcript: text.optional(),
    prints: text.optional(),
    throws: text.optional(),
    exitCode: z.union([number, z.literal("nonzero")]).optional(),
  }),
});

const pairs = z.array(z.tuple([text, text]));
const outputRules = z.object({
  compare: z.enum(["text", "words", "numbers", "exact"]).optional(),
  tolerance: number.optional(),
  rounded: flag.optional(),
  prompts: z.enum(["compare", "ignore"]).optional(),
  letterCase: z.enum(["ignore", "exact"]).optional(),
  spacing: z.enum(["ignore", "exact"]).optional(),
  eitherOrder: pairs.optional(),
  free: z.array(z.union([text, z.tuple([text, text])])).optional(),
});

const view = z.object({
  set: index,
  subject: text,
  steps: z.array(index),
  compared: z.array(index),
  anyOf: flag,
  element: index.optional(),
  silent: flag,
  exact: flag,
  skipUntil: text.optional(),
  output: outputRules.optional(),
  contains: texts.optional(),
  matches: text.optional(),
  arguments: z.enum(["ignore", "unchanged", "changed"]).optional(),
  message: text.optional(),
  comparesExitCode: flag.optional(),
  checker: step.optional(),
});

const rule = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("bubbleSort"), method: text }),
  z.object({ kind: z.literal("methodLines"), fewerThan: index, countEveryLine: flag }),
  z.object({
    kind: z.literal("field"),
    modifiers: texts,
    type: text,
    name: text.optional(),
    className: text.optional(),
  }),
  z.object({ kind: z.literal("helpers"), modifiers: texts }),
  z.object({ kind: z.literal("declares"), method: text, type: text }),
  z.object({ kind: z.literal("neverSays"), method: text, text }),
  z.object({ kind: z.literal("recursive"), method: text }),
  z.object({ kind: z.literal("forbids"), features: texts, method: text.optional() }),
  z.object({ kind: z.literal("requires"), features: texts, method: text.optional() }),
]);

const faultyVersions = z.array(z.object({ files: sources, method: text.optional(), fault: text }));

const check = z.object({
  id: text,
  points: number,
  hidden: flag,
  hints: z.array(z.object({ say: text, on: text.optional(), got: text.optional(), expected: text.optional() })),
  test: z.discriminatedUnion("kind", [
    z.object({
      kind: z.literal("cases"),
      views: z.array(view),
      asWritten: flag,
      credit: z.enum(["cases", "lines", "values"]).optional(),
    }),
    z.object({ kind: z.literal("reach"), randomMethod: text, evenly: flag.optional() }),
    z.object({ kind: z.literal("source"), rule }),
    z.object({ kind: z.literal("student-tests"), file: text, versions: faultyVersions.optional() }),
    z.object({
      kind: z.literal("lint"),
      command: texts,
      settings: sources,
      language: text.optional(),
      shareEach: number,
    }),
    z.object({ kind: z.literal("manual") }),
  ]),
});

const compilerSettings = z.object({ standard: text, flags: texts, sanitizers: flag }).partial();

const assignment = z.object({
  name: text,
  title: text,
  className: text,
  classes: z.array(
    z.object({
      name: text,
      anyName: flag.optional(),
      extends: text.optional(),
      implements: texts.optional(),
      interface: flag.optional(),
      abstract: flag.optional(),
    }),
  ),
  methods: z.array(
    z.object({
      key: text,
      name: text,
      modifiers: texts,
      returns: text,
      parameters: z.array(z.object({ name: text, type: text })),
      returnType: valueType,
      takes: z.array(valueType),
      isProperty: flag.optional(),
    }),
  ),
  languages: z.array(z.enum(["java", "python", "node", "c", "cpp"])).optional(),
  c: compilerSettings.optional(),
  cpp: compilerSettings.optional(),
  toolchain: z.object({ files: texts, build: texts.optional(), run: texts }).optional(),
  given: sources,
  libraries: libraries.optional(),
  givenCalls: texts,
  packages: texts.optional(),
  unitTests: z
    .object({
      files: texts,
      tests: z.array(
        z.object({
          key: text,
          owner: texts,
          name: text,
          framework: text.regex(/^\w+$/),
          listedIn: text,
          file: text,
          start: index,
          end: index,
        }),
      ),
      libraries,
      modules: texts.optional(),
      sharesState: flag.optional(),
      resources: z
        .array(z.object({ path: text.regex(/^(?!\/|\w:|(.*[/\\])?\.\.([/\\]|$))/), base64: text }))
        .optional(),
    })
    .optional(),
  studentTests: z
    .object({ names: texts, libraries: z.array(z.object({ name: text, base64: text, packages: texts })) })
    .optional(),
  checkers: sources,
  /** The reference's files, in a pack that students never see. */
  lendable: sources.optional(),
  dice: z
    .object({
      faces: index,
      randomMethods: z.array(z.object({ key: text, set: index, outcomes: values, shows: text.optional() })),
    })
    .optional(),
  mayFixSeed: flag.default(false),
  maySortArguments: flag,
  output: outputRules.extend({ eitherOrder: pairs, reword: pairs }),
  limits: z.object({ seconds: number, pauseSeconds: number, wallSeconds: number, outputKB: number, memoryMB: number }),
  caseSets: z.array(caseSet),
  checks: z.array(check),
  habits: z.array(z.object({ method: text, first: text, costs: number, say: text })),
  deductions: z
    .object({ signatures: number, packaging: number, format: number, prompts: number, compile: number, leaks: number })
    .partial(),
  signatureCosts: number,
  slips: z.object({ chargeOnce: flag, showFix: flag }),
  handIn: z.object({ zip: text, holds: texts }).optional(),
  withheld: z.object({ points: number, methods: texts }).optional(),
});

const answer = z.object({ value, after: values.optional(), out: text.optional() });
const plannedCase = z.object({
  input: texts,
  seed: number,
  rolls: z.array(
    z.object({
      faces: z.array(index),
      levels: z.array(index).optional(),
      by: text.optional(),
      randomMethod: index.optional(),
      lines: span,
    }),
  ),
  effects: z.array(answer.extend({ method: text, before: text, lines: span, draws: span })),
});

const recorded = z.object({
  sets: z.array(
    z.object({
      expected: texts,
      cases: z.array(plannedCase).optional(),
      changesArguments: flag,
      leftOut: z.array(index).optional(),
      isRepeatable: flag.optional(),
      assumesFormula: flag.optional(),
    }),
  ),
  answers: z.record(text, z.record(text, answer)),
  randomMethods: z.record(text, z.object({ count: index, into: z.int(), single: flag })),
  drawsAfresh: flag.optional(),
  bareMethods: texts.optional(),
  faultyVersions: z.record(text, faultyVersions).optional(),
});

export const packSchema = z.object({ packVersion: z.literal(PACK_VERSION), assignment, recorded });

export type Pack = z.infer<typeof packSchema>;
