import { expect, test } from "vitest";
import { folderOf } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";

test("the reference is held to an exact `contains` as strictly as a student is", async () => {
  const program = { "hello.js": 'console.log("hello");' };
  const spec = `reference: hello.js
output: { letterCase: ignore }
rubric:
  greets: { points: 1, contains: Hello, exact: true }`;
  const grade = await graderFor(folderOf({ "spec.yaml": spec, ...program }));
  await expect(grade(program)).rejects.toThrow('output does not contain "Hello"');
});
