import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { hasChromium, tempFolder } from "../../test/machine.ts";
import * as sample from "../../test/sample-results.ts";
import { classPage, studentPage } from "./html/index.ts";
import { junitReport } from "./junit.ts";

const OFFLINE = ["gpu", "quic", "background-networking", "component-update", "sync"].map((it) => `--disable-${it}`);
const HOSTILE = `</script></title><!--<script>"'><img src=x onerror="window.ran=1"><script>window.ran=1</script>]]>&lt;`;

describe.runIf(hasChromium())("in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    const executablePath = process.env.PATH.split(delimiter)
      .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium.exe")])
      .find(existsSync);
    browser = await chromium.launch({ executablePath, args: [...OFFLINE, "--no-first-run"] });
  });
  afterAll(() => browser.close());

  /** Opens a page from a file. The test fails if the page fetches anything, throws, or breaks its own policy. */
  async function open(html, options = {}) {
    const path = join(tempFolder(), "page.html");
    writeFileSync(path, html);
    const [page, problems] = [await browser.newPage(options), []];
    page.on("console", (message) => problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(pathToFileURL(path).href);
    return page;
  }
  const column = (page, n) => page.locator(`#students tbody tr:visible > :nth-child(${n})`).allTextContents();
  const heading = (page, name) => page.getByRole("heading", { level: 1, name }).waitFor();
  const focused = (page) => page.evaluate(() => document.activeElement.textContent);

  test("a student's page gives the mark, each fault once, and the faulty lines", async () => {
    const page = await open(studentPage(sample.faulty()));
    expect(await page.textContent(".mark")).toBe("51 / 60");
    const titles = ["1. flow (5 of 7 parts)", "2. smallStraight", "3. format (deduction)", "publicHelpers"];
    expect(await page.locator("article h3").allTextContents()).toEqual(titles);
    expect(await page.locator(".diff mark:visible").allTextContents()).toEqual(["1", "0", "a", "·", "A"]);
    await page.getByRole("link", { name: "YahtzeeGame.java:12" }).click();
    expect(await page.textContent(".faulty:target")).toContain("int smallStraight(");
    expect(await page.locator(".faulty").count()).toBe(16);
  });

  test("a fault of the grader shows no zero", async () => {
    const text = await (await open(studentPage(sample.graderError()))).innerText("main");
    expect(text).toContain("No mark");
    expect(text).not.toMatch(/0 \/ /);
  });

  test("markup in names, messages, output and code stays text", async () => {
    const result = sample.filledWith(HOSTILE);
    const report = await open(classPage([result, sample.perfect()]));
    expect(await column(report, 2)).toEqual([HOSTILE, "student-01"]);
    await report.click("#students tbody a");
    for (const page of [report, await open(studentPage(result))]) {
      expect(await page.textContent(".code li")).toBe(HOSTILE);
      expect(await page.locator(".diff td").allTextContents()).toContain(HOSTILE);
      expect(await page.locator("img").count()).toBe(0);
      expect(await page.evaluate(() => window.ran)).toBeUndefined();
    }
  });

  test("the policy stops a script that is not the page's own", async () => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.setContent(classPage([]).replace("<main>", "<script>window.ran = 1</script><main>"));
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  });

  test("the class page shows the marks, who needs review and the commonest mistake", async () => {
    const page = await open(classPage(sample.sampleClass()));
    const chart = await page.getAttribute(".distribution", "aria-label");
    expect(chart).toMatch(/^0–4: 1 student;.*50–54: 2 students; 55–59: 2 students; 60: 1 student$/);
    expect(await page.locator(".review a").allTextContents()).toEqual(["Sample 06", "Sample 07", "Sample 08"]);
    expect(await page.textContent(".mistakes summary")).toMatch(/^smallStraight.*3 students/s);
  });

  test("sorting, searching and going from student to student work by keyboard", async () => {
    const page = await open(classPage(sample.sampleClass()));
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.focus("#search");
    await press("Tab", "Tab", "Tab", "Enter");
    expect(await column(page, 3)).toEqual(["none", "0", "0", "51", "51", "57", "58", "60"]);
    await press("Space", "Shift+Tab", "Shift+Tab", "Shift+Tab");
    await page.keyboard.type("SMALLstraight graded");
    expect(await column(page, 2)).toEqual(["student-03", "student-02", "student-06"]);
    await press("Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
    await heading(page, "Sample 03");
    await press("Shift+Tab", "Enter");
    await heading(page, "Sample 02");
    await press("Escape");
    await heading(page, "Yahtzee game");
    expect(await focused(page)).toBe("Sample 02");
  });

  test("a link to a line keeps the student open, through reloading too, and Back returns", async () => {
    const page = await open(classPage(sample.sampleClass()));
    await page.click("#students a >> text=Sample 02");
    await page.getByRole("link", { name: "YahtzeeGame.java:26" }).click();
    expect(await page.textContent(":target")).toContain("void main(");
    await page.reload();
    await heading(page, "Sample 02");
    await page.goBack();
    await page.goBack();
    await heading(page, "Yahtzee game");
  });

  test("the page is dark on a dark screen, but light and without controls on paper", async () => {
    const page = await open(classPage(sample.sampleClass()), { colorScheme: "dark" });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe("rgb(20, 23, 28)");
    await page.emulateMedia({ media: "print" });
    expect(await background()).toBe("rgb(255, 255, 255)");
    expect([await page.isVisible("#search"), await page.isVisible("#students")]).toEqual([false, true]);
  });

  test("a flood of output does not widen a student's page on a phone", async () => {
    const page = await open(studentPage(sample.filledWith("x".repeat(4000))), {
      viewport: { width: 360, height: 700 },
    });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test("with 1,000 students, only the open student's feedback is built", async () => {
    const sources = [{ path: "YahtzeeGame.java", text: sample.SOURCE.repeat(8) }];
    const page = await open(classPage(sample.sampleClass(1000).map((result) => ({ ...result, sources }))));
    await page.fill("#search", "student-994");
    await page.click("#students a:visible");
    await heading(page, "Sample 994");
    expect(await page.locator(".code").count()).toBe(1);
    expect(await page.evaluate(() => document.querySelectorAll("*").length)).toBeLessThan(15_000);
  });

  /** Each test case as its name, the name of its outcome, and its text, read by the browser's XML parser. */
  async function junitCases(result) {
    return (await open("")).evaluate((xml) => {
      const parsed = new DOMParser().parseFromString(xml, "application/xml");
      if (parsed.querySelector("parsererror")) throw new Error(parsed.querySelector("parsererror").textContent);
      const cases = [...parsed.querySelectorAll("testcase")];
      return cases.map((it) => [it.getAttribute("name"), it.firstElementChild?.tagName, it.textContent]);
    }, junitReport(result));
  }

  test("JUnit fails only what costs points", async () => {
    const cases = await junitCases(sample.faulty());
    const named = (outcome) => cases.filter(([, tag]) => tag === outcome).map(([name]) => name.split("/")[0]);
    expect(new Set(named("failure"))).toEqual(new Set(["smallStraight", "flow", "deduction: format"]));
    expect(named("skipped")).toEqual(["maxScore", "scoreChoices"]);
  });

  test("JUnit tells a program that does not compile from a fault of the grader", async () => {
    expect((await junitCases(sample.notCompiling()))[0].slice(1)).toEqual(["failure", sample.COMPILER_ERRORS]);
    expect((await junitCases(sample.graderError()))[0].slice(1)).toEqual(["error", "No JDK was found."]);
  });

  test("JUnit stays well formed whatever a student prints", async () => {
    const [[, , text]] = await junitCases(sample.filledWith(`${HOSTILE}\0\x1b\ud800\uffff`));
    expect(text.replaceAll("\n", " ")).toContain(`${HOSTILE}<U+0000><U+001B><U+D800><U+FFFF>`);
  });
});
