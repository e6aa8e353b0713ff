import { join } from "node:path";
import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { z } from "zod";
import { folderOf } from "../../test/cli.ts";
import { parseYaml, placeOf, readYaml, validate } from "./yaml.ts";

const read = (text) => readYaml(join(folderOf({ "file.yaml": text }), "file.yaml"));

test("whatever js-yaml writes is read back", async () => {
  const { value } = fc.letrec((same) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.integer(), fc.boolean(), fc.constant(null), fc.string()),
      fc.array(same("value"), { maxLength: 4 }),
      fc.dictionary(fc.string(), same("value"), { maxKeys: 4, noNullPrototype: true }),
    ),
  }));
  const values = fc.sample(value, { seed: 1, numRuns: 200 });
  expect((await read(dump(values))).value).toEqual(values);
});

test("keys, and values where text belongs, stay as they were typed", async () => {
  const file = await read("007: { version: 3.10, answer: no, points: 3.10 }");
  const schema = z.record(z.string(), z.object({ version: z.string(), answer: z.string(), points: z.number() }));
  expect(validate(file, schema)).toEqual({ "007": { version: "3.10", answer: "no", points: 3.1 } });
});

test("a value knows its line, and an absent one its holder's", async () => {
  const file = await read("# Title\r\na:\r\n  - x\r\n\r\n  - b: |\r\n      text\r\n    c: 1\r\n");
  const paths = [["a"], ["a", 0], ["a", 1, "c"], ["a", 1, "absent"]];
  expect(paths.map((path) => placeOf(file, path).line)).toEqual([2, 3, 7, 5]);
});

test("__proto__ is a key like any other", async () => {
  const { value } = await read("__proto__: { points: 1 }");
  expect([Object.keys(value), value.points]).toEqual([["__proto__"], undefined]);
});

const doubling = Array.from({ length: 40 }, (_, at) => `k${at + 1}: &a${at + 1} [*a${at}, *a${at}]`).join("\n");
test.for([
  ["a repeated key", "a: 1\na: 2", /:2: "a" is given twice/],
  ["a second document", "a: 1\n---\nb: 2", /second YAML document/],
  ["an unknown alias", "a: *bold", /:1: \*bold names no anchor/],
  ["aliases that multiply", `k0: &a0 x\n${doubling}`, /more than 200000 values/],
  ["endless nesting", "[".repeat(5000), /file\.yaml:1: /],
  ["a huge file", `a: ${"x".repeat(3 << 20)}`, /larger than 2 MB/],
])("%s is refused", async ([, text, says]) => {
  await expect(read(text)).rejects.toMatchObject({ name: "UsageError", message: expect.stringMatching(says) });
});

test("a number is read as one only where no digit is lost", () => {
  const { value } = parseYaml("numbers.yaml", "[1e-9, 2.5E3, 9007199254740991, 9007199254740993, 1e999]");
  expect(value).toEqual([1e-9, 2500, 9007199254740991, "9007199254740993", "1e999"]);
});
