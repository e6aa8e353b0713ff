import { expect, test } from "vitest";
import { edited, folderOf, lostIn } from "../../test/cli.ts";
import { graderFor } from "../../test/grading.ts";
import { hasJdk, hasPython } from "../../test/machine.ts";
import { SUMS_SPEC, sumsSpec } from "../../test/small-specs.ts";
import { loadSpec } from "./load.ts";

const forbidding = (names, languages) =>
  loadSpec(
    sumsSpec(`${edited(SUMS_SPEC, "call: square(n)", `source: { forbids: [${names}] }`)}languages: [${languages}]`),
  );

test.for([
  ["Reverse", /spec\.yaml:15: .*"Reverse".*Did you mean "reverse"/],
  ["Math.Pow", /"Math\.Pow"/],
  ["slicing", /"slicing".*words for code/],
  ['"**"', /"\*\*"/],
  ["not", /"not"/],
  ["itertools", /"itertools"/],
])("forbidding %s in JavaScript is refused", async ([name, says]) => {
  await expect(forbidding(name, "node")).rejects.toThrow(says);
});

test.runIf(hasJdk() && hasPython())("any name of an accepted language's own library may be forbidden", async () => {
  const names = [
    "Arrays.copyOfRange, System.out.printf, PriorityQueue, java.time, JOptionPane.showInputDialog, toCharArray()",
    "itertools.permutations, os.path.basename, nlargest, str.title, .isdigit, numpy",
    "Object.fromEntries, flatMap, fs.readdirSync",
  ];
  const { checks } = await forbidding(names.join(", "), "java, python, node");
  expect(checks[1].test.rule.features).toHaveLength(15);
  await expect(forbidding("Collection.shuffle", "java")).rejects.toThrow(/"Collection\.shuffle"/);
});

test.runIf(hasPython())("each word for code is found where it is used, and only there", async () => {
  const words = ["if", "try", "lambda", "comprehension", "import", "global", "Array.sort"];
  const rules = words.map((word) => `  ${word}: { points: 1, source: { forbids: [${word}] } }\n`);
  const spec = `methods: ["def one() -> int"]\nrubric:\n  one: { points: 1, call: one(), returns: 1 }\n${rules.join("")}`;
  const grade = await graderFor(folderOf({ "spec.yaml": spec }));
  const uses = `from math import pi
def one():
    global pi
    try:
        if pi:
            return sorted([n for n in (2, 1)], key=lambda n: n)[0]
    finally:
        pass
`;
  expect(lostIn(await grade({ "one.py": uses }))).toEqual(words);
  expect(lostIn(await grade({ "one.py": "def one():\n    return 1\n" }))).toEqual([]);
});
