import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import * as z from "zod";
import { isSource } from "../../languages/registry.ts";
import { withCodeOnly } from "../../model/notebook.ts";
import type { Submission } from "../../model/submission.ts";
import { decodeSource, decodeText } from "../../support/files.ts";
import { mistakeAt, readYaml, validate } from "../../support/yaml.ts";

const expectation = z.strictObject({
  status: z
    .enum(["graded", "compile-error", "missing"], "It must be graded, compile-error or missing.")
    .default("graded"),
  loses: z.array(z.string().regex(/^[^/]*$/, "Name the item, without its part.")).default([]),
  deductions: z.array(z.string()).default([]),
  review: z.boolean().default(false),
  score: z.number().optional(),
  salvage: z.number().optional(),
  says: z.array(z.string()).default([]),
});

const variation = z.strictObject({
  name: z.string(),
  base: z.string(),
  edits: z
    .array(
      z.strictObject({
        replace: z.string().min(1),
        with: z.string(),
        file: z.string().optional(),
        all: z.boolean().optional(),
      }),
    )
    .default([]),
  add: z.record(z.string(), z.string()).default({}),
  rename: z.record(z.string(), z.string()).default({}),
  save: z
    .strictObject({
      encoding: z.enum(["utf-8-bom", "utf-16le", "windows-1252"]).optional(),
      lineEnds: z.literal("crlf").optional(),
    })
    .default({}),
  expect: expectation.prefault({}),
});

export type Expectation = z.infer<typeof expectation>;
type Variation = z.infer<typeof variation>;

/** A variation on a base solution, and the result that it must get. */
export interface Fixture {
  name: string;
  submission: Submission;
  expect: Expectation;
}

export const FULL_MARKS: Expectation = expectation.parse({});

export async function readFixtures(folder: string): Promise<Fixture[]> {
  const fixtures: Fixture[] = [];
  for (const name of readdirSync(folder)
    .filter((entry) => /\.ya?ml$/i.test(entry))
    .sort()) {
    const file = await readYaml(join(folder, name));
    validate(file, z.array(variation)).forEach((written, at) => {
      const fail = (key: PropertyKey[], message: string): never => {
        throw mistakeAt(file, [at, ...key], message);
      };
      const sources = [...filesOf(written, resolve(dirname(file.path), written.base), fail)]
        .filter(([path]) => isSource(path))
        .map(([path, text]) => withCodeOnly({ path, text: decodeSource(saved(text, written.save)) }));
      const problem =
        sources.length === 0 ? ({ status: "missing", reason: "There is no source file." } as const) : undefined;
      const submission = { id: written.name, sources, problem, notices: [], review: [] };
      fixtures.push({ name: `${basename(name, ".yaml")}: ${written.name}`, submission, expect: written.expect });
    });
  }
  return fixtures;
}

function filesOf(
  { edits, add, rename }: Variation,
  base: string,
  fail: (key: PropertyKey[], message: string) => never,
): Map<string, string> {
  const files = new Map<string, string>();
  try {
    for (const name of readdirSync(base).sort())
      files.set(name, decodeText(readFileSync(join(base, name))).replaceAll("\r\n", "\n"));
  } catch {
    fail(["base"], `Cannot read ${base}. A base is a folder of source files, relative to this file.`);
  }
  edits.forEach((edit, at) => {
    const name = edit.file ?? [...files.keys()][0] ?? "";
    const pieces = files.get(name)?.split(edit.replace) ?? fail(["edits", at], `The base has no file ${name}.`);
    if (pieces.length === 1 || (pieces.length > 2 && !edit.all)) {
      fail(
        ["edits", at],
        `${JSON.stringify(edit.replace)} occurs ${pieces.length - 1} times in ${name}. Make it occur once, or add "all: true".`,
      );
    }
    files.set(name, pieces.join(edit.with));
  });
  return new Map(
    [...files, ...Object.entries(add)].map(([name, text]) => [
      Object.hasOwn(rename, name) ? (rename[name] ?? name) : name,
      text,
    ]),
  );
}

function saved(text: string, { encoding, lineEnds }: Variation["save"]): Uint8Array {
  const lines = lineEnds ? text.replaceAll("\n", "\r\n") : text;
  if (encoding === "windows-1252") return Buffer.from(lines, "latin1");
  return Buffer.from(encoding ? `\uFEFF${lines}` : lines, encoding === "utf-16le" ? "utf16le" : "utf8");
}
