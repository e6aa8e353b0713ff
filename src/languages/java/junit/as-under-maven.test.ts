import { describe, expect, onTestFinished, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../../../test/cli.ts";
import { graderFor } from "../../../../test/grading.ts";
import { hasJunit } from "../../../../test/machine.ts";
import { Toolchains } from "../../../grading/toolchains.ts";
import { loadSpec } from "../../../spec/load.ts";
import { java } from "../index.ts";

const TALLY = `package shop;
public class Tally {
  private static final java.util.Scanner IN = new java.util.Scanner(System.in);
  private static final int[] STEPS = { 1 };
  private static int total;
  public static int bump() { return total += STEPS[0]; }
  public static int read() { return IN.nextInt(); }
  public static int twice(int n) { return 2 * n; }
  public static boolean isReady() { return true; }
}`;

const TESTS = {
  "src/test/resources/doubles.csv": "2,4\n5,10\n",
  "src/test/java/kit/Numbers.java": "package kit; public class Numbers { public static int seven() { return 7; } }",
  "src/test/java/shop/Rules.java": `package shop;
import org.junit.jupiter.api.*;
abstract class Rules { @Nested class Zero { @Test void staysZero() { org.junit.Assert.assertEquals(0, Tally.twice(0)); } } }`,
  "src/test/java/shop/TallyTest.java": `package shop;
import static kit.Numbers.seven;
import static org.junit.jupiter.api.Assertions.*;
import com.gradescope.jh61b.grader.GradedTest;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TallyTest extends Rules {
  @BeforeAll static void type() { System.setIn(new java.io.ByteArrayInputStream("7 8".getBytes())); }
  @Test @Order(3) void readsOn() { assertEquals(8, Tally.read()); }
  @Test @Order(2) @GradedTest(name = "First number", max_score = 3) void reads() { assertEquals(seven(), Tally.read()); }
  @Test @Order(5) @GradedTest(visibility = "after_due_date") void bumpsAgain() { assertEquals(2, Tally.bump()); }
  @Test @Order(4) void bumps() { assertEquals(1, Tally.bump()); }
  @ParameterizedTest @Order(1) @org.junit.jupiter.params.provider.CsvFileSource(resources = "/doubles.csv")
  void doubles(int n, int twice) { assertEquals(twice, Tally.twice(n)); }
  @Test void isFinal() throws Exception {
    assertTrue(java.lang.reflect.Modifier.isFinal(Tally.class.getDeclaredField("STEPS").getModifiers()));
  }
  @Test void whenReady() { Assumptions.assumeTrue(Tally.isReady()); }
  @Test void neverHere() { Assumptions.assumeTrue(false); assertEquals(1, Tally.twice(1)); }
  @Test @org.junit.jupiter.api.condition.EnabledIfSystemProperty(named = "none", matches = "x") void switchedOff() {}
}`,
};
const FILES = Object.keys(TESTS).filter((path) => path.endsWith(".java"));
const SPEC = `class: Tally\nrubric:\n  t: { points: 10, junit: [${FILES}] }\n`;
const tallyWith = (...edits) => ({ "Tally.java": edits.reduce((text, [from, to]) => edited(text, from, to), TALLY) });

describe.runIf(hasJunit())("JUnit", () => {
  test("finds the tests, and runs them in order with the state, helpers and resources that they share", async () => {
    const folder = folderOf({ ...TESTS, "spec.yaml": SPEC });
    const parts = (await loadSpec(folder)).checks.map(
      ({ id, points, hidden }) => `${id} ${points}${hidden ? " hidden" : ""}`,
    );
    expect(parts.join().replaceAll("t/", "")).toBe(
      "readsOn 1,reads 3,bumpsAgain 1 hidden,bumps 1,doubles 1,isFinal 1,whenReady 1,staysZero 1",
    );
    const grade = await graderFor(folder);
    expect(await grade(tallyWith(["package shop;", ""]))).toMatchObject({ score: 10, review: [] });

    const stuck = await grade(tallyWith(["return 2 * n;", "while (n == 5) {} return 2 * n;"], ["true", "false"]));
    expect(stuck).toMatchObject({ score: 8, pendingPoints: 1 });
    expect(checkOf(stuck, "t/doubles").message).toContain("time limit");
    expect(checkOf(stuck, "t/whenReady").status).toBe("undecided");
    expect(lostIn(await grade(tallyWith(["total +=", "total ="])))).toEqual(["t/bumpsAgain"]);
  });

  test.each([
    ["import org.madeup.Check; class T {}", 'List the jar that holds org.madeup under "classPath"'],
    ["class T { int n = Kit.one(); }", 'If Kit.java is a helper, list it under "junit"'],
    ["class T { void f() { assertEqual(1, 1); } }", "T.java:1 does not compile: cannot find symbol"],
    ["public class T { @org.junit.Test void hidden() {} }", "should be public"],
  ])("blames the author for %s", async (text, message) => {
    const yaml = "class: Tally\nrubric: { t: { points: 1, junit: T.java } }";
    await expect(loadSpec(folderOf({ "T.java": text, "Kit.java": "class Kit {}", "spec.yaml": yaml }))).rejects.toThrow(
      message,
    );
  });

  test("runs a student's own tests behind the guard, with a verdict for each", async () => {
    const toolchains = new Toolchains();
    onTestFinished(() => toolchains.close());
    const spec = await loadSpec(folderOf({ "spec.yaml": "class: Tally\nrubric: { t: { points: 1, manual: true } }" }));
    const [key, path] = ["Mine.*/0", "Mine.java"];
    const tests = [{ key, owner: [], name: "*", framework: "", listedIn: path, file: path, start: 0, end: 0 }];
    const unitTests = { files: [path], libraries: await java.testLibraries([]), tests };
    const run = async (members) => {
      const text = `import org.junit.jupiter.api.*; import static org.junit.Assert.*; public class Mine { ${members} }`;
      const withTests = { ...spec, given: [{ path, text }], unitTests };
      const request = { steps: [{ expression: { call: key, args: [] } }], domains: [] };
      const sources = [{ path: "Tally.java", text: TALLY }];
      return (await toolchains.withProgram("java", sources, withTests, (_, session) => session.observe(request)))
        .used[0];
    };

    const { values } = await run(`@Test void passes() { assertEquals(4, Tally.twice(2)); }
      @org.junit.Test public void fails() { assertEquals(5, Tally.twice(2)); }
      @Test void exits() { System.exit(0); }
      @Test void pries() { Tally.class.getDeclaredMethods(); }
      @Test void misfits() { Tally.thrice(2); }
      @Test @Disabled void off() {}`);
    expect(values[0].map(([name, verdict]) => `${name} ${verdict}`).sort()).toEqual(
      ["exits error", "fails failed", "misfits error", "off skipped", "passes passed", "pries error"].map(
        (line) => `Mine.${line}`,
      ),
    );
    const { problems } = await run(`@org.junit.jupiter.params.ParameterizedTest
      @org.junit.jupiter.params.provider.ValueSource(strings = "../outside") void opens(java.io.File file) {}`);
    expect(problems).toMatchObject([{ kind: "refused", detail: "java.io.File" }]);
  });
});
