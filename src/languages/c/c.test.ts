import { dump } from "js-yaml";
import { describe, expect, test } from "vitest";
import { withRuns } from "../../../test/both-ways.ts";
import { checkOf, folderOf, lostIn } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { hasGcc } from "../../../test/machine.ts";
import { outsideWorld, SECRET } from "../../../test/outside.ts";
import { arrange } from "./arrange.ts";
import { readDiagnostics } from "./diagnostics.ts";
import { DIALECTS } from "./files.ts";

/** Each row is one line of a program, which its number on the command line chooses, and what is said of that line. */
const FAULTS = [
  ["a[n] = 1;", "writes a[4], but a has 4 places"],
  ["n = a[n - 5] + a[0];", "reads a[-1], but the first place of a is 0"],
  ["grid[1][n] = a[0];", "writes grid[1][4], but grid[1] has 3 places"],
  ["q = a; q[n] = 1;", "writes a[4], but a has 4 places"],
  ["q = shared; n = q[3];", "reads shared[3], but shared has 3 places"],
  ["n = block[n];", "reads place 4 of a block of memory, which has 4 places"],
  [
    "strcpy(text, words[0] + strlen(words[0]) - 5); n = text[0];",
    "makes strcpy write past the end of text, which has 4 bytes",
  ],
  ["free(block); n = *block;", "reads memory that has already been freed"],
  ["free(block); free(block);", "frees memory that has already been freed"],
  ["*q = 1;", "writes through a pointer that is NULL"],
  ['sscanf("1", "%d", n);', "gives sscanf an address that leads nowhere; look for a missing &"],
  ["n = count / (n - 4);", "divides by zero"],
  ["n += 2147483647;", "works out 4 + 2147483647, which does not fit in the type int"],
];
const OPENING = [
  "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint shared[3];",
  "int main(int count, char **words) {",
  "int a[4] = {0}, grid[2][3], n = 4, *q = NULL, *block = malloc(16); char text[4];",
].join("\n");

const specOf = (written) => folderOf({ "spec.yaml": dump(written) });
const HELLO = { rubric: { hello: { points: 1, prints: "hello" } } };
const program = (body, above = "") => `#include <stdio.h>\n${above}\nint main(void) {\n${body}\nreturn 0;\n}\n`;

describe.runIf(hasGcc())("with gcc", () => {
  test("each kind of memory fault is told in a sentence on its line", async () => {
    const rows = FAULTS.map(([code], at) => `if (atoi(words[1]) == ${at}) { ${code} exit(0); }`);
    const rubric = Object.fromEntries(FAULTS.map((_, at) => [`f${at}`, { points: 1, args: [at], prints: "" }]));
    const grade = await graderFor(specOf({ rubric, slips: { chargeOnce: false } }));
    const { checks } = await grade({ "faults.c": [OPENING, ...rows, "}"].join("\n") });
    for (const [at, [, words]] of FAULTS.entries())
      expect.soft(checks[at]).toMatchObject({
        status: "failed",
        message: expect.stringContaining(`line ${at + 7} ${words}`),
        location: { file: "faults.c", line: at + 7 },
      });
  });

  test("warnings and a leak are notes on their lines, and the spec's flags count", async () => {
    const files = {
      "hello.c": program(
        'int unused;\nfor (int n = 0; n < 9; n++) *(char *) malloc(6) = 1;\nputs("hello");',
        "#include <stdlib.h>\n",
      ),
    };
    expect(await (await graderFor(specOf(HELLO)))(files)).toMatchObject({
      score: 1,
      notes: [
        { kind: "warning", message: expect.stringContaining("unused"), location: { line: 5 } },
        { kind: "leak", location: { line: 6 } },
      ],
    });
    const strict = await graderFor(specOf({ ...HELLO, c: { flags: ["-Werror"], sanitizers: false } }));
    expect(await strict(files)).toMatchObject({ status: "compile-error", location: { line: 5 } });
  });

  test("a memory fault earns no share of its case, and is charged once", async () => {
    const check = { points: 1, credit: "lines", prints: "hello" };
    const grade = await graderFor(
      specOf({ rubric: { first: check, second: { ...check, args: [1] } }, slips: { chargeOnce: false } }),
    );
    const { checks } = await grade({ "hello.c": program('int a[1], n = 1;\na[n] = puts("hello");') });
    expect(checks).toMatchObject([
      { status: "failed", score: 0 },
      { status: "consequence", causes: ["first"] },
    ]);
  });

  test("a variable without a value is never 0 by luck, and input may end without a line break", async () => {
    const tests = { "tests/1.in": "12", "tests/1.out": "2\n" };
    const files = { "count.c": program('int count;\nwhile (getchar() != EOF) count++;\nprintf("%d\\n", count);') };
    const grade = async (c) =>
      (
        await graderFor(
          folderOf({ ...tests, "spec.yaml": dump({ c, rubric: { all: { points: 1, tests: "tests" } } }) }),
        )
      )(files);
    expect(await grade({})).toMatchObject({ score: 0, notes: [{ message: expect.stringContaining("uninitialized") }] });
    expect(await grade({ sanitizers: false })).toMatchObject({
      score: 1,
      notes: [{ message: expect.stringContaining("uninitialized") }],
    });
  });

  test("an #include shows nothing of a file outside the hand-in, and a stray file costs nothing", async () => {
    const { secret } = await outsideWorld();
    const grade = await graderFor(specOf(HELLO));
    for (const above of [`#include ${secret}`, `#define PLACE ${secret}\n#include PLACE`]) {
      const result = await grade({ "hello.c": program('puts("hello");', above) });
      expect([result.status, JSON.stringify(result).includes(SECRET)]).toEqual(["compile-error", false]);
    }
    const result = await grade({
      "my work/main.c": program("puts(GREETING);", '#include "Words.H"'),
      "include/words.h": '#define GREETING "hello"\n',
      "notes.c": "to do: everything",
    });
    expect([lostIn(result), checkOf(result, "hello").status]).toEqual([[], "passed"]);
  });

  test("C++ holds a dialogue, and its library's checks name the student's line", async () => {
    const text = `#include <iostream>\n#include <vector>\nint main() {
      std::vector<int> all(2); all.reserve(9); int at; std::cout << "Which? "; std::cin >> at;
      std::cout << all[at] << std::endl;\n}`;
    await withRuns("cpp", { "main.cpp": text }, async (run) => {
      expect(await run([], ["1"])).toMatchObject({ out: "Which? ‹1›\n0\n" });
      expect(await run([], ["2"])).toMatchObject({ problem: "crash at main.cpp:5" });
    });
  });
});

test("of several files with a main, the one named after the assignment is taken, and otherwise there is a doubt", () => {
  const sources = (...paths) => paths.map((path) => ({ path, text: "/* main() */ int main(void) {}" }));
  const spec = { className: "Lab2", given: [] };
  expect(arrange(sources("lab1.c", "lab2.c"), spec, DIALECTS.c)).toMatchObject({ units: ["lab2.c"], doubts: [] });
  expect(arrange(sources("a.c", "b.c"), spec, DIALECTS.c).doubts).toMatchObject([{ files: ["b.c"] }]);
});

test("an error in another file is put on the student's line, and quoted only if it comes from a template", () => {
  const log = [
    "In file included from ./a.cpp:2:",
    "/outside/key.txt:1:1: error: 'hunter2' does not name a type",
    "./a.cpp:9:5:   required from here",
    "/usr/include/c++/12/bits/algo.h:45:2: error: no match for 'operator<'",
    "/usr/bin/ld: a.cpp:12: undefined reference to `area(int)'",
  ].join("\n");
  expect(readDiagnostics(log, ["a.cpp"]).errors.map(({ line, message }) => [line, message])).toEqual([
    [2, "What this line includes or uses does not compile here."],
    [9, "no match for 'operator<'"],
    [12, "undefined reference to 'area(int)'"],
  ]);
});
