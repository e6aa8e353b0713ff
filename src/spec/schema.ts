import * as z from "zod";
import { SPEC_LANGUAGES } from "../model/spec.ts";
import {
  caseFields,
  choice,
  count,
  files,
  input,
  named,
  oneCase,
  oneOrMore,
  outputRules,
  pattern,
  points,
  scalar,
  text,
  values,
  variables,
} from "./case-schema.ts";

/** A spec as it is written. The descriptions are what an editor shows; docs/spec-reference.md has the rest. */

const LANGUAGE_RULE = "It must be a list of any of java, python, node, c and cpp.";
const language = z.enum(SPEC_LANGUAGES, LANGUAGE_RULE);

const checkFields = {
  ...caseFields,
  points: points.optional(),
  hidden: z.boolean().optional().describe("Left out of student packs, and shown late on Gradescope."),
  cases: z.array(oneCase).optional().describe("Several cases. Each starts from the case keys beside this one."),
  also: z
    .array(oneCase)
    .optional()
    .describe("Further cases, which take no keys from the check. audit adds its own here."),
  element: z.int().min(0).optional().describe("Compare only this element of the returned array."),
  reaches: text.optional().describe("A method of dice.thrownBy that must reach every face and no other."),
  evenly: z.boolean().optional().describe("With reaches: the outcomes must come about equally often."),
  credit: choice("cases", "lines", "values")
    .optional()
    .describe("A failure still earns the share of these that is right."),
  source: z
    .strictObject({
      recursive: text.optional().describe("A method that must call itself, directly or through helpers."),
      forbids: oneOrMore("a name")
        .optional()
        .describe("Calls, types, imports or constructs such as loops that must not be used."),
      requires: oneOrMore("a name").optional().describe("The same, each of which must be used."),
      bubbleSort: text.optional().describe("A method that must be a bubble sort."),
      methodLines: z.strictObject({ fewerThan: count, countEveryLine: z.boolean().optional() }).optional(),
      field: text.optional().describe("A field that the class must have: private int[] marks."),
      helpers: text.optional().describe("Modifiers that every other method must have."),
      declares: text.optional().describe("A type that the method under `in` must declare a variable of."),
      neverSays: text.optional().describe("Text that the method under `in` must not hold."),
      in: text.optional(),
    })
    .optional(),
  lint: z
    .array(scalar, "It must be the words of a command, such as [ruff, check].")
    .min(1, "Name the linter, as in [ruff, check].")
    .optional()
    .describe("A linter's command. It is run on the student's files."),
  costs: points.optional().describe("With lint: what each finding costs. The default is 1."),
  hint: text.optional().describe("Shown with any failure that none of hints fits."),
  hints: z
    .array(
      z.strictObject({
        on: z.string().optional(),
        got: z.string().optional(),
        expected: z.string().optional(),
        say: text,
      }),
    )
    .optional(),
};
const check = z.strictObject(checkFields);

const item = z.strictObject({
  ...checkFields,
  parts: named(check).optional().describe("Checks for partial credit. Each starts from the keys of the item."),
  tests: text.optional().describe("A folder of pairs such as 1.in and 1.out, a part for each."),
  junit: oneOrMore("a path").optional().describe("Files of JUnit 4 or 5 tests, a part for each test."),
  pytest: oneOrMore("a path").optional().describe("Files of pytest tests, a part for each test."),
  unittest: oneOrMore("a path").optional().describe("Files of unittest tests, a part for each test."),
  doctest: oneOrMore("a path").optional().describe("Files with doctest examples, a part for each docstring or text."),
  only: oneOrMore("a test's name")
    .optional()
    .describe("With files of tests: the tests to take. A * stands for any text."),
  studentTests: text
    .regex(/^[^/\\]+$/, "Give only the name of the file, since students may put it in any folder.")
    .optional()
    .describe("The file of the student's own tests. It earns the share of faulty versions that they catch."),
  faultyVersions: z
    .union([z.array(text), z.record(z.string(), text)])
    .optional()
    .describe("With studentTests: your own faulty copies of the reference, as a list or by the words for each fault."),
  manual: z.boolean().optional().describe("A person awards its points."),
  inOrder: z.boolean().optional().describe("The parts are one sequence of steps that share their objects."),
  asWritten: z.boolean().optional().describe("Fails whatever the cause, as an instructor's tester would."),
  habit: z
    .strictObject({ first: text, costs: points, say: text })
    .optional()
    .describe("A known misreading that costs only part of the item."),
});

const WORDS_RULE = "It must be a list of words, such as [perl, main.pl]. It is never given to a shell.";
const commandWords = z.array(z.union([z.string(), z.number()]).pipe(z.coerce.string()), WORDS_RULE).min(1, WORDS_RULE);
const compilerSettings = z.strictObject({
  standard: text.regex(/^(c|gnu|iso)[\w+:]+$/, "It must be a name such as c99 or c++17.").optional(),
  flags: z.array(text.regex(/^-/, "Each flag is one word that begins with a dash.")).optional(),
  sanitizers: z.boolean().optional().describe("False does not look for memory faults."),
});

export const specSchema = z.strictObject({
  formatVersion: z.literal(1, "This release reads version 1. Upgrade rollgrade.").optional(),
  extends: text.optional().describe("A built-in spec's name, or a path."),
  name: text.regex(/^[\w.-]+$/, "Use only letters, digits, dots, dashes and underscores."),
  title: text.optional(),
  class: text
    .regex(/^[\p{L}_$][\p{L}\d_$]*(<.+>)?$/u, "It must be the name of a class.")
    .optional()
    .describe("The class that students write. Without it, any name will do."),
  classes: named(
    z
      .strictObject({
        methods: z.array(text).optional(),
        extends: text.optional(),
        implements: oneOrMore("a name").optional(),
        interface: z.boolean().optional(),
        abstract: z.boolean().optional(),
      })
      .nullable(),
  )
    .optional()
    .describe("Several classes, in place of class and methods."),
  reference: oneOrMore("a path").optional().describe("The reference solution's files, in any of the languages."),
  languages: z
    .union([language, z.array(language)], LANGUAGE_RULE)
    .optional()
    .describe("The languages that students may use. By default, all that can meet the spec."),
  c: compilerSettings.optional().describe("How C is compiled."),
  cpp: compilerSettings.optional().describe("How C++ is compiled."),
  toolchain: z
    .strictObject({
      files: z.array(text).min(1, "List the endings of its files, such as [.pl]."),
      build: commandWords.optional(),
      run: commandWords,
    })
    .optional()
    .describe("Any other language: the endings of its files, and the commands that build and run a program."),
  checkers: oneOrMore("a path").optional().describe("Programs of your own that judge answers."),
  files: files.optional().describe("Data files that are there at the start of every case."),
  given: z.array(text).optional().describe("Files that students are given. They replace the students' copies."),
  packages: z
    .array(z.string().regex(/^[A-Za-z_]\w*$/, "Give the name that the package is imported by, such as sklearn."))
    .optional()
    .describe("The installed Python packages that may be imported."),
  classPath: oneOrMore("a path").optional().describe("Jars for the reference, the students and the JUnit tests."),
  fixtures: text.optional().describe("A folder of submissions with the results that they must get."),
  methods: z.array(text).min(1, "List at least one method, such as public static void main(String[] args).").optional(),
  dice: z
    .strictObject({
      faces: count.max(1000).describe("A die shows 1 to this."),
      thrownBy: z
        .array(z.strictObject({ call: text, input: z.array(scalar).optional(), shows: text.optional() }))
        .optional(),
    })
    .optional(),
  random: z
    .array(z.strictObject({ call: text, gives: values, input: z.array(scalar).optional(), shows: text.optional() }))
    .optional()
    .describe("Methods that draw at random, each with all that it can give."),
  mayFixSeed: z.boolean().optional().describe("A program may seed its random numbers with a constant."),
  maySortArguments: z.boolean().optional(),
  output: z
    .strictObject({
      ...outputRules,
      reword: named(z.string()).optional().describe("Changes to the wording of all expected output."),
    })
    .optional(),
  limits: z
    .strictObject({
      seconds: z.number().min(0.1).max(600).default(1).describe("Processor time for one case."),
      pauseSeconds: z.number().min(0.1).max(3600).default(10).describe("Sleep without printing or reading."),
      wallSeconds: z.number().min(1).max(3600).default(30).describe("Clock time without a sign of life."),
      outputKB: count.max(4096).default(64).describe("Output of one case."),
      memoryMB: z.int().min(32).max(8192).default(128),
    })
    .prefault({}),
  inputs: named(input).optional(),
  examples: z.array(oneCase).optional().describe("Known answers that only the reference is held to."),
  rubric: named(item),
  audit: z
    .strictObject({
      allowed: variables.optional().describe("By parameter, all the values that the assignment allows."),
      untested: pattern.optional().describe("Typed lines that match this are not tried."),
    })
    .optional()
    .describe("Where audit must not look for missing cases."),
  deductions: z
    .strictObject({
      signatures: points.optional(),
      packaging: points.optional(),
      format: points.optional(),
      prompts: points.optional(),
      compile: points.optional(),
      leaks: points.optional(),
    })
    .optional(),
  signatureCosts: points.optional().describe("Without a signatures deduction, what a wrong signature costs its item."),
  slips: z
    .strictObject({
      chargeOnce: z.boolean().optional().describe("Where one edit mends several items, charge only the dearest."),
      showFix: z
        .boolean()
        .optional()
        .describe("Show students the edit that mends their program, and not only its line."),
    })
    .optional(),
  handIn: z.strictObject({ zip: text, holds: z.array(text) }).optional(),
});

export type WrittenSpec = z.infer<typeof specSchema>;
export type WrittenItem = z.infer<typeof item>;
export type WrittenCheck = z.infer<typeof check>;
export type WrittenCase = z.infer<typeof oneCase>;
export type WrittenFiles = z.infer<typeof files>;
export type WrittenRule = NonNullable<WrittenCheck["source"]>;
export type WrittenInput = z.infer<typeof input>;

/** For editors. No key is required there, since a spec that extends another may leave out any. */
export function jsonSchema(): string {
  return `${JSON.stringify(z.toJSONSchema(specSchema.partial(), { io: "input", target: "draft-7", reused: "ref" }), null, 1)}\n`;
}
