import * as z from "zod";

/** A spec as it is written. The descriptions are what an editor shows; docs/spec-reference.md has the rest. */

const text = z.string().min(1, "It must not be empty.");
const points = z.number().min(0, "Points cannot be negative.");
const count = z.int().min(1, "It must be 1 or more.");
const oneOrMore = (what: string): z.ZodType<string | string[]> =>
  z.union(
    [text, z.array(text)],
    `It must be ${what}, or a list of them. In [ ], put quotes round a call that has commas.`,
  );
const scalar = z.union([z.string(), z.number(), z.boolean()], "It must be text or a number.");
const named = <T extends z.ZodType>(value: T): z.ZodRecord<z.ZodString, T> => z.record(z.string(), value);

const input = z.strictObject({
  of: z
    .union([text, z.array(z.unknown())], "It must be a range such as 1..6, or a list.")
    .describe("A range such as 1..6, or a list of values."),
  length: count.max(20).optional().describe("Every array of this many of those values."),
  order: z.enum(["any", "sorted", "unsorted"], "It must be any, sorted or unsorted.").optional(),
  join: z.boolean().optional().describe("Join each array into one string."),
  except: z.array(z.unknown()).optional(),
  sample: count.optional().describe("Use only this many, evenly spread."),
  called: text.optional().describe('The plural for messages: "6 of 252 rolls".'),
});

const caseFields = {
  name: text.optional(),
  for: named(z.string('It must be the name of an entry of "inputs", which lists the values.'))
    .optional()
    .describe("Variables, each with the entry of inputs that gives its values."),
  setup: oneOrMore("a step").optional().describe("Steps whose values are not compared."),
  call: oneOrMore("a call").optional().describe("Calls whose values are compared. The default is main()."),
  anyOf: z.array(text).optional().describe("Ways to observe the last setup step; one right value is enough."),
  judges: text
    .optional()
    .describe("The method that a failure is charged to. The default is the item's namesake, or the last one called."),
  input: z.array(scalar).optional().describe("Lines to type. $name stands for a variable."),
  rolls: z
    .array(z.union([z.int(), z.array(z.int())], "It must be a face or a list of faces."))
    .optional()
    .describe("The faces to throw, in order."),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .optional()
    .describe("Throws the same faces in every language."),
  repeat: count.optional().describe("Run this many times, each with the next seed."),
  returns: z.unknown().optional().describe("The value of the last call. The default is what the reference returns."),
  transcript: text.optional().describe("What a terminal shows, with each typed answer in << >>."),
  silent: z.boolean().optional().describe("The call must print nothing."),
  exact: z.boolean().optional().describe("Letter case and spacing are faults here, and not the format deduction."),
  skipUntil: text.optional().describe("Ignore the output before the first line that begins with this."),
};
const oneCase = z.strictObject(caseFields);

const checkFields = {
  ...caseFields,
  points: points.optional(),
  hidden: z.boolean().optional().describe("Left out of student packs, and shown late on Gradescope."),
  cases: z.array(oneCase).optional().describe("Several cases. Each starts from the case keys beside this one."),
  element: z.int().min(0).optional().describe("Compare only this element of the returned array."),
  reaches: text.optional().describe("A method of dice.thrownBy that must reach every face and no other."),
  source: z
    .strictObject({
      bubbleSort: text.optional().describe("A method that must be a bubble sort."),
      methodLines: z.strictObject({ fewerThan: count, countEveryLine: z.boolean().optional() }).optional(),
      field: text.optional().describe("A field that the class must have: private Dice[] dice."),
      helpers: text.optional().describe("Modifiers that every other method must have."),
      declares: text.optional().describe("A type that the method under `in` must declare a variable of."),
      neverSays: text.optional().describe("Text that the method under `in` must not hold."),
      in: text.optional(),
    })
    .optional(),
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
  manual: z.boolean().optional().describe("A person awards its points."),
  inOrder: z.boolean().optional().describe("The parts are one sequence of steps that share their objects."),
  asWritten: z.boolean().optional().describe("Fails whatever the cause, as an instructor's tester would."),
  habit: z
    .strictObject({ first: text, costs: points, say: text })
    .optional()
    .describe("A known misreading that costs only part of the item."),
});

export const specSchema = z.strictObject({
  formatVersion: z.literal(1, "This release reads version 1. Upgrade rollgrade.").optional(),
  extends: text.optional().describe("A built-in spec's name, or a path."),
  name: text.regex(/^[\w.-]+$/, "Use only letters, digits, dots, dashes and underscores."),
  title: text.optional(),
  class: text
    .regex(/^[\p{L}_$][\p{L}\d_$]*$/u, "It must be the name of a class.")
    .describe("The class that students write."),
  reference: oneOrMore("a path").describe("The reference solution's files, in Java or TypeScript."),
  given: z.array(text).optional().describe("Files that students are given. They replace the students' copies."),
  fixtures: text.optional().describe("A folder of submissions with the results that they must get."),
  methods: z.array(text).min(1, "List at least one method, such as public static void main(String[] args)."),
  dice: z
    .strictObject({
      faces: count.max(1000).describe("A die shows 1 to this."),
      thrownBy: z
        .array(z.strictObject({ call: text, input: z.array(scalar).optional(), shows: text.optional() }))
        .optional(),
    })
    .optional(),
  maySortArguments: z.boolean().optional(),
  output: z
    .strictObject({
      eitherOrder: z.array(z.tuple([text, text], "It must be a pair of line beginnings.")).optional(),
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
  deductions: z
    .strictObject({ signatures: points.optional(), packaging: points.optional(), format: points.optional() })
    .optional(),
  signatureCosts: points.optional().describe("Without a signatures deduction, what a wrong signature costs its item."),
  handIn: z.strictObject({ zip: text, holds: z.array(text) }).optional(),
});

export type WrittenSpec = z.infer<typeof specSchema>;
export type WrittenItem = z.infer<typeof item>;
export type WrittenCheck = z.infer<typeof check>;
export type WrittenCase = z.infer<typeof oneCase>;
export type WrittenInput = z.infer<typeof input>;

/** For editors. No key is required there, since a spec that extends another may leave out any. */
export function jsonSchema(): string {
  return `${JSON.stringify(z.toJSONSchema(specSchema.partial(), { io: "input", target: "draft-7", reused: "ref" }), null, 1)}\n`;
}
