import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../../../test/cli.ts";
import { graderFor } from "../../../../test/grading.ts";
import { hasJdk, jdkTool } from "../../../../test/machine.ts";

const LIBRARY = {
  "kit/Kit.java": `package kit;
import java.io.*; import java.util.*;
public class Kit {
  private static final Scanner IN = new Scanner(new BufferedInputStream(System.in));
  private static final PrintWriter OUT = new PrintWriter(System.out, true);
  private static final Random RANDOM = new Random(System.currentTimeMillis());
  private static int said;
  public static int ask() { return IN.nextInt(); }
  public static void say(Object what) { OUT.println(++said + ": " + what); }
  public static int upTo(int most) { return 1 + RANDOM.nextInt(most); }
  public static int methodsOf(Object object) { return object.getClass().getDeclaredMethods().length; }
  public static int sizeOf(String name) { return (int) new File(name).length(); }
}`,
  "kit/Spot.java": `package kit;
public record Spot(int x, int y) implements Iterable<Integer> {
  public java.util.Iterator<Integer> iterator() { return java.util.List.of(x, y).iterator(); }
}`,
  "kit/Label.java":
    "package kit; public record Label(String text, double size) { public Label(String text, int size) { this(text, -1.0); } }",
};

const GAME = `import kit.*;
import java.util.*;
public class Game {
  public static int roll() { return Kit.upTo(6); }
  public static void main(String[] args) { Kit.say(Kit.ask() + roll()); }
  public static boolean inspects() { return Kit.methodsOf(new Game()) > 0; }
  public static Label larger(Label label) { return new Label(label.text(), label.size() + 1); }
  public static Iterable<Integer> both(int n) { return new Spot(n, n + 1); }
}`;

const GAME_SPEC = `class: Game
reference: Game.java
classPath: kit.jar
dice: { faces: 6, thrownBy: [{ call: roll() }] }
methods:
  - public static int roll()
  - public static void main(String[] args)
  - public static boolean inspects()
  - public static Label larger(Label label)
  - public static Iterable<Integer> both(int n)
rubric:
  roll: { points: 1, reaches: roll }
  main: { points: 1, call: main(), cases: [{ input: ["10"], rolls: [4], prints: "1: 14" }, { input: ["20"], rolls: [2], prints: "1: 22" }] }
  inspects: { points: 1, call: inspects(), returns: true }
  larger: { points: 1, cases: [{ call: 'larger(new Label("a", 2.5))' }, { call: 'larger(new Label("a", 2)).size()', returns: 0 }] }
  both: { points: 1, call: both(3), returns: [3, 4] }
`;

const SHELF = `import java.util.*;
public class Shelf<Thing extends Comparable<Thing>> {
  private final List<Thing> things = new ArrayList<>();
  public void put(Thing thing) { things.add(thing); }
  public Iterator<Thing> iterator() { return things.iterator(); }
  public static String second(Scanner words) { words.next(); return words.next(); }
  public static int pick(Random random) { return random.nextInt(100); }
  public static int first(Iterator<Integer> numbers) { return numbers.next(); }
  public static void greet() { course.text.Greeting.say(); }
}`;

const SHELF_SPEC = `class: Shelf
reference: Shelf.java
given: [course/text/Greeting.java, course/text/Words.java]
methods:
  - public Shelf()
  - public void put(Thing thing)
  - public Iterator<Thing> iterator()
  - public static String second(Scanner words)
  - public static int pick(Random random)
  - public static int first(Iterator<Integer> numbers)
  - public static void greet()
rubric:
  iterator:
    points: 1
    setup: [s = new Shelf(), s.put("ab"), s.put("c")]
    cases: [{ call: s.iterator(), returns: [ab, c] }, { call: s.iterator().next().length(), returns: 2 }]
  second:
    points: 1
    returns: b
    cases: [{ call: second("a b") }, { call: second(new Scanner("a b")) }, { call: second(new Scanner(System.in)), input: [a b] }]
  pick: { points: 1, returns: 85, cases: [{ call: pick(1) }, { call: pick(new Random(1)) }] }
  first: { points: 1, call: "first({4, 5})", returns: 4 }
  greet: { points: 1, call: greet(), prints: hello }
`;

describe.runIf(hasJdk())("a course's", () => {
  test("jar reads, prints and draws as the program does, and only the program's own calls are guarded", async () => {
    const cwd = folderOf({ ...LIBRARY, "Game.java": GAME, "spec.yaml": GAME_SPEC });
    await execa(jdkTool("javac"), ["-d", "classes", ...Object.keys(LIBRARY)], { cwd });
    await execa(jdkTool("jar"), ["cf", "kit.jar", "-C", "classes", "."], { cwd });
    const grade = await graderFor(join(cwd, "spec.yaml"));
    expect(await grade({ "Game.java": edited(GAME, "Kit.upTo(6)", "7 - Kit.upTo(6)") })).toMatchObject({
      score: 5,
      review: [],
    });

    const edits = [
      ["upTo(6)", "upTo(5)"],
      ["Kit.methodsOf(new Game())", 'Kit.sizeOf("../outside")'],
      ["size() + 1", "size() + 1 + (int) label.size() / 2"],
      ["n + 1", "n"],
    ];
    const wrong = await grade({ "Game.java": edits.reduce((text, [from, to]) => edited(text, from, to), GAME) });
    expect(wrong.checks.filter(({ score }) => score === 0).map(({ id }) => id)).toEqual([
      "roll",
      "inspects",
      "larger",
      "both",
    ]);
    expect(checkOf(wrong, "inspects").message).toContain("outside its own folder");
  });

  test("given package stays where it is, and steps can use the JDK's readers, generators and iterators", async () => {
    const grade = await graderFor(
      folderOf({
        "course/text/Greeting.java":
          "package course.text; public class Greeting { public static void say() { System.out.println(Words.HELLO); } }",
        "course/text/Words.java": 'package course.text; class Words { static String HELLO = "hello"; }',
        "Shelf.java": SHELF,
        "spec.yaml": SHELF_SPEC,
      }),
    );
    expect(await grade({ "Shelf.java": `package lab; ${SHELF.replaceAll("Thing", "E")}` })).toMatchObject({
      score: 5,
      review: [],
    });
    const wrong = edited(edited(SHELF, "things.add(thing)", "things.add(0, thing)"), "words.next(); ", "");
    expect(lostIn(await grade({ "Shelf.java": wrong }))).toEqual(["iterator", "second"]);
  });
});
