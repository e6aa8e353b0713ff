import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium, launchFirefox } from "../../test/browser.ts";
import { edited, folderOf, readText, rollgrade } from "../../test/cli.ts";
import { canvasExport } from "../../test/graded-folder.ts";
import { zipOf } from "../../test/lms-samples.ts";
import { hasChromium } from "../../test/machine.ts";
import { gradeClass } from "../course/grade-class.ts";

const HOSTILE = `</script><img src=x onerror="window.ran=1">`;
const RIGHT = `// ${HOSTILE}
export class Sums {
  static twice(n: number): number {
    return n * 2;
  }
  static square(n: number): number {
    return n * n;
  }
}
`;
const WRONG = edited(RIGHT, "n * n", "n + n");
const SPEC = `class: Sums
reference: Sums.ts
methods: [public static int twice(int n), public static int square(int n)]
inputs: { numbers: { of: [1, 3, 5] } }
rubric:
  twice: { points: 3, for: { n: numbers }, call: twice(n) }
  square: { points: 3, for: { n: numbers }, call: square(n) }
  style: { points: 4, manual: true }
`;
const STUDENTS = [1, 2, 3, 4, 5, 6].map((n) => ({ id: `480${n}`, name: `Sample ${n}` }));

/** 1 is right, 2 and 3 have one mistake, 4's zip is cut short, 5 is excused, and 6 hands in nothing. */
const downloadOf = (changes = {}) =>
  zipOf({
    "one_4801_1_Sums.ts": RIGHT,
    "two_4802_2_Sums.ts": WRONG,
    "three_4803_3_Sums.ts": WRONG.replaceAll(/\bn\b/g, "value"),
    "four_4804_4_work.zip": "cut short",
    "five_4805_5_Sums.ts": RIGHT,
    ...changes,
  });

// Firefox takes as long to start as the rest of this file does to run, so it is asked for by name.
const BROWSERS = [["Chromium", launchChromium], ...(process.env.FIREFOX ? [["Firefox", launchFirefox]] : [])];

test.runIf(hasChromium()).for(BROWSERS)(
  "in %s, by keyboard alone, a class goes from its download to the gradebook",
  async ([, launch]) => {
    const cwd = folderOf({
      "spec/spec.yaml": SPEC,
      "spec/Sums.ts": RIGHT,
      "export.csv": canvasExport(STUDENTS, { 4805: "EX" }),
    });
    const out = join(cwd, "graded");
    async function grade(changes) {
      writeFileSync(join(cwd, "download.zip"), await downloadOf(changes));
      await gradeClass(join(cwd, "download.zip"), { spec: join(cwd, "spec"), out, gradebook: join(cwd, "export.csv") });
    }
    const cells = () =>
      Papa.parse(readText(out, "gradebook.csv").trim())
        .data.slice(2)
        .map((row) => row[2]);
    await grade();
    expect(cells()).toEqual(["", "", "", "", "EX", ""]);

    const browser = await launch();
    onTestFinished(() => browser.close());
    const [page, errors] = [await browser.newPage(), []];
    page.on("pageerror", (error) => errors.push(error.message));
    const sees = (text) => expect.poll(() => page.innerText("body"), { timeout: 30_000, interval: 20 }).toMatch(text);
    async function review() {
      const server = rollgrade(["review", out]);
      const [line] = await server.stdout[Symbol.asyncIterator]()
        .next()
        .then(({ value }) => [String(value)]);
      await page.goto(/http\S+/.exec(line)[0]);
      return { server };
    }
    /** Presses the keys, or types a text that is given in a list, and waits for what should come of it. */
    async function press(keys, expected) {
      for (const key of keys) await (Array.isArray(key) ? page.keyboard.type(key[0]) : page.keyboard.press(key));
      await sees(expected);
    }
    async function tabTo(text) {
      const isThere = () =>
        page.evaluate(
          (wanted) =>
            document.activeElement.matches("a, button") && document.activeElement.textContent.includes(wanted),
          text,
        );
      for (let presses = 0; !(await isThere()); presses++) {
        expect(presses).toBeLessThan(40);
        await page.keyboard.press("Tab");
      }
    }
    async function expectCells(expected) {
      await press(["o"], /Students\s+Student/);
      await sees("The reports are up to date.");
      const shown = await page.locator("td.gradebook").allTextContents();
      expect(shown.map((text) => text.replace(/ of 100|left as |left blank/, ""))).toEqual(expected);
      expect(cells()).toEqual(expected);
    }

    const first = await review();
    await sees(/The hand-in could not be graded/);
    await press(["a"], "Nothing is left to decide");
    await press(["u"], /Undone.*|1 to decide/);
    await press(["s", ["5"], "Tab", ["Read by hand."], "Enter"], "Nothing is left to decide");

    await press(["n"], "0 of 4 marked");
    await sees(HOSTILE);
    await press(["ArrowDown", "ArrowDown", "c", [`Name it: ${HOSTILE}`], "Enter"], "3 / 4");
    await press(["n"], /Sample 2\n/);
    await press(["1"], "2 of 4 marked");
    await press(["n", "h"], /Student \w+\n/);
    expect(await page.innerText("main")).not.toMatch(/Sample|4803/);
    await press(["0"], "3 of 4 marked");
    await press(["h", "n"], /Sample 5\n/);
    await press(["a", ["2"], "Enter"], "All are marked");
    await tabTo("Edit");
    await press(["Enter", "Tab", ["2.5"], "Enter"], "−2.5");

    await press(["o"], /square: The same method but for names and layout.*\s+2 students/);
    await tabTo("square");
    await press(["Enter"], "Waive it for 2 students");
    await press(["w", "Enter"], "Decided already for 2 students");
    await press(["o"], "not in the download");
    await tabTo("Give a partner's mark");
    await press(["Enter", ["4806"], "Tab", "Tab", ["4803"], "Enter"], /Saved.*Sample 6.* has /);

    // The reports have not caught up yet, and the next server has to do it.
    first.server.kill("SIGKILL");
    await first.server;
    const second = await review();
    await sees("Nothing is left to decide");
    await expectCells(["75", "75", "100", "50", "EX", "100"]);
    expect(readText(out, "feedback/4801.html")).toContain("Name it: &lt;/script&gt;");

    await grade({ "four_4804_4_work.zip": await zipOf({ "Sums.ts": RIGHT }) });
    await press(["q"], "The hand-in has changed since you decided");
    expect(cells()).toEqual(["75", "75", "100", "", "EX", "100"]);
    await press(["d"], "Nothing is left to decide");
    await press(["n"], /Sample 4\n/);
    await press(["0"], "All are marked");
    await expectCells(["75", "75", "100", "100", "EX", "100"]);
    expect([errors, await page.evaluate(() => window.ran)]).toEqual([[], undefined]);

    await press(["m"], /Sample 1\n/);
    await press(["0"], "4 / 4");
    second.server.kill("SIGINT");
    // Windows has no signal that a process can answer.
    if (process.platform !== "win32") expect([(await second.server).exitCode, cells()[0]]).toEqual([0, "100"]);
  },
);
