import { describe, expect, test } from "vitest";
import { folderOf } from "../../../test/cli.ts";
import { drafted } from "../../../test/drafting.ts";
import { hasGcc, hasJdk, hasPython } from "../../../test/machine.ts";
import { readSamples } from "./samples.ts";

test("samples are read as people save them", () => {
  const { runs, dataFiles, sourceFiles } = readSamples(
    folderOf({
      "10.IN": "\uFEFFa\r\n\r\n",
      "2.args": '~/lab> java Lab 3 "two words"\r\n',
      "2.out": "5\r\n",
      "towns.csv": "",
      "Pen.java": "",
      ".DS_Store": "",
    }),
  );
  expect(runs).toEqual([
    { name: "2", input: [], args: ["3", "two words"], output: "5\n" },
    { name: "10", input: ["a", ""] },
  ]);
  expect([dataFiles, sourceFiles]).toEqual([
    [expect.stringMatching(/towns.csv$/)],
    [expect.stringMatching(/Pen.java$/)],
  ]);
});

describe.skipIf(!hasPython())("with the handout's samples", () => {
  test("a program gets lines of their shape, in their range, on all of its paths", async () => {
    const { lostWith, lostBy, unreached, items } = await drafted(
      "parking.py",
      `def minutes(clock):
    hours, rest = clock.split(":")
    return int(hours) * 60 + int(rest)

total = 0
while (line := input("Stay: ")) != "":
    start, end = line.split("-")
    length = abs(minutes(end) - minutes(start))
    if length > 300:
        total += 20
    elif length > 30:
        total += 5
print("Due:", total)
`,
      { samples: { "1.in": "8:05-9:50\n14:30-14:45\n\n", "1.out": "Due: 5\n" } },
    );
    const right = `from datetime import datetime
due = 0
while line := input("From and to? "):
    a, b = (datetime.strptime(part, "%H:%M") for part in line.split("-"))
    due += next((fee for most, fee in [(30, 0), (300, 5)] if abs(b - a).seconds <= most * 60), 20)
print("Due:", due)`;
    expect([items, unreached, await lostWith({ "mine.py": right })]).toEqual([["main"], [], []]);
    expect(await lostBy("total += 20", "total += 25")).toEqual(["main"]);
    expect(await lostBy("total += 5", "total = 5")).toEqual(["main"]);
  });

  test("a program gets their data files, and a sample that the reference contradicts is named", async () => {
    const { lostBy, unfinished } = await drafted(
      "best.py",
      `rows = [line.strip().split(";") for line in open(input("File: "))]
print(sum(int(row[1]) for row in rows[1:] if int(row[1]) >= 10))`,
      { samples: { "a.in": "sales.csv\n", "a.out": "53\n", "sales.csv": "shop;sold\nnorth;12\nsouth;3\neast;40\n" } },
    );
    expect(unfinished).toEqual([expect.stringContaining('The sample a shows "53"')]);
    expect(await lostBy(">= 10", "> 10")).toEqual(["main"]);
  });

  test("a function gets nested values like those of their calls, and its helper is not demanded", async () => {
    const { lostWith, lostBy, items } = await drafted(
      "library.py",
      `def is_late(loan):
    return loan["days"] > 21

def late_titles(loans, limit=9):
    return [loan["title"] for loan in loans if is_late(loan)][:limit]

if __name__ == "__main__":
    print(input())
`,
      {
        samples: {
          "1.in": `a = {"title": "Emma", "days": 30}\nprint(late_titles([a, {"title": "Kim", "days": 4}]))\n`,
          "2.in": `>>> late_titles([{"title": "Ulysses", "days": 25}, {"title": "Emma", "days": 40}], limit=1)\n['Ulysses']\n`,
        },
      },
    );
    const right = `def late_titles(loans, limit=9):\n    return [l["title"] for l in loans if l["days"] >= 22][:limit]`;
    expect([items, await lostWith({ "library.py": right })]).toEqual([["late_titles"], []]);
    expect(await lostBy("> 21", ">= 21")).toEqual(["late_titles"]);
    expect(await lostBy("[:limit]", "")).toEqual(["late_titles"]);
  });
});

test.skipIf(!hasPython())("silence for 0 is demanded only if the author says so", async () => {
  const reference = `n = int(input("Number: "))\nwhile n > 0:\n    print(n % 3, end="")\n    n //= 3\n`;
  const printsZero = ["while n > 0:", "if n == 0: print(0)\nwhile n > 0:"];
  expect(await (await drafted("thirds.py", reference)).lostBy(...printsZero)).toEqual([]);
  const ask = async (question) => question.startsWith('For "0"');
  const samples = { "1.in": "0\n", "2.in": "14\n" };
  expect(await (await drafted("thirds.py", reference, { ask })).lostBy(...printsZero)).toEqual(["main"]);
  expect(await (await drafted("thirds.py", reference, { samples })).lostBy(...printsZero)).toEqual(["main"]);
});

test.skipIf(!hasJdk())("a command line comes from a sample, and a class that only holds data is given", async () => {
  const { lostWith, text } = await drafted(
    "Ratio.java",
    `public class Ratio {
      public static Pair parse(String text) {
        return new Pair(Integer.parseInt(text.split("/")[0]), Integer.parseInt(text.split("/")[1]));
      }
      public static void main(String[] args) { Pair p = parse(args[0]); System.out.println(p.a / p.b + " rest " + p.a % p.b); }
    }`,
    {
      beside: {
        "Pair.java": "public class Pair { public int a, b; public Pair(int a, int b) { this.a = a; this.b = b; } }",
      },
      samples: { "1.in": "java Ratio 17/5\n", "1.out": "3 rest 2\n" },
    },
  );
  const mine = (rest) => ({
    "Lab.java": `public class Lab { public static void main(String[] words) {
      Pair p = new Pair(Integer.parseInt(words[0].split("/")[0]), Integer.parseInt(words[0].split("/")[1]));
      System.out.println(p.a / p.b + " rest " + (${rest})); } }`,
  });
  expect(text).toMatch(/^given: .*Pair.java/m);
  expect([await lostWith(mine("p.a - p.a / p.b * p.b")), await lostWith(mine("p.a - 3 * p.b"))]).toEqual([
    [],
    ["main"],
  ]);
});

test.skipIf(!hasGcc())("a C program is drafted from its sample, under any name", async () => {
  const { lostWith, lostBy, unreached } = await drafted(
    "change.c",
    `#include <stdio.h>
int main(void) {
  int price, paid;
  scanf("%d/%d", &price, &paid);
  if (paid < price) printf("%d short\\n", price - paid);
  else printf("%d back\\n", paid - price);
}`,
    { samples: { "1.in": "7/9\n" } },
  );
  const right = `#include <stdio.h>\nint main(void) { int a, b; scanf("%d/%d", &a, &b); printf(b < a ? "%d short\\n" : "%d back\\n", b < a ? a - b : b - a); }`;
  expect([unreached, await lostWith({ "lab.c": right })]).toEqual([[], []]);
  expect(await lostBy("price - paid", "paid - price")).toEqual(["main"]);
});

test.skipIf(!hasPython())("the tests that lie beside a reference become its rubric", async () => {
  const tests = `import unittest
from halves import half

class HalfTest(unittest.TestCase):
    def test_even(self):
        self.assertEqual(half(8), 4)
`;
  const reference = "def half(n):\n    if n < 0:\n        return 0\n    return n // 2\n";
  const { items, unreached, lostBy } = await drafted("halves.py", reference, { beside: { "halves_test.py": tests } });
  expect([items, unreached]).toEqual([["halves_test"], [{ file: "halves.py", line: 3, text: "return 0" }]]);
  expect(await lostBy("// 2", "// 4")).toEqual(["halves_test"]);
});
