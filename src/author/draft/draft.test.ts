import { describe, expect, test } from "vitest";
import { drafted } from "../../../test/drafting.ts";
import { hasJdk, hasPython } from "../../../test/machine.ts";

const ONLY_TYPES = expect.stringContaining("Only the type of an exception is compared");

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
    const right = `import java.util.*;
      public class Mine {
        public static int factorial(int n) { return n == 0 ? 1 : n * factorial(n - 1); }
        public static double mean(List<Integer> all) { return all.stream().mapToInt(x -> x).average().getAsDouble(); }
        public static int share(int cents, int people) {
          if (cents < 0) throw new IllegalArgumentException("below zero");
          return people == 0 ? 0 : cents / people;
        }
        public static int coins(int tries) { return tries < 1 ? 0 : 120 - 20 * tries; }
        public static int least(int[] all) { return Arrays.stream(all).min().getAsInt(); }
        public static int dot(int[] a, int[] b) { int s = 0; for (int i = 0; i < b.length; i++) s += a[i] * b[i]; return s; }
      }`;
    expect([gaps, await lostWith({ "Mine.java": right })]).toEqual([[ONLY_TYPES], []]);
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
    expect(items.toSorted()).toEqual(["add", "all", "compareTo", "newCard", "play", "rank", "size", "suit"]);
    expect(gaps).toEqual([ONLY_TYPES]);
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
    expect(await lostBy("Amount", "How much")).toEqual([]);
  });
});

test("a drafted spec steers a coin, and judges other draws by their spread", async () => {
  const { lostBy } = await drafted(
    "Luck.ts",
    `export function flip(): string { return Math.random() < 0.5 ? "heads" : "tails"; }
    export function twoDice(): number { return 2 + Math.floor(Math.random() * 6) + Math.floor(Math.random() * 6); }
    export function main(): void { console.log("It is " + flip()); }`,
    { kind: "both" },
  );
  expect(await lostBy("< 0.5", ">= 0.5")).toEqual([]);
  expect(await lostBy("< 0.5", "< 1.5")).toEqual(["flip"]);
  expect(await lostBy("* 6) + Math.floor(Math.random() * 6)", "* 11)")).toEqual(["twoDice"]);
});

test("the audit adds the boundary that generated inputs miss", async () => {
  const reference = "export function postage(grams: number): number { return grams <= 7321 ? 5 : 9; }";
  expect(await (await drafted("Post.ts", reference)).lostBy("<=", "<")).toEqual([]);
  const { lostBy, audit } = await drafted("Post.ts", reference, { audit: true });
  expect([await lostBy("<=", "<"), audit.left]).toEqual([["postage"], []]);
});

test.skipIf(!hasPython())(
  "a spec of Python classes is written as in Python, with types that are found by trial",
  async () => {
    const { text, gaps, lostBy } = await drafted(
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

    def __mul__(self, times: int):
        return Square(self.width * times)

    def __gt__(self, other):
        return self.width > other.width

def total_length(words):
    return len("".join(words))

def points_of(team, results):
    total = 0
    for result in results:
        if result[0] == team:
            total += result[1] + 1
    return total
`,
    );
    expect(text).toContain("languages: [python]");
    expect(text).toContain("def total_length(words: list[str])");
    expect(gaps).toEqual([expect.stringContaining("guesses"), ONLY_TYPES]);
    expect(await lostBy("width * times", "width + times")).toEqual(["__mul__"]);
    expect(await lostBy("> other.width", ">= other.width")).toEqual(["__gt__"]);
    expect(await lostBy("total += ", "total -= ")).toEqual(["points_of"]);
  },
);

test.skipIf(!hasPython())("a class that holds a collection gets runs that are long enough for it to grow", async () => {
  const { lostBy, unreached, audit } = await drafted(
    "shelf.py",
    `class Shelf:
    def __init__(self):
        self._places = [None] * 12
        self._used = 0

    def put(self, item: int):
        if self._used == len(self._places):
            self._places += [None] * self._used
        self._places[self._used] = item
        self._used += 1

    def count(self):
        return self._used
`,
  );
  expect([unreached, audit.stubEarns]).toEqual([[], []]);
  expect(await lostBy("+= [None] * self._used", "+= []")).toEqual(["put"]);
});

describe.runIf(hasJdk())("a drafted spec of a Java class", () => {
  test("stays inside a grid, and takes a method named open for its own", async () => {
    const { lostBy } = await drafted(
      "Board.java",
      `public class Board {
        private final boolean[][] cells;
        private int count;
        public Board(int n) { cells = new boolean[n][n]; }
        public void open(int row, int col) {
          if (isOpen(row, col)) return;
          cells[row][col] = true;
          count++;
        }
        public boolean isOpen(int row, int col) {
          if (row < 0 || col < 0 || row >= cells.length || col >= cells.length) throw new IllegalArgumentException();
          return cells[row][col];
        }
        public int opened() { return count; }
      }`,
    );
    expect(await lostBy("if (isOpen(row, col)) return;", "isOpen(row, col);")).toEqual(["open"]);
    expect(await lostBy("return cells[row][col]", "return cells[row][col] || cells[col][row]")).toHaveLength(1);
  });

  test("does not demand the draws of a generator that is seeded from the clock", async () => {
    const { lostBy } = await drafted(
      "Hat.java",
      `import java.util.*;
      public class Hat {
        private final Random random = new Random(System.nanoTime());
        private final List<Integer> slips = new ArrayList<>();
        public void add(int slip) { slips.add(slip); }
        public int size() { return slips.size(); }
        public int peek() { return slips.get(random.nextInt(size())); }
      }`,
    );
    expect(await lostBy("random.nextInt(size())", "size() - 1 - random.nextInt(size())")).toEqual([]);
    expect(await lostBy("random.nextInt(size())", "size() - 1")).toEqual(["peek"]);
  });
});

test("objects that agree in one number and differ in another meet each other", async () => {
  const { lostBy } = await drafted(
    "Span.ts",
    `export class Span {
      constructor(private feet: number, private inches: number) {}
      isShorter(other: Span): boolean { return this.feet === other.feet ? this.inches < other.inches : this.feet < other.feet; }
    }`,
  );
  expect(await lostBy("this.inches < other.inches", "this.inches !== other.inches")).toEqual(["isShorter"]);
});

test("a complaint about input that no sample shows is demanded only if the author says so", async () => {
  const reference = `let total = 0;
    for (const line of require("fs").readFileSync(0, "utf8").trim().split("\\n")) {
      const [word, amount] = line.split(" ");
      if (word === "add") total += Number(amount);
      else if (word === "show") console.log(total);
      else console.log("Unknown command");
    }`;
  const samples = { "1.in": "add 5\nadd 7\nshow\n" };
  const lostWithout = async (answer) =>
    (
      await drafted("sum.js", reference, { samples, ask: async (question) => answer && question.includes("Unknown") })
    ).lostBy('console.log("Unknown command")', "{}");
  expect([await lostWithout(false), await lostWithout(true)]).toEqual([[], ["main"]]);
});

test.skipIf(!hasPython())(
  "an operand is known by its private fields, and an idle function is not demanded",
  async () => {
    const { lostBy, items } = await drafted(
      "purse.py",
      `class Purse:
    def __init__(self, coins: int): self.__coins = coins
    def __lt__(self, another): return self.__coins < another.__coins

def syntax_check():
    "Only the course's own tests read this."
`,
    );
    expect([items, await lostBy("< another", "<= another")]).toEqual([["__lt__"], ["__lt__"]]);
    expect(await lostBy("def syntax_check", "def other")).toEqual([]);
  },
);

test("the audit starts no object beyond what the draft's own cases do", async () => {
  const { lostBy } = await drafted(
    "Card.ts",
    `export class Card {
      constructor(private cents: number) {}
      add(more: number): void { this.cents = Math.min(this.cents + more, 9000); }
      left(): number { return this.cents; }
    }`,
    { audit: true },
  );
  expect(await lostBy("cents: number) {}", "cents: number) { this.cents = Math.min(cents, 9000); }")).toEqual([]);
  expect(await lostBy("9000", "90000")).toEqual(["add"]);
});
