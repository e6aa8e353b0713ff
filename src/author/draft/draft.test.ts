import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { edited, folderOf } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { hasJdk, hasPython, tempFolder } from "../../../test/machine.ts";
import { itemOf } from "../../model/result.ts";
import { startSpec } from "../init.ts";

/** Drafts a spec of one file. `lostBy(a, b)` gives the items that the reference loses with `a` replaced by `b`. */
async function drafted(file, text, options = { audit: false }) {
  const started = await startSpec(join(folderOf({ [file]: text }), file), tempFolder(), options);
  const grade = await graderFor(started.path);
  const lostWith = async (files) => {
    const { status, checks, deductions } = await grade(files);
    expect(status).toBe("graded");
    const lost = checks.filter(({ score, maxScore }) => score < maxScore);
    return [...new Set([...lost, ...deductions].map(({ id }) => itemOf(id)))];
  };
  return { ...started, lostWith, lostBy: (right, wrong) => lostWith({ [file]: edited(text, right, wrong) }) };
}

describe.skipIf(!hasJdk())("a drafted spec", () => {
  test("asks for no overflow, NaN or accidental crash, but for exceptions that are thrown on purpose", async () => {
    const { lostWith, lostBy, gaps } = await drafted(
      "Sums.java",
      `import java.util.*;
      public class Sums {
        public static int factorial(int n) { int f = 1; for (int i = 2; i <= n; i++) f *= i; return f; }
        public static double mean(List<Integer> all) { double sum = 0; for (int x : all) sum += x; return sum / all.size(); }
        public static int share(int cents, int people) {
          if (cents < 0) throw new IllegalArgumentException();
          return cents / people;
        }
        public static int coins(int tries) { return 120 - 20 * tries; }
        public static int least(int[] all) { Arrays.sort(all); return all[0]; }
        public static int dot(int[] a, int[] b) { int s = 0; for (int i = 0; i < a.length; i++) s += a[i] * b[i]; return s; }
      }`,
    );
    const right = `export const factorial = (n: number): number => (n === 0 ? 1 : n * factorial(n - 1));
      export const mean = (all: number[]) => all.reduce((a, b) => a + b) / all.length;
      export function share(cents: number, people: number) {
        if (cents < 0) throw new RangeError();
        return Math.trunc(cents / people);
      }
      export const coins = (tries: number) => (tries < 1 ? 0 : 120 - 20 * tries);
      export const least = (all: number[]) => Math.min(...all.splice(0));
      export const dot = (a: number[], b: number[]) => b.reduce((sum, x, at) => sum + x * a[at], 0);`;
    expect([gaps, await lostWith({ "Sums.ts": right })]).toEqual([[], []]);
    expect(await lostBy("i <= n", "i < n")).toEqual(["factorial"]);
    expect(await lostBy("double sum", "int sum")).toEqual(["mean"]);
    expect(await lostBy("throw new IllegalArgumentException()", "return 0")).toEqual(["share"]);
  });

  test("covers every class, and charges a fault in an object once", async () => {
    const { lostBy, items, gaps } = await drafted(
      "Hand.java",
      `import java.util.*;
      record Card(int rank, String suit) implements Comparable<Card> {
        public Card {
          if (rank > 13) throw new IllegalArgumentException();
        }
        public int compareTo(Card other) { return rank - other.rank; }
      }
      public class Hand {
        private static class Unused {}
        private final List<Card> cards = new ArrayList<>();
        public void add(Card card) { cards.add(card); }
        public int size() { return cards.size(); }
        public Card play() {
          if (cards.isEmpty()) throw new IllegalStateException();
          return cards.remove(cards.size() - 1);
        }
        public Iterator<Card> all() { return cards.iterator(); }
      }`,
    );
    expect(items.toSorted()).toEqual(["add", "compareTo", "newCard", "play", "rank", "size", "suit"]);
    expect(gaps).toEqual([expect.stringContaining("Unused"), expect.stringMatching(/^all returns what/)]);
    expect(await lostBy("rank - other.rank", "7 * (rank - other.rank)")).toEqual([]);
    expect(await lostBy("rank - other.rank", "other.rank - rank")).toEqual(["compareTo"]);
    expect(await lostBy("rank > 13", "false")).toEqual(["newCard"]);
    expect(await lostBy("cards.add(card);", "cards.clear(); cards.add(card);")).toEqual(["add"]);
    expect(await lostBy("cards.remove(", "cards.get(")).toEqual(["play"]);
  });

  test("finds the commands of a menu, and types no others", async () => {
    const { lostBy } = await drafted(
      "Till.java",
      `public class Till {
        public static void main(String[] args) {
          java.util.Scanner in = new java.util.Scanner(System.in);
          int total = 0;
          while (true) {
            System.out.print("Command: ");
            String command = in.next();
            if (command.equals("quit")) break;
            if (command.equals("add")) { System.out.print("Amount: "); total += in.nextInt(); }
            else if (command.equals("show")) System.out.println("Total: " + total);
          }
        }
      }`,
    );
    expect(await lostBy("+ total);", '+ total); else System.out.println("Pardon?");')).toEqual([]);
    expect(await lostBy("total +=", "total =")).toEqual(["main"]);
    expect(await lostBy("Amount", "Amuont")).toEqual(["prompts"]);
  });
});

test("a drafted spec steers a coin, and judges other draws by their spread", async () => {
  const { lostBy } = await drafted(
    "Luck.ts",
    `export function flip(): string { return Math.random() < 0.5 ? "heads" : "tails"; }
    export function twoDice(): number { return 2 + Math.floor(Math.random() * 6) + Math.floor(Math.random() * 6); }
    export function main(): void { console.log("It is " + flip()); }`,
  );
  expect(await lostBy("< 0.5", ">= 0.5")).toEqual([]);
  expect(await lostBy("< 0.5", "< 1.5")).toEqual(["flip"]);
  expect(await lostBy("* 6) + Math.floor(Math.random() * 6)", "* 11)")).toEqual(["twoDice"]);
});

test("the audit adds the boundary that generated inputs miss", async () => {
  const reference = "export function postage(grams: number): number { return grams <= 7321 ? 5 : 9; }";
  expect(await (await drafted("Post.ts", reference)).lostBy("<=", "<")).toEqual([]);
  const { lostBy, audit } = await drafted("Post.ts", reference, {});
  expect([await lostBy("<=", "<"), audit.left]).toEqual([["postage"], []]);
});

test.skipIf(!hasPython())("a spec drafted from Python grades the other languages", async () => {
  const { lostWith, lostBy, items } = await drafted(
    "word_tools.py",
    `def count_vowels(text):
    return sum(1 for letter in text.lower() if letter in "aeiou")

def main():
    total = 0
    while (word := input("Word: ")) != "done":
        total += count_vowels(word)
    print("Vowels:", total)

if __name__ == "__main__":
    main()
`,
  );
  const right = `import { createInterface } from "node:readline/promises";
    export const countVowels = (text: string) => text.replace(/[^aeiou]/gi, "").length;
    export async function main() {
      const keyboard = createInterface({ input: process.stdin, output: process.stdout });
      let total = 0;
      for (let word; (word = await keyboard.question("Word: ")) !== "done"; ) total += countVowels(word);
      console.log("Vowels: " + total);
      keyboard.close();
    }`;
  expect([items, await lostWith({ "WordTools.ts": right })]).toEqual([["countVowels", "main"], []]);
  expect(await lostBy("total +=", "total =")).toEqual(["main"]);
  expect(await lostBy(".lower()", "")).toEqual(["countVowels"]);
});

test.skipIf(!hasPython() || !hasJdk())("a draft guesses missing types, and says so", async () => {
  const { lostWith, gaps } = await drafted(
    "shapes.py",
    `from abc import ABC, abstractmethod

class Shape(ABC):
    @abstractmethod
    def area(self): ...

class Square(Shape):
    def __init__(self, width):
        if width < 0:
            raise ValueError("negative")
        self.width = width

    def area(self):
        return self.width ** 2

def total_length(words):
    return len("".join(words))
`,
  );
  const right = `import java.util.List;
    public class Shapes { public static int totalLength(List<String> words) { return String.join("", words).length(); } }
    abstract class Shape { public abstract double area(); }
    class Square extends Shape {
      double side;
      public Square(double side) { if (side < 0) throw new IllegalArgumentException(); this.side = side; }
      public double area() { return side * side; }
    }`;
  expect([gaps, await lostWith({ "Shapes.java": right })]).toEqual([[expect.stringContaining("guesses")], []]);
});
