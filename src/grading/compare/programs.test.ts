import { describe, expect, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { hasPython } from "../../../test/machine.ts";
import { verify } from "../../author/verify/verify.ts";
import { loadSpec } from "../../spec/load.ts";
import { decodeSource } from "../../support/files.ts";

const inWindows1252 = (text) => Buffer.from(text, "latin1");

const STORE = `import sys
while (size := input("Size? ")) != "q":
    if size == "":
        sys.exit("No size given")
    print("In stock" if size == "M" else "Épuisé")
print("Good day")
`;
const STORE_SPEC = `reference: store.py
deductions: { format: 0.5 }
rubric:
  stocked: { points: 1, input: [M, q], output: { prompts: ignore } }
  soldOut: { points: 1, input: [S, q], output: { prompts: ignore } }
  leaves: { points: 1, input: [q] }
  refuses: { points: 1, input: [""], exitCode: nonzero, contains: No size }
`;

describe.runIf(hasPython())("in real runs", () => {
  test("a program is judged on its results, its exit and its last line", async () => {
    const folder = folderOf({ "spec.yaml": STORE_SPEC, "store.py": STORE });
    const grade = await graderFor(folder);
    const gradeWith = (from, to) => grade({ "store.py": edited(STORE, from, to) });
    const exit = 'sys.exit("No size given")';
    expect((await gradeWith(exit, 'print("No size given"); sys.exit(3)')).score).toBe(4);
    expect(lostIn(await gradeWith(exit, 'sys.exit("Oops")'))).toEqual(["refuses"]);
    expect(checkOf(await gradeWith(exit, 'print("No size"); break'), "refuses").message).toMatch(/any code but 0/);
    expect(lostIn(await gradeWith('"In stock"', '"In stock\\nWe have many of them"'))).toEqual(["stocked"]);
    const paused = await grade({ "store.py": `${STORE}input("Press Enter to close")\n` });
    expect([paused.score, paused.deductions[0].message]).toEqual([3.5, expect.stringContaining("Press Enter")]);

    const garbled = await grade({ "store.py": decodeSource(inWindows1252(STORE)) });
    expect([garbled.score, garbled.pendingPoints]).toEqual([3, 1]);
    expect(checkOf(garbled, "soldOut").message).toMatch(/store\.py:5: .*Windows-1252/);
    expect((await verify(await loadSpec(folder)))[0]).toMatchObject({ surprises: [], prompts: ["Size?"] });
  });

  test("blank lines at the end of an .in file serve as an answer, and break no program that reads to the end", async () => {
    const files = { "t/1.in": "2\n3\n\n \n", "t/1.out": "5\n", "spec.yaml": "rubric: { io: { points: 1, tests: t } }" };
    const grade = await graderFor(folderOf(files));
    const scoreOf = async (sum) => (await grade({ "add.py": `import sys\nprint(${sum})\n` })).score;
    expect(await scoreOf("sum(map(int, sys.stdin))")).toBe(1);
    expect(await scoreOf("sum(map(int, iter(input, '')))")).toBe(1);
    expect(await scoreOf("max(map(int, sys.stdin))")).toBe(0);
  });

  test("tiny reals and space at the end of a text count, and messages fit the fault", async () => {
    const reference = `import math
def charge(n): return n * 1.602e-19
def height(angle): return 7.3 * math.sin(math.radians(angle))
def trim(text): return text.strip()
def top(pile): return sorted(pile)[-1]
def third(text): return float(text) / 3
`;
    const spec = `reference: lab.py
methods: ["def charge(n: int) -> float", "def height(angle: int) -> float", "def trim(text: str) -> str",
  "def top(pile: list[int]) -> int", "def third(text: str) -> float"]
rubric:
  charge: { points: 1, call: charge(n), for: { n: [1, 3000000] } }
  height: { points: 1, call: height(a), for: { a: [30, 90, 180] } }
  trim: { points: 1, call: 'trim(" a ")', returns: a }
  top: { points: 1, call: "top([2, 1])" }
  third: { points: 1, call: 'third("1.5")' }
`;
    const grade = await graderFor(folderOf({ "spec.yaml": spec, "lab.py": reference }));
    const result = await grade({
      "lab.py": `import math
def charge(n): return round(n * 1.602e-19, 9)
def height(angle): return round(7.3 * math.sin(math.radians(angle)), 12)
def trim(text): return text.lstrip()
def top(pile):
    pile = pile.sort()
    return pile[-1]
def third(text): return int(text) / 3
`,
    });
    expect(lostIn(result)).toEqual(["charge", "trim", "top", "third"]);
    expect(checkOf(result, "top").message).toMatch(/sort\(\) changes the object itself/);
    expect(checkOf(result, "third").message).toMatch(/1\.5 is not a whole number/);
  });
});

test.for(["spec.yaml", "t/1.in", "t/1.out", "words.txt", "main.py"])("%s in Windows-1252 is refused", async (name) => {
  const files = {
    "spec.yaml": "reference: main.py\nfiles: [words.txt] # é\nrubric: { io: { points: 1, tests: t } }",
    ...Object.fromEntries(["t/1.in", "t/1.out", "words.txt", "main.py"].map((path) => [path, "#\n# é"])),
  };
  const loading = loadSpec(folderOf({ ...files, [name]: inWindows1252(files[name]) }));
  await expect(loading).rejects.toThrow(new RegExp(`${name.replace("/", ".")}:2: .*not saved as UTF-8`));
});

test("pairs in sub-folders are parts too, and those under secret stay out of packs", async () => {
  const pairs = ["1", "more/1", "secret/deep/2"].flatMap((stem) => [`t/${stem}.in`, `t/${stem}.out`]);
  const files = Object.fromEntries([...pairs, "t/.git/x.in"].map((path) => [path, "1"]));
  const { checks } = await loadSpec(folderOf({ ...files, "spec.yaml": "rubric: { io: { points: 3, tests: t } }" }));
  expect(checks.map(({ id, hidden }) => `${id} ${hidden}`)).toEqual([
    "io/1 false",
    "io/more-1 false",
    "io/secret-deep-2 true",
  ]);
});
