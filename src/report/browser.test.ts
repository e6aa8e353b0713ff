import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../test/browser.ts";
import { hasChromium, tempFolder } from "../../test/machine.ts";
import * as sample from "../../test/sample-results.ts";
import { classPage, classPagePieces, studentPage } from "./html/index.ts";
import { junitReport } from "./junit.ts";

const HOSTILE = `</script></title><!--<script>"'><img src=x onerror="window.ran=1"><script>window.ran=1</script>]]>&lt;`;

describe.runIf(hasChromium())("in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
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
    return Object.assign(page, { rewrite: (next) => writeFileSync(path, next) });
  }
  const column = (page, n) => page.locator(`#students tbody tr:visible > :nth-child(${n})`).allTextContents();
  const heading = (page, name) => page.getByRole("heading", { level: 1, name }).waitFor();
  const press = async (page, ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const scrolled = (page) => page.evaluate(() => scrollY);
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
    await report.waitForSelector(".code");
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
    await page.setContent(classPage([]).replace("<body>", "<body><script>window.ran = 1</script>"));
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  });

  test("the class page shows the marks, who needs review and the commonest mistake", async () => {
    const page = await open(classPage(sample.sampleClass()));
    const chart = await page.getAttribute(".distribution", "aria-label");
    expect(chart).toMatch(/^0–4: 1 student;.*50–54: 2 students; 55–59: 2 students; 60: 1 student$/);
    expect(await page.locator(".review a").allTextContents()).toEqual(["Sample 06", "Sample 07", "Sample 08"]);
    expect(await page.textContent(".mistakes li")).toMatch(/^smallStraight.*3 students/s);
  });

  test("sorting, searching and going from student to student work by keyboard", async () => {
    const page = await open(classPage(sample.sampleClass()));
    await press(page, "Tab");
    await page.keyboard.type("SMALLstraight graded");
    await expect.poll(() => column(page, 2)).toEqual(["student-02", "student-03", "student-06"]);
    await press(page, "Tab", "Tab", "Tab", "Tab", "Enter", "Space");
    await expect.poll(() => column(page, 3)).toEqual(["57", "51", "51"]);
    await press(page, "Tab", "Tab", "Tab", "Enter");
    await heading(page, "Sample 03");
    await press(page, "ArrowRight");
    await heading(page, "Sample 02");
    await press(page, "Escape");
    await heading(page, "Yahtzee game");
    expect([await focused(page), await column(page, 3)]).toEqual(["Sample 02", ["57", "51", "51"]]);
  });

  test("a reload keeps the rows and the place, and a regrade keeps the open student", async () => {
    const results = sample.sampleClass(103);
    const page = await open(classPage(results));
    await page.fill("#search", "graded");
    await page.getByRole("button", { name: "Mark" }).click();
    await page.evaluate(() => scrollTo(0, 700));
    const rows = await column(page, 2);
    await page.reload();
    expect([await column(page, 2), await scrolled(page)]).toEqual([rows, 700]);
    await page.click("#students a >> text=Sample 42");
    page.rewrite(classPage([sample.perfect({ id: "student-00" }), ...results]));
    await page.reload();
    await heading(page, "Sample 42");
  });

  test("a list that was unfolded is so again after Back and a reload, at the same place, and on paper", async () => {
    const page = await open(classPage(sample.sampleClass(103)));
    const last = page.locator(".review a").last();
    await page.emulateMedia({ media: "print" });
    expect(await last.isVisible()).toBe(true);
    await page.emulateMedia({ media: "screen" });
    expect(await last.isVisible()).toBe(false);
    await page.getByText("more to review").click();
    await last.scrollIntoViewIfNeeded();
    const place = await scrolled(page);
    await last.click();
    await heading(page, "Sample 103");
    await page.goBack();
    await expect.poll(() => scrolled(page)).toBe(place);
    await page.reload();
    expect([await last.isVisible(), await scrolled(page)]).toEqual([true, place]);
  });

  test("the class page has each item's total, the absent, the groups of copies and where to decide", async () => {
    const pairs = [{ a: "student-01", b: "student-02", score: 0.5, passages: [], mistakes: [] }];
    const leads = { pairs, known: [], knownWork: [], groups: [["student-01", "student-02", "student-03"]] };
    const page = await open(
      [...classPagePieces(sample.sampleClass(), leads, [{ id: "9", name: "Sample Absent" }])].join(""),
    );
    expect(await page.innerText("main")).toMatch(
      /run rollgrade review.*smallStraight\s+1.2 \/ 3\s+3\s+9.*3 students with one program.*No hand-in \(1\).*Sample Absent/s,
    );
    await page.fill("#search", "student-02");
    await expect.poll(() => column(page, 2)).toHaveLength(1);
    await press(page, "Escape");
    await expect.poll(() => column(page, 2)).toHaveLength(8);
  });

  test("Back returns from a line to its fault, and then to the class", async () => {
    const page = await open(classPage(sample.sampleClass()), { viewport: { width: 900, height: 300 } });
    await page.click("#students a >> text=Sample 02");
    const link = page.getByRole("link", { name: "YahtzeeGame.java:12" });
    await link.scrollIntoViewIfNeeded();
    const atFault = await scrolled(page);
    await link.click();
    expect(await page.textContent(":target")).toContain("int smallStraight(");
    expect(await scrolled(page)).toBeGreaterThan(atFault);
    await page.reload();
    await page.goBack();
    await expect.poll(() => scrolled(page)).toBe(atFault);
    await page.goBack();
    await heading(page, "Yahtzee game");
  });

  test("a mistake opens at its top with the faulty code, also when a scroll ends as its link is followed", async () => {
    const page = await open(classPage(sample.sampleClass(103)), { viewport: { width: 900, height: 300 } });
    await page.$eval(".mistakes a", (link) => {
      link.scrollIntoView();
      link.click();
      dispatchEvent(new Event("scrollend"));
    });
    await heading(page, "smallStraight");
    expect([await scrolled(page), await page.textContent("pre")]).toEqual([0, expect.stringContaining("start < 2")]);
  });

  test("the list to review says what to do, with id, mark and cell, and Next stays in it", async () => {
    const gradebook = { state: "kept", cell: "EX" };
    const unread = sample.missing({ id: "cut", status: "unreadable", message: "Make the zip again.", gradebook });
    const page = await open(classPage([unread, ...sample.sampleClass()]));
    expect(await page.innerText(".review li")).toMatch(
      /cut\s+no mark · gradebook: left as EX\s+The hand-in could not be graded/,
    );
    expect(await page.innerText(".review")).not.toContain("Make the zip");
    await page.click(".review a");
    await page.click("#next");
    await heading(page, "Sample 06");
  });

  test("search finds names as they are typed on an English keyboard, and lateness", async () => {
    const adjustments = [{ kind: "late", points: -6, reason: "1 day late." }];
    const named = ["Made-up Jørgensen", "Made-up O’Brien"].map((name, id) => sample.perfect({ id: `${id}`, name }));
    const page = await open(classPage([...named, sample.perfect({ id: "2", adjustments })]));
    for (const [id, typed] of ["jorgensen", "obrien", "late"].entries()) {
      await page.fill("#search", typed);
      await expect.poll(() => column(page, 2)).toEqual([`${id}`]);
    }
  });

  test("staff see the fix, and both they and the student the line of a fault or a compile error", async () => {
    const report = await open(classPage([sample.located()]));
    await report.click("#students a");
    expect(await report.textContent(".edit ins")).toContain("start <= 2");
    for (const page of [report, await open(studentPage(sample.located()))]) {
      expect(await page.locator(".suspect, .faulty").allTextContents()).toEqual([expect.stringContaining("start < 2")]);
    }
    expect(await (await open(studentPage(sample.salvageable()))).textContent(".suspect")).toContain("return 30");
  });

  test("a similar pair is shown side by side, with its passages", async () => {
    const lines = (line, endLine) => ({ file: "YahtzeeGame.java", line, endLine });
    const passages = [{ a: lines(6, 10), b: lines(21, 22) }];
    const pairs = [{ a: "student-01", b: "student-02", score: 0.5, passages, mistakes: [] }];
    const known = [{ a: "student-03", b: "old/one", score: 0.9, passages }];
    const knownWork = [{ name: "old/one", sources: sample.perfect().sources }];
    const page = await open(classPage(sample.sampleClass(), { pairs, known, knownWork }));
    await page.click(".leads a");
    await heading(page, "Similar work");
    expect(await page.locator(".sides h2").allTextContents()).toEqual(["Sample 03 (student-03)", "known work old/one"]);
    expect(await Promise.all([0, 1].map((side) => page.locator(".pane").nth(side).locator(".match").count()))).toEqual([
      5, 2,
    ]);
  });

  test("on a phone, the class fits and a mark stays on one line", async () => {
    const gradebook = { state: "entered", cell: "95.42", outOf: 100 };
    const page = await open(classPage([sample.faulty({ score: 57.25, gradebook })]), {
      viewport: { width: 390, height: 700 },
    });
    const linesOfMark = await page.$eval("td.score", (cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    });
    expect([linesOfMark, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([1, 390]);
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
