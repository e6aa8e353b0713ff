import { afterAll, expect, test } from "vitest";
import { folderOf } from "../../../../test/cli.ts";
import { hasGcc } from "../../../../test/machine.ts";
import { gradeIn, toolchains } from "../../../../test/marks-assignment.ts";

afterAll(() => toolchains.close());

/** The failed checks of a Python program. */
async function failuresOf(spec, reference, program) {
  const folder = folderOf({ "spec.yaml": `reference: task.py\n${spec}`, "task.py": reference });
  const { checks } = await gradeIn(folder, { "task.py": program });
  return checks.filter(({ status }) => status === "failed");
}

const casesOf = (signature, ...calls) =>
  `methods: ["def ${signature}"]\nrubric:\n  all: { points: 1, cases: ${JSON.stringify(calls.map((call) => ({ call })))} }`;

test("an edit that passes the spec's cases and breaks other inputs is neither a fix nor a guess", async () => {
  const [failure] = await failuresOf(
    casesOf("is_leap(year: int) -> bool", "is_leap(1900)", "is_leap(2000)", "is_leap(2023)"),
    "def is_leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n",
    "def is_leap(year):\n    return year % 4 == 0\n",
  );
  expect([failure.id, failure.fix, failure.suspect]).toEqual(["all", undefined, undefined]);
});

test("a needless branch is mended at its condition, and the answer of one case is not written into it", async () => {
  const [failure] = await failuresOf(
    "rubric:\n  main: { points: 1, cases: [{ input: [5] }, { input: [7] }, { input: [50] }] }",
    'print("Fee", 2 * int(input()))\n',
    'days = int(input())\nif days > 30:\n    print("Too long")\nelse:\n    print("Fee", 2 * days)\n',
  );
  expect(failure.fix.edits).toMatchObject([{ line: 2 }]);
});

test("a crash names its line before any guess, and a name that does not exist is mended", async () => {
  const spec = casesOf("total(prices: list[int], tip: int) -> int", "total([4, 5], 2)", "total([1], 0)");
  const right = "def total(prices, tip):\n    due = sum(prices)\n    return due + tip\n";
  const [misnamed] = await failuresOf(spec, right, right.replace("+ tip", "+ extra"));
  expect(misnamed.fix.edits).toMatchObject([{ line: 3, after: "    return due + tip" }]);
  const [crashed] = await failuresOf(spec, right, right.replace("due + tip", "due.plus(tip)"));
  expect([crashed.suspect, crashed.fix]).toMatchObject([{ line: 3, crash: true }, undefined]);
});

test("two faults on one line are shown against the line as it was handed in", async () => {
  const right = "def is_teen(age):\n    return age >= 13 and age <= 19\n";
  const failures = await failuresOf(
    `methods: ["def is_teen(age: int) -> bool"]
rubric:
  is_teen:
    parts:
      young: { points: 1, call: is_teen(age), for: { age: 5..15 } }
      old: { points: 1, call: is_teen(age), for: { age: 16..25 } }`,
    right,
    right.replaceAll("= ", " "),
  );
  const edits = [{ line: 2, before: "    return age > 13 and age < 19", after: "    return age >= 13 and age <= 19" }];
  expect(failures.map(({ fix }) => fix.edits)).toMatchObject([edits, edits]);
});

test("without a reference, a line is only a guess", async () => {
  const spec = folderOf({
    "spec.yaml": `methods: ["def double(n: int) -> int"]
rubric:
  double: { points: 1, cases: [{ call: double(3), returns: 6 }, { call: double(5), returns: 10 }] }`,
  });
  const { checks } = await gradeIn(spec, { "task.py": "def double(n):\n    return n + 2\n" });
  expect([checks[0].suspect, checks[0].fix]).toMatchObject([{ line: 2, guess: true }, undefined]);
});

test("words that the reference never prints are named, and taken out as the first of two edits", async () => {
  const spec = "rubric:\n  main: { points: 1, cases: [{ input: [5] }, { input: [7] }] }";
  const right = "print(2 * int(input()))\n";
  const chatty = (result) => `days = int(input())\nprint("Working it out")\nprint(${result})\n`;
  const [mended] = await failuresOf(spec, right, chatty("3 * days"));
  expect(mended.fix.edits.map(({ line }) => line)).toEqual([2, 3]);
  const [named] = await failuresOf(spec, right, chatty("len(str(days))"));
  expect([named.suspect, named.fix]).toMatchObject([{ line: 2, guess: true }, undefined]);
});

test("a loop that never ends is named, though no small edit mends it", async () => {
  const right = "def halvings(n):\n    return n.bit_length()\n";
  const looping =
    "def halvings(n):\n    k = 0\n    for _ in [1]:\n        k = 0\n    while n > 0:\n        k += 1\n    return k\n";
  const spec = `limits: { seconds: 0.2 }\n${casesOf("halvings(n: int) -> int", "halvings(9)")}`;
  expect((await failuresOf(spec, right, looping))[0].suspect).toMatchObject({ line: 5, guess: true });
});

test.skipIf(!hasGcc())("in C, a fault inside a switch is mended", async () => {
  const right = `#include <stdio.h>
int main(void) {
  int n;
  scanf("%d", &n);
  switch (n % 2) {
  case 0: printf("%d\\n", n / 2); break;
  default: printf("%d\\n", 3 * n + 1);
  }
  return 0;
}
`;
  const spec = folderOf({
    "step.c": right,
    "spec.yaml":
      "reference: step.c\nc: { sanitizers: false }\nrubric:\n  main: { points: 1, cases: [{ input: [6] }, { input: [5] }] }",
  });
  const { checks } = await gradeIn(spec, { "step.c": right.replace("n + 1", "n - 1") });
  expect(checks[0].fix.edits).toMatchObject([{ line: 7, after: right.split("\n")[6] }]);
});
