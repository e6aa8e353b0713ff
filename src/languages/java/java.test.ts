import { describe, expect, test } from "vitest";
import { withRuns } from "../../../test/both-ways.ts";
import { folderOf } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { hasJdk } from "../../../test/machine.ts";
import { findAll } from "../../syntax/outline.ts";
import { findJdk } from "./jdk.ts";

const MAIN = `import java.util.*;
public class Main {
  static { System.out.println("loaded"); }
  public static void main(String[] args) throws Exception {
    Scanner in = new Scanner(System.in);
    System.out.print("é? ");
    String word = in.nextLine();
    for (int i = 0; i < 50; i++) { Thread.sleep(900); System.out.print(word.isEmpty() ? "" : "."); }
    switch (word) {
      case "clear" -> { new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor(); Runtime.getRuntime().exec("clear"); }
      case "list" -> Runtime.getRuntime().exec(new String[] { "sh", "-c", "clear; ls" });
      case "crash" -> System.out.println(args[5]);
      case "exit" -> System.exit(3);
      case "thread" -> new Thread(() -> System.out.println(args[0])).start();
      case "files" -> System.out.println(new java.io.File(".").list().length);
      case "hide" -> { try { Class.forName("Main"); } finally { System.exit(0); } }
      case "draw" -> System.out.println(new Random().nextInt(6));
      default -> in.nextLine();
    }
  }
}`;

describe.runIf(hasJdk())("a Java program", () => {
  test("does the same when it is run plainly as in the runner, and can be stopped at its first draw", () =>
    withRuns("java", { "Main.java": MAIN }, async (run) => {
      const shown = (word) => `loaded\né? ‹${word}›\n${".".repeat(50)}`;
      const expected = {
        clear: { out: shown("clear") },
        list: { problem: "refused at Main.java:11" },
        crash: { problem: "crash at Main.java:12" },
        exit: { exit: 3 },
        thread: { out: `${shown("thread")}first\n` },
        files: { out: `${shown("files")}0\n` },
        "": { problem: "pause at Main.java:8" },
      };
      for (const [word, seen] of Object.entries(expected)) {
        const plainly = await run(["first"], [word], true);
        expect(plainly, word).toMatchObject(seen);
        expect(await run(["first"], [word]), word).toEqual(plainly);
      }
      expect(await run([], ["hide"])).toMatchObject({ caughtRefusal: "java.lang.Class.forName" });
      expect(await run([], ["hide"], true)).toMatchObject({ problem: "refused at Main.java:16" });
      expect(await run([], ["draw"], "untilDraw")).toMatchObject({ out: shown("draw"), drewAt: shown("draw").length });
    }));

  test("may have a main that is not static, and a method that only throws is a stub", () => {
    const text =
      "class Main { void main() { System.out.print(7); } int todo() { throw new Error(name()); } String name() { return null; } }";
    return withRuns("java", { "Main.java": text }, async (run, { match }) => {
      expect([match.faults, await run([], [], true)]).toEqual([[], { out: "7" }]);
      const uses = match.home.methods.map(
        ({ body }) => findAll(body, "name").length + findAll(body, "call").length > 0,
      );
      expect(uses).toEqual([true, false, false]);
    });
  });

  test("may be a compact source file, which an older JDK leaves to a person", async () => {
    const text =
      "int twice(int n) { return 2 * n; }\nvoid main() { IO.println(twice(Integer.parseInt(IO.readln()))); }";
    const spec = folderOf({ "spec.yaml": 'rubric: { runs: { points: 1, input: [4], prints: "8" } }' });
    const result = await (await graderFor(spec))({ "Twice.java": text });
    if (Number.parseInt((await findJdk()).version, 10) >= 25) expect(result).toMatchObject({ score: 1, review: [] });
    else expect(result).toMatchObject({ pendingPoints: 1, review: [expect.stringContaining("needs Java 25")] });
  });

  test.each([
    [false, "static final int N = 3; static Scanner in = new Scanner(System.in); static Random r = new Random();"],
    [false, "enum Suit { RED(1); final int n; Suit(int n) { this.n = n; } } Suit suit = Suit.RED;"],
    [true, "enum Count { ONE; int n; } Count count = Count.ONE;"],
    [true, "static final int[] SEEN = new int[1];"],
    [true, "static Random r = new Random(4);"],
    [true, "static final java.io.StringWriter LOG = new java.io.StringWriter();"],
  ])("keeps state (%s) with %s", (keepsState, members) => {
    const text = `import java.util.*; class Main { ${members} public static void main(String[] args) {} }`;
    return withRuns("java", { "Main.java": text }, async (_, program) => expect(program.keepsState).toBe(keepsState));
  });
});
