import * as z from "zod";

/** The keys of a case and of its inputs, and the kinds of value that the rest of the schema shares with them. */

export const text = z.string().min(1, "It must not be empty.");
export const points = z.number().min(0, "Points cannot be negative.");
export const count = z.int().min(1, "It must be 1 or more.");
export const oneOrMore = (what: string): z.ZodType<string | string[]> =>
  z.union(
    [text, z.array(text)],
    `It must be ${what}, or a list of them. In [ ], put quotes round a call that has commas.`,
  );
export const scalar = z.union([z.string(), z.number(), z.boolean()], "It must be text or a number.");
export const named = <T extends z.ZodType>(value: T): z.ZodRecord<z.ZodString, T> => z.record(z.string(), value);

export const choice = <const T extends [string, ...string[]]>(...words: T): z.ZodEnum<{ [Word in T[number]]: Word }> =>
  z.enum(words, `It must be ${words.slice(0, -1).join(", ")} or ${words.at(-1)}.`);
export const values = z.union([text, z.array(z.unknown())], "It must be a range such as 1..6, or a list.");
const seed = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
export const pattern = text.refine((source) => compiles(source), "It must be a regular expression.");

export const input = z.strictObject({
  of: values.optional().describe("A range such as 1..6, or a list of values."),
  any: z
    .union([text, z.literal(true)], "It must be a type such as int[], or true.")
    .optional()
    .describe("Generate values of this type; with true, of the parameter's."),
  from: z.number().optional().describe("The least generated number."),
  to: z.number().optional().describe("The greatest generated number."),
  letters: text.optional().describe("The characters of generated text."),
  seed: seed.optional(),
  good: z
    .array(scalar)
    .min(1, "List at least one good answer.")
    .optional()
    .describe("Generate dialogues that end in one of these answers."),
  bad: z.array(scalar).optional().describe("Answers that must be asked for again."),
  untested: pattern.optional().describe("Answers that match this are left out of dialogues."),
  length: z
    .union(
      [z.int().min(0).max(10_000), text.regex(/^\d{1,4} ?\.\. ?\d{1,4}$/)],
      "It must be a whole number, or a range such as 1..8.",
    )
    .optional()
    .describe("The length of each array or text; in a dialogue, the most bad answers in a row."),
  order: choice("any", "sorted", "unsorted").optional(),
  join: z.boolean().optional().describe("Join each array into one string."),
  except: z.array(z.unknown()).optional(),
  sample: count.max(200_000).optional().describe("Use only this many, evenly spread."),
  called: text.optional().describe('The plural for messages: "6 of 40 dates".'),
});

export const outputRules = {
  compare: choice("text", "words", "numbers", "exact")
    .optional()
    .describe("With words, spacing and line breaks are free. With numbers, only they count."),
  tolerance: z.number().min(0).optional().describe("The absolute difference allowed between numbers."),
  rounded: z
    .boolean()
    .optional()
    .describe("Whatever the tolerance, a number may not have more decimals than expected."),
  prompts: choice("compare", "ignore").optional().describe("Whether what is printed before a read counts."),
  letterCase: choice("ignore", "exact").optional(),
  spacing: choice("ignore", "exact").optional(),
  eitherOrder: z.array(z.tuple([text, text], "It must be a pair of line beginnings.")).optional(),
  free: z
    .array(z.union([text, z.tuple([text, text])], "It must be the beginning of a line, or a pair of them."))
    .optional()
    .describe("Lines that students may word as they like. A pair gives the first and the last line of a block."),
};

export const files = z.union(
  [z.array(text), named(z.union([scalar, z.strictObject({ from: text })]))],
  "It must be a list of paths, or names that each have their text or { from: path }.",
);

export const variables = named(
  z.union([text, z.array(z.unknown()), input], 'It must be the name of an entry of "inputs", a range, a list, or any.'),
);

export const caseFields = {
  name: text.optional(),
  for: variables
    .optional()
    .describe("Variables, each with the entry of inputs that gives its values, or the values themselves."),
  program: text.optional().describe("The class whose main is run, where there are several."),
  args: z.array(scalar).optional().describe("The command line of main."),
  endOfInput: z
    .literal([true, false, "midLine"], "It must be true, false or midLine.")
    .optional()
    .describe("The input ends after its last line or, with midLine, without that line's break."),
  files: files.optional().describe("Files that are there at the start."),
  writes: oneOrMore("a file's name").optional().describe("Files to compare at the end."),
  setup: oneOrMore("a step").optional().describe("Steps whose values are not compared."),
  call: oneOrMore("a call").optional().describe("Calls whose values are compared. The default is main()."),
  anyOf: z.array(text).optional().describe("Ways to observe the last setup step; one right value is enough."),
  sequence: z
    .strictObject({
      of: z.array(text).min(1, "List at least one step.").describe("The steps to mix."),
      length: count.max(2000, "A sequence may have 2000 steps at most.").default(200),
    })
    .optional()
    .describe("In place of call: long seeded runs of these steps in mixed orders, against the reference."),
  judges: text
    .optional()
    .describe("The method that a failure is charged to. The default is the item's namesake, or the last one called."),
  input: z.array(scalar).optional().describe("Lines to type. $name stands for a variable."),
  rolls: z
    .array(z.union([z.int(), z.array(z.int())], "It must be a face or a list of faces."))
    .optional()
    .describe("The faces to throw, in order."),
  seed: seed.optional().describe("Throws the same faces in every language."),
  repeat: count.optional().describe("Run this many times, each with the next seed."),
  returns: z.unknown().optional().describe("The value of the last call. The default is what the reference returns."),
  transcript: text.optional().describe("What a terminal shows, with each typed answer in << >>."),
  prints: z.string().optional().describe("All that is printed, without what is typed."),
  contains: z
    .union([scalar, z.array(scalar)], "It must be text, or a list of texts.")
    .optional()
    .describe("Texts that the output must hold, in place of the reference's."),
  matches: pattern.optional().describe("A regular expression that the output must match, in place of the reference's."),
  checker: text.optional().describe("A call of a checker, which judges the case in place of the reference."),
  throws: text.optional().describe("The call must throw this type."),
  mayThrow: z.boolean().optional().describe("The call must throw wherever the reference does."),
  message: text.optional().describe("Text that the exception's message must hold."),
  exitCode: z
    .union([z.int(), z.literal("nonzero")], "It must be a whole number, or nonzero.")
    .optional()
    .describe("The program must end with this exit code."),
  arguments: choice("ignore", "unchanged", "changed").optional().describe("What the call must leave in its arguments."),
  distribution: z.boolean().optional().describe("Judge a random result by its range and spread over many draws."),
  output: z.strictObject(outputRules).optional().describe("How strictly output is read here."),
  silent: z.boolean().optional().describe("The call must print nothing."),
  exact: z.boolean().optional().describe("Letter case and spacing are faults here, and not the format deduction."),
  skipUntil: text.optional().describe("Ignore the output before the first line that begins with this."),
};
export const oneCase = z.strictObject(caseFields);

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}
