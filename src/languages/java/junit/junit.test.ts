import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../../../test/cli.ts";
import { graderFor } from "../../../../test/grading.ts";
import { hasJunit } from "../../../../test/machine.ts";
import { recordedPack, studentPack } from "../../../author/export/pack.ts";
import { loadSpec } from "../../../spec/load.ts";

const JAR = `public class Jar {
  private static int made;
  private int coins;
  public Jar() { made++; }
  public static int made() { return made; }
  public void add(int more) {
    if (more < 0) throw new IllegalArgumentException();
    coins += more;
  }
  public int count() { return coins; }
  public int half(int n) { return n / 2; }
  public int spin() { return 1; }
  public void show() { System.out.println("jar"); }
}`;

const COMMON = `
  @Test public void adds() {
    jar.add(2);
    jar.add(3);
    assertEquals(5, jar.count());
  }
  @Test public void countsJars() { assert Jar.made() > 0; }
  @Test public void hidesItsCoins() throws Exception {
    assertTrue(java.lang.reflect.Modifier.isPrivate(Jar.class.getDeclaredField("coins").getModifiers()));
  }
  @Test public void shows() {
    java.io.ByteArrayOutputStream out = new java.io.ByteArrayOutputStream();
    System.setOut(new java.io.PrintStream(out));
    jar.show();
    assertEquals("jar", out.toString().trim());
  }
  // @Test public void commentedOut() {}
  public static String secret() { return "helper"; }
}`;

const JUNIT_4 = {
  "JarTest.java": `package course.tests;
import static org.junit.Assert.*;
import org.junit.*;
public class JarTest {
  private static boolean ready;
  private Jar jar;
  @Rule public org.junit.rules.TemporaryFolder folder = new org.junit.rules.TemporaryFolder();
  @BeforeClass public static void first() { ready = true; }
  @Before public void makeJar() { if (ready) jar = new Jar(); }
  @Test(expected = IllegalArgumentException.class) public void refuses() { jar.add(-1); }
  @Test(timeout = 300) public void spins() { assertEquals("one spin", 1, jar.spin()); }
  @Ignore @Test public void off() { fail(); }${COMMON}`,
  "HalfTest.java": `import org.junit.*;
import org.junit.runners.Parameterized;
@org.junit.runner.RunWith(Parameterized.class)
public class HalfTest {
  @Parameterized.Parameters(name = "n={0}") public static Object[] all() { return new Object[] {2, 4, 6}; }
  @Parameterized.Parameter public int n;
  @Test public void halves() { Assert.assertEquals(n / 2, new Jar().half(n)); }
}`,
};

const JUNIT_5 = {
  "JarTest.java": `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
class JarTest {
  private static boolean ready;
  private Jar jar;
  @org.junit.jupiter.api.io.TempDir java.nio.file.Path folder;
  @BeforeAll static void first() { ready = true; }
  @BeforeEach void makeJar() { if (ready) jar = new Jar(); }
  @Nested class WhenEmpty {
    @Test void refuses() { assertThrows(IllegalArgumentException.class, () -> jar.add(-1)); }
  }
  @Test @Timeout(5) void spins() { assertEquals(1, jar.spin(), "one spin"); }
  @Disabled @Test void off() { fail(); }${COMMON}`,
  "HalfTest.java": `import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
class HalfTest {
  @ParameterizedTest(name = "[n={0}]") @ValueSource(ints = {2, 4, 6})
  void halves(int n) { Assertions.assertEquals(n / 2, new Jar().half(n)); }
}`,
};

const SPEC = `class: Jar
reference: Jar.java
rubric:
  jar: { points: 14, junit: [JarTest.java, HalfTest.java] }
`;

const specOf = (tests, yaml = SPEC) => folderOf({ ...tests, "Jar.java": JAR, "spec.yaml": yaml });
const jarWith = (...edits) => ({ "Jar.java": edits.reduce((text, [from, to]) => edited(text, from, to), JAR) });
const lostBy = (result) =>
  lostIn(result)
    .map((id) => id.replace("jar/", ""))
    .sort();
const said = (result, name) => checkOf(result, `jar/${name}`).message;

describe.runIf(hasJunit()).for([
  ["JUnit 4", JUNIT_4],
  ["JUnit 5", JUNIT_5],
])("with %s", ([, tests]) => {
  test("each test that is switched on is a part, and says why it failed", async () => {
    const grade = await graderFor(specOf(tests));
    const right = await grade({ ...jarWith(), "Test.java": "class Test {}", "JarTest.java": "class JarTest { broken" });
    expect([right.score, right.checks.length, right.review]).toEqual([14, 7, []]);

    const wrong = await grade(
      jarWith(
        ["return 1;", "return 2;"],
        ["n / 2", "n - 1"],
        ["throw new IllegalArgumentException();", "return;"],
        ["return coins;", "return coins / 0;"],
        ["private int", "int"],
        ["return made;", "return 0;"],
      ),
    );
    expect(lostBy(wrong)).toEqual(["adds", "countsJars", "halves", "hidesItsCoins", "refuses", "spins"]);
    expect(said(wrong, "spins")).toMatch(/^The test spins failed: one spin .*expected: ?<1> but was: ?<2>/);
    expect(said(wrong, "halves")).toMatch(/run \[n=4], failed: expected: ?<2> but was: ?<3>. Wrong on 2 of 3 runs/);
    expect(said(wrong, "refuses")).toMatch(/Expected .*IllegalArgumentException/);
    expect(said(wrong, "hidesItsCoins")).toMatch(/JarTest.java:\d+: assertTrue\(.*isPrivate/);
    expect(said(wrong, "adds")).toContain("crashed at Jar.java:10 with ArithmeticException");
    expect(checkOf(wrong, "jar/adds").location).toEqual({ file: "Jar.java", line: 10 });
  });

  test("the limits and the guard hold, and cost only the tests that meet them", async () => {
    const grade = await graderFor(specOf(tests, `limits: { seconds: 0.2 }\n${SPEC}`));
    const result = await grade(
      jarWith(
        ["return 1;", "while (true) {}"],
        ["n / 2", "half(n)"],
        ["return coins;", "System.exit(0); return coins;"],
        ['System.out.println("jar");', "JarTest.secret();"],
        ["return made;", 'new java.io.File("../outside").exists(); return made;'],
      ),
    );
    expect(lostBy(result)).toEqual(["adds", "halves", "spins"]);
    for (const refused of ["jar/shows", "jar/countsJars"]) expect(checkOf(result, refused).status).toBe("undecided");
    expect(said(result, "spins")).toMatch(/time limit|timed out/);
    expect(said(result, "halves")).toContain("until the stack overflowed");
    expect(said(result, "adds")).toContain("ended the whole program at Jar.java:10");
    expect(said(result, "shows")).toContain("uses JarTest.secret");
    expect(said(result, "countsJars")).toContain("outside its own folder");
  });
});

describe.runIf(hasJunit())("JUnit tests", () => {
  test("cost a point for a misspelt name, and for a missing method only those that call it", async () => {
    const grade = await graderFor(specOf(JUNIT_4));
    const misspelt = await grade(jarWith(["int count", "int Count"]));
    expect([misspelt.score, misspelt.checks[0].message]).toEqual([13, "The method is named Count; it must be count."]);
    const lacking = await grade(jarWith(["public int spin() { return 1; }", ""]));
    expect(lostBy(lacking)).toEqual(["spins"]);
    expect(said(lacking, "spins")).toContain("does not compile with this program: Jar has no method spin()");
  });

  test("cannot be passed with classes that pose as JUnit's", async () => {
    const fake = "public class Assert { public static void assertEquals(long a, long b) {} }";
    const files = { ...jarWith(["n / 2", "n"]), "Assert.java": fake, "a/Assert.java": `package org.junit; ${fake}` };
    expect(lostBy(await (await graderFor(specOf(JUNIT_4)))(files))).toEqual(["halves"]);
  });

  test("go into packs with their jars, and a student's pack has nothing of a hidden one", async () => {
    const parts = "parts: { spins: { hidden: true }, halves: { hidden: true } } }";
    const folder = specOf(JUNIT_4, edited(SPEC, "] }", `], ${parts}`));
    const [spec, path, wrong] = [await loadSpec(folder), join(folder, "it.pack"), jarWith(["return 1;", "return 2;"])];
    writeFileSync(path, await recordedPack(spec, {}));
    expect(await (await graderFor(path))(wrong)).toMatchObject({ score: 12, maxScore: 14 });
    const pack = await studentPack(spec, {});
    writeFileSync(path, pack);
    expect(await (await graderFor(path))(wrong)).toMatchObject({ score: 10, maxScore: 10, uncheckedPoints: 4 });
    expect(
      gunzipSync(pack)
        .toString()
        .match(/one spin|HalfTest|\/usr\/share\/java/g),
    ).toBeNull();
  });

  test("run from the spec's class path, without a reference", async () => {
    const folder = specOf(JUNIT_4, edited(SPEC, "reference: Jar.java", "classPath: lib/*"));
    mkdirSync(join(folder, "lib"));
    copyFileSync("/usr/share/java/junit4.jar", join(folder, "lib", "junit.jar"));
    const grade = await graderFor(folder);
    expect(lostBy(await grade(jarWith(["n / 2", "n"])))).toEqual(["halves"]);
  });

  test("that the reference fails, or that cannot be found, are a mistake in the spec", async () => {
    const failing = { ...JUNIT_4, "JarTest.java": edited(JUNIT_4["JarTest.java"], "Equals(5", "Equals(6") };
    await expect((await graderFor(specOf(failing)))(jarWith())).rejects.toThrow(
      /JarTest.java:13: The reference failed: expected:<6> but was:<5>/,
    );
    const loading = (from, to) => expect(loadSpec(specOf(JUNIT_4, edited(SPEC, from, to)))).rejects;
    await loading("] }", "], only: add }").toThrow('Did you mean "adds"?');
    await loading("] }", "], parts: { spin: { points: 2 } } }").toThrow('Did you mean "spins"?');
    await loading("[JarTest.java, HalfTest.java]", "Jar.java").toThrow("Jar.java has no test");
    await loading("rubric:", "classPath: Jar.java\nrubric:").toThrow("Jar.java is not a whole jar");
  });

  test("of one class are graded with the reference's in place of another that is missing", async () => {
    const box = "public class Box extends Jar { public int twice() { return 2 * spin(); } }";
    const boxTest = `public class BoxTest extends junit.framework.TestCase {
      public void testTwice() { assertEquals(2, new Box().twice()); }
    }`;
    const yaml = `classes: { Jar: , Box: }
reference: [Jar.java, Box.java]
rubric:
  first: { points: 1, junit: JarTest.java, only: adds }
  second: { points: 1, junit: BoxTest.java }
`;
    const grade = await graderFor(specOf({ ...JUNIT_4, "Box.java": box, "BoxTest.java": boxTest }, yaml));
    expect(lostIn(await grade({ "Box.java": box }))).toEqual(["first/adds"]);
    expect(lostIn(await grade(jarWith()))).toEqual(["second/testTwice"]);
  });
});
