import { join } from "node:path";
import { dump } from "js-yaml";
import { afterAll, describe, expect, test } from "vitest";
import { bareMachine, checkOf, folderOf, inProject, lostIn, readText, rollgrade } from "../../../test/cli.ts";
import { hasJdk, hasPython, hasPythonPackage } from "../../../test/machine.ts";
import { studentPack } from "../../author/export/pack.ts";
import { initSpec } from "../../author/init.ts";
import { readSubmission } from "../../course/intake/read-submission.ts";
import { Grader } from "../../grading/grader.ts";
import { Toolchains } from "../../grading/toolchains.ts";
import { loadSpec } from "../../spec/load.ts";
import { readSignature } from "./signatures.ts";

const toolchains = new Toolchains();
afterAll(() => toolchains.close());

const specOf = (spec, files = {}) => loadSpec(folderOf({ "spec.yaml": dump(spec), ...files }));

async function grade(spec, files) {
  const grader = new Grader(await spec, { cache: false, locate: false }, toolchains);
  const result = await grader.grade(await readSubmission(folderOf(files))).finally(() => grader.settle());
  expect(result.status, result.message).not.toBe("grader-error");
  return result;
}

/** What is said of a file whose `answer()` must return 42. */
async function messageFor(text, others = {}, more = {}) {
  const rubric = { answer: { points: 1, call: "answer()", returns: 42, silent: true } };
  const spec = specOf({ class: "Quiz", methods: ["public static int answer()"], rubric, ...more });
  const result = await grade(spec, { "quiz.py": text, ...others });
  return result.score === 1 ? "right" : (result.message ?? checkOf(result, "answer").message);
}

const ANSWER = "def answer(): return N\n";

describe.runIf(hasPython())("Python", () => {
  test.for([
    ["awaits outside a function", ["import asyncio\nawait asyncio.sleep(\n  0)\nN = 42", ANSWER]],
    ["awaits beside a definition", [`N = 42\n${ANSWER}async with lock:\n  pass`]],
    ["has a scrap that parses and does not compile", ["N = 42", "N = 0\nreturn N", ANSWER]],
  ])("a notebook that %s is graded", async ([, sources]) => {
    const cells = sources.map((source) => ({ cell_type: "code", source }));
    const spec = specOf({
      methods: ["def answer() -> int"],
      rubric: { a: { points: 1, call: "answer()", returns: 42 } },
    });
    const result = await grade(spec, { "quiz.ipynb": JSON.stringify({ cells }) });
    expect(result.score, result.message).toBe(1);
  });

  test.for([
    ["a constant made from another", `a = 6\nb = a + 1\nN = a * b\n${ANSWER}`],
    ["a constant below the function", `${ANSWER}N = 42\n`],
    ["a constant that a loop adds up", `N = 0\nfor n in range(7):\n  N += 2 * n\n${ANSWER}`],
    ["a constant under an if", `import sys\nif sys.maxsize > 0:\n  N = 42\n${ANSWER}`],
    ["an import with a fallback", `try:\n  from nowhere import N\nexcept ImportError:\n  N = 42\n${ANSWER}`],
    ["a greeting", `print("Hello")\nN = 42\n${ANSWER}`],
    ["a question before the definitions", `name = input("Name? ")\nprint(name.upper())\nN = 42\n${ANSWER}`],
    ["a game that changes a global", `N = 42\n${ANSWER}while input() != "q":\n  N += 1\nN = 0\n`],
    ["an endless menu", `N = 42\n${ANSWER}while True:\n  print(answer())\n`],
    ["a result that takes its name", "def answer(): return 42\nanswer = answer()\nprint(answer)\n"],
    ["a variable that takes a built-in's name", "def answer(): return max(1, 42)\nprint(answer())\nmax = 0\n"],
    [
      "four hundred elifs",
      `N = 42\ndef answer():\n  if N < 0: pass\n${"  elif N < 1: pass\n".repeat(400)}  return N\n`,
    ],
    ["an exit", `import sys\nN = 42\n${ANSWER}sys.exit()\n`],
    ["a leftover test that crashes", `N = 42\n${ANSWER}print(answer(1))\nassert answer() == 0\n`],
    ["a leftover test that counts", "n = 41\ndef answer():\n  global n\n  n += 1\n  return n\nx = answer()\n"],
    ["unit tests", `import unittest\nN = 42\n${ANSWER}if __name__ == "__main__":\n  unittest.main()\n`],
    [
      "an object that can read",
      `class K:\n  n = 42\n  def ask(self): return input()\nk = K()\ndef answer(): return k.n`,
    ],
    ["a quicker input", `import sys\nread = sys.stdin.readline\ndef answer(): return read and 42\n`],
    [
      "a higher limit",
      "import sys\nsys.setrecursionlimit(5000)\nf = lambda n: f(n - 1) if n else 42\nanswer = lambda: f(4000)",
    ],
    ["a command line", `import sys\nN = 42\n${ANSWER}word = sys.argv[1]\n`],
    ["a constant in a block that asks", `${ANSWER}try:\n  N = 42\n  input()\nexcept ValueError:\n  pass\n`],
    ["an endless menu that defines it", "while True:\n  def answer(): return 42\n  if input() == 'q': break\n"],
    ["a table that a helper fills", "T = []\ndef fill(): T.append(42)\nfill()\ndef answer(): return T[0]\n"],
    [
      "a crash and an import that it does not need",
      `import nowhere\nN = 42\nM = nowhere.n / 0\n${ANSWER}def other(): return M`,
    ],
    [
      "a table that takes longer than its limit",
      `import time\nN = 42\nend = time.process_time() + 0.3\nwhile time.process_time() < end: N = 42\n${ANSWER}`,
      { limits: { seconds: 0.1 } },
    ],
    [
      "a class that sets itself up",
      "class K:\n  @classmethod\n  def load(c): c.n = 42\nK.load()\ndef answer(): return K.n",
    ],
    [
      "a table that is filled in a print",
      "T = []\ndef fill(t): t.append(42)\nprint(fill(T))\ndef answer(): return T[0]",
    ],
    ["a function defined twice", "def answer(x): return 0\ndef answer(): return 42\n"],
    ["an alias", "def solve(): return 42\nanswer = solve\n"],
    ["a decorator", "import functools\n@functools.lru_cache()\ndef answer():\n  answer.cache_clear()\n  return 42\n"],
    ["a class without decorators", "class Quiz:\n  def answer(): return 42\n"],
    [
      "functions that shadow built-in ones",
      "def print(): return 40\ndef input(): return 2\nN = 42\ndef answer(): return print() + input()",
    ],
  ])("a function is called beside %s", async ([, text, more]) => {
    expect(await messageFor(text, {}, more)).toBe("right");
  });

  test.for([
    ["import helper", "helper.N", "helper.py"],
    ["from Helper import *", "N", "helper.py"],
    ["import tools.helper", "tools.helper.N", "tools/helper.py"],
    ["from tools import N", "N", "tools/__init__.py"],
    ["from . import helper", "helper.N", "helper.py"],
    ["from statistics import N", "N", "statistics.py"],
  ])("%s finds the student's own file", async ([statement, value, path]) => {
    const files = { [path]: "M = 21\nN = 2 * M\nprint(input())\n" };
    expect(await messageFor(`${statement}\ndef answer(): return ${value}\n`, files)).toBe("right");
  });

  test.for([
    ["42.0", /^right$/],
    ["__import__('fractions').Fraction(84, 2)", /^right$/],
    ["'42'", /returned "42", expected 42/],
    ["(42,)", /returned \(42,\), expected 42/],
    ["True", /returned True/],
    ["None", /answer\(\) returned None/],
    ["(n for n in [42])", /returned a generator/],
    ["10 ** 10 ** 6", /too much|more than/],
    ["__import__('queue').Queue().get()", /time limit/],
  ])("a result of %s", async ([value, says]) => {
    expect(await messageFor(`def answer(): return ${value}\n`)).toMatch(says);
  });

  test("code that is nested beyond reason does not compile", async () => {
    expect(await messageFor(`def answer(): return ${"1 + ".repeat(20_000)}1\n`)).toContain("nested too deeply");
  });

  test("a constant that cannot be made is the crash that it would be at home", async () => {
    expect(await messageFor(`N = 1 / 0\n${ANSWER}`)).toContain("ZeroDivisionError");
  });

  test.for([
    ["a global that only the program sets", `N = int(input())\n${ANSWER}`, "N is set only by top-level code"],
    ["a package that the spec does not list", "import numpy\ndef answer(): return numpy.sum([42])", "imports numpy"],
    ["syntax that no Python here has yet", 'def answer(): return t"{42}" and 42', "needs Python 3.14"],
  ])("the points wait for a person after %s", async ([name, text, says], { skip }) => {
    const spec = specOf({
      methods: ["def answer()"],
      rubric: { answer: { points: 1, call: "answer()", returns: 42 } },
    });
    const result = await grade(spec, { "quiz.py": text });
    if (name.startsWith("syntax") && result.score === 1) skip("This Python has template strings.");
    expect([result.pendingPoints, checkOf(result, "answer").message]).toEqual([1, expect.stringContaining(says)]);
  });

  test("a package that the machine lacks is the grader's error, with the fix", async () => {
    const rubric = { answer: { points: 1, call: "answer()", returns: 42 } };
    const grader = new Grader(
      await specOf({ methods: ["def answer()"], packages: ["no_such_thing"], rubric }),
      {},
      toolchains,
    );
    expect(await grader.grade(await readSubmission(folderOf({ "quiz.py": ANSWER })))).toMatchObject({
      status: "grader-error",
      message: expect.stringContaining("-m pip install no-such-thing"),
    });
  });

  test.runIf(hasPythonPackage("pandas"))("a data frame is given and compared as its columns", async () => {
    const call = 'tall({"name": ["a", "b", "c"], "cm": [190, 150, 185]})';
    const rubric = { tall: { points: 1, call, returns: { name: ["a", "c"], cm: [190, 185] } } };
    const spec = specOf({ methods: ["def tall(people: pd.DataFrame) -> pd.DataFrame"], packages: ["pandas"], rubric });
    const scoreWith = async (cm) => (await grade(spec, { "quiz.py": `def tall(p): return p[p.cm > ${cm}]` })).score;
    expect([await scoreWith(180), await scoreWith(186)]).toEqual([1, 0]);
  });

  test("a set of words comes out in one order in every run", async () => {
    const text = "def answer(): return ''.join(set('abcdefghijklmnop'))\n";
    expect(await messageFor(text)).toBe(await messageFor(text));
  });

  test("a seeded generator gives its true sequence where the spec steers nothing", async () => {
    const text = "import random\nrandom.seed(1)\ndef answer(): return random.randint(1, 100) + 24\n";
    expect(await messageFor(text)).toBe("right");
  });

  test("each case has fresh logging and decimals, as a new program would", async () => {
    const text = `import decimal, logging, sys
logging.getLogger("quiz").addHandler(logging.StreamHandler(sys.stdout))
logging.getLogger("quiz").warning(decimal.getcontext().prec)
decimal.getcontext().prec = 3
`;
    const spec = specOf({ rubric: { runs: { points: 1, args: ["$n"], for: { n: [1, 2, 3] }, prints: "28\n" } } });
    expect(await grade(spec, { "quiz.py": text })).toMatchObject({ score: 1 });
  });

  const COUNTER = `from step import Step
class Counter:
    def __init__(self, start: int = 0): self._count = start
    def add(self, step): self._count += step.size
    def __len__(self): return self._count
    def __str__(self): return f"at {self._count}"
    def __eq__(self, other): return self._count == other._count
    @staticmethod
    def power(n, seen): return 2 ** (n + len(seen))
`;
  const IN_PYTHON = {
    class: "Counter",
    reference: "counter.py",
    given: ["step.py"],
    methods: [
      "def __init__(self, start: int = 0)",
      "def add(self, step: Step) -> None",
      "def __len__(self) -> int",
      "def __str__(self) -> str",
      "def __eq__(self, other) -> bool",
      "@staticmethod def power(n: int, seen: set[str]) -> int",
    ],
    rubric: {
      add: { points: 1, setup: "c = Counter()", call: ["c.add(Step(2))", "len(c)"], judges: "add" },
      shown: { points: 1, call: "str(Counter(3))", returns: "at 3" },
      equal: { points: 1, call: "Counter(3) == Counter(4)", returns: false },
      power: { points: 1, call: "power(70, set())", returns: "1180591620717411303424" },
    },
  };

  test("a spec can be written as in Python, with a given class", async () => {
    const step = "class Step:\n    def __init__(self, size): self.size = size\n";
    const spec = await specOf(IN_PYTHON, { "counter.py": COUNTER, "step.py": step });
    expect(lostIn(await grade(spec, { "counter.py": COUNTER }))).toEqual([]);
    const wrong = await grade(spec, { "counter.py": COUNTER.replace("at {", "on {").replace("2 **", "1 + 2 **") });
    expect(lostIn(wrong)).toEqual(["shown", "power"]);
    expect(checkOf(wrong, "shown").message).toContain("str(Counter(3))");
  });

  test.runIf(hasJdk())(
    "Java meets such a spec with size(), and an array for a tuple; Python needs the tuple",
    async () => {
      const reference = "class Span:\n    def __len__(self): return 2\n    def ends(self): return 1, 3\n";
      const methods = ["def __init__(self)", "def __len__(self) -> int", "def ends(self) -> tuple[int, int]"];
      const rubric = { length: { points: 1, call: "len(Span())" }, ends: { points: 1, call: "Span().ends()" } };
      const written = { class: "Span", reference: "span.py", methods, rubric, deductions: { signatures: 1 } };
      const spec = await specOf(written, { "span.py": reference });
      const java =
        "public class Span { public int size() { return 2; } public int[] ends() { return new int[] {1, 3}; } }";
      expect(await grade(spec, { "Span.java": java })).toMatchObject({ score: 2 });
      expect(lostIn(await grade(spec, { "span.py": reference.replace("1, 3", "[1, 3]") }))).toEqual(["ends"]);
    },
  );

  test("a game that draws once in place of each round loses its points, and is not taken for unsteerable", async () => {
    const game = `import random
def move(): return random.choice(["rock", "paper", "scissors"])
for turn in range(3):
    shown = move()
    print(shown)
`;
    const spec = specOf(
      {
        reference: "game.py",
        methods: ["def move() -> str", "def main()"],
        random: [{ call: "move()", gives: ["rock", "paper", "scissors"] }],
        rubric: { move: { points: 1, reaches: "move" }, game: { points: 1, seed: 1, repeat: 20 } },
      },
      { "game.py": game },
    );
    const result = await grade(spec, { "game.py": game.replace("shown = move()", "if turn == 0: shown = move()") });
    expect(lostIn(result)).toEqual(["game"]);
  });

  test("init reads a reference, with annotations or without", async () => {
    const reference = `def shout(text): return text.upper()
def largest(numbers): return max(numbers)
def mean(a: float, b: float) -> float: return (a + b) / 2
def _helper(): pass
`;
    const folder = folderOf({ "word_tools.py": reference });
    const path = await initSpec(join(folder, "word_tools.py"), join(folder, "spec"));
    expect(readText(path)).toMatch(/shout\(text: str\).*largest\(numbers: list\[int\]\).*mean\(a: float/s);
    const wrong = reference.replace("max(numbers)", "max(0, max(numbers))");
    expect(lostIn(await grade(loadSpec(path), { "word_tools.py": wrong })).join()).toMatch(/^largest/);
  });

  test("a student pack leaves out a tester that only hidden checks run", async () => {
    const files = { "quiz.py": "def answer(): return 42\n", "quiz_tester.py": "def main(): print('unseen')\n" };
    const rubric = {
      answer: { points: 1, call: "answer()" },
      tester: { points: 1, hidden: true, call: "QuizTester.main()", judges: "answer" },
    };
    const written = {
      class: "Quiz",
      reference: "quiz.py",
      given: ["quiz_tester.py"],
      methods: ["def answer()"],
      rubric,
    };
    const pack = await studentPack(await specOf(written, files));
    expect((await loadSpec(join(folderOf({ "quiz.pack": pack }), "quiz.pack"))).given).toEqual([]);
  });

  test("the given tester passes all 13 tests of a right class", async () => {
    const folder = folderOf({
      "spec.yaml": "extends: yahtzee-class\nrubric:\n  tester: { points: 1, call: TestGame.main(), judges: score }\n",
    });
    const spec = await loadSpec(folder);
    const only = { ...spec, checks: spec.checks.filter(({ id }) => id === "tester") };
    const text = readText(inProject("fixtures/yahtzee-class/bases/python/yahtzee.py"));
    expect(await grade(only, { "yahtzee.py": `${text}print(Yahtzee())\n` })).toMatchObject({ score: 1 });
  });
});

test("a file that is checked alone brings the files that it imports", async () => {
  const files = { "main.py": "import a, os\nfrom b import (c,\n  d)", "a.py": "", "b/d.py": "", "other.py": "" };
  const { sources } = await readSubmission(join(folderOf(files), "main.py"));
  expect(sources.map(({ path }) => path)).toEqual(["a.py", "b/d.py", "main.py"]);
});

test("a machine without Python is told how to get it, and the student gets no zero", async () => {
  const args = ["check", inProject("src/languages/python/trial"), "--spec", inProject("src/languages/node/trial")];
  const { stdout, stderr, exitCode } = await rollgrade(args, { env: bareMachine() });
  expect([exitCode, (stdout + stderr).replace(/\s+/g, " ")]).toEqual([
    3,
    expect.stringContaining("Install Python, 3.9"),
  ]);
});

test.for([
  ["def f(x)", "public static Object f(Object x)"],
  [
    "def f(a: dict[str, list[int]], b: 'tuple[int, str]') -> None:",
    "public static void f(Map<String, List<Integer>> a, Tuple<Integer, String> b)",
  ],
  ["def _f(self, n: Optional[int], x: int | float) -> bool", "private boolean _f(Integer n, Double x)"],
  ["def __init__(self, a, sep: str = ', ')", "public Box(Object a); public Box(Object a, String sep)"],
  ["def main()", "public static void main(String[] args)"],
  ["public int def(int n)", undefined],
])("the Python signature %s", ([written, forms]) => {
  expect(readSignature(written, "Box")?.join("; ")).toBe(forms);
});
