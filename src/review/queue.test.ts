import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../../test/browser.ts";
import { readText, resultsIn } from "../../test/cli.ts";
import { canvasExport } from "../../test/graded-folder.ts";
import { hasChromium } from "../../test/machine.ts";
import { markingPage, serveFolder } from "../../test/marking-page.ts";
import * as sample from "../../test/sample-results.ts";
import { findQuestions } from "../course/questions/find.ts";

describe.runIf(hasChromium())("the marking page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  const review = (results, options) => markingPage(browser, results, options);

  test("takes a salvaged mark, grades the other file and waives an item, in two tabs at once", async () => {
    const doubting = (kind, more) => sample.doubting({ kind, message: "In doubt.", ...more });
    const { folder, server, openTab } = await review(
      [
        { ...sample.salvageable(), id: "a", ...doubting("salvage") },
        sample.faulty({ id: "b", ...doubting("several-files", { files: ["Final.java"] }) }),
        { ...sample.located(), id: "c", ...doubting("wording", { checks: ["smallStraight"] }) },
      ],
      { alternatives: { b: [{ file: "Final.java", result: sample.perfect({ id: "b", fingerprint: "first" }) }] } },
    );
    const [one, other] = [await openTab(), await openTab()];
    await other.press(["ArrowRight"], "Grade Final.java, for 60/60");
    // The second key is a slip of the hand, and must not become the reason.
    await one.press(["t", "t", "Enter"], "2 to decide");
    await other.press(["g", "Enter"], "1 to decide");
    expect(await other.page.textContent(".edit ins")).toContain("start <= 2");
    await other.lookAndPress(["w", "Enter"], "Nothing is left to decide");
    await one.press([], "0 to decide");
    await one.lookAndPress(["ArrowRight"], "Nothing is left to decide");
    await server.close();
    expect(Object.values(resultsIn(folder)).map(({ score }) => score)).toEqual([57, 60, 60]);
    expect(resultsIn(folder).a.adjustments[0].reason).not.toMatch(/\bt$/);
    expect(readText(join(folder, "feedback"), "c.html")).not.toContain("&lt;= 2");
  });

  test("stays with the first student after their first points, when it is opened at the work to mark", async () => {
    const { openTab } = await review(["a", "b"].map((id) => sample.withStyle(sample.perfect({ id }))));
    const { page, press } = await openTab("#view=mark");
    await press(["0"], "1 of 2 marked");
    expect(await page.textContent("#awarded")).toBe("5 / 5");
  });

  test("hides a name in code, output and paths, and still puts a comment on the real file", async () => {
    const signed = JSON.stringify(sample.withStyle(sample.located({ errorOutput: "By madeup." })))
      .replaceAll("YahtzeeGame.java", "lab_Madeup/YahtzeeGame.java")
      .replace("return 30", "return 30 /* MADEUP */");
    const { folder, openTab } = await review([{ ...JSON.parse(signed), name: "Sample Madeup" }]);
    const { page, press } = await openTab();
    await press(["h", "m"], "0 of 1 marked");
    await press(["ArrowDown"], "Comments go on");
    await press(["r", "x", "Enter"], "Take back");
    expect(await page.innerText("body")).not.toMatch(/madeup/i);
    expect(readText(folder, "adjustments.yaml")).toContain("lab_Madeup/YahtzeeGame.java");
    await page.click("text=See the feedback.");
    await press([], "By ▒▒▒.");
    expect(await page.innerText("body")).not.toMatch(/madeup/i);
    expect(await page.textContent(".suspect")).toContain("start < 2");
  });

  test("hidden names stay out of the address, the foot and the suggestions, also after a restart", async () => {
    const results = ["one", "two"].map((n) =>
      sample.faulty({ id: `madeup-${n}`, name: `Madeup ${n}`, review: ["Look."] }),
    );
    const { folder, server, openTab, marks } = await review(results, {
      gradebook: canvasExport([...results, { id: "9", name: "Madeup nine" }]),
    });
    const { page, press, lookAndPress } = await openTab();
    await press(["h", "+", "1", "Tab", ["For Madeup."], "Enter"], "has 52/60");
    await press(["p"], "Partner's id");
    expect(page.url() + (await page.innerHTML("#page"))).not.toMatch(/madeup/i);
    await press(
      [[await page.getAttribute("datalist option:last-child", "value")], "Enter"],
      "The partner's mark is lower",
    );
    await lookAndPress(["Enter"], "Saved: Give a partner's mark");
    expect([await marks(), await page.innerHTML("#page")]).toEqual([[52, 51], expect.not.stringMatching(/madeup/i)]);
    await server.close();
    const again = await (await serveFolder(browser, folder)).openTab("#class");
    await again.press([], "No hand-in (1)");
    expect(await again.page.innerHTML("#page")).not.toMatch(/madeup/i);
  });

  test("one key rules on the spec for all, and one gives or withholds undecided points", async () => {
    const agreeing = ["a", "b", "c"].map((id) => ({ ...sample.answering({ 1: 5 }), id }));
    const results = [...agreeing, sample.undecided({ id: "d" }), sample.undecided({ id: "e" })];
    const { openTab, marks } = await review(results, { questions: findQuestions(results) });
    const { page, press, lookAndPress } = await openTab();
    await press([], "sum(1): the spec expects 0, and 3 of 5 students give 5.");
    await press(["k"], "2 to decide");
    await press(["u"], "3 to decide");
    await press(["c"], "2 to decide");
    await lookAndPress(["y"], "1 to decide");
    await lookAndPress(["x"], "Nothing is left to decide");
    expect(await marks()).toEqual([60, 60, 60, 60, 58]);
    await press(["o"], "sum: Accept the class's answer too");
    await page.click("text=Take back");
    await press([], "Queue (1)");
    expect(await marks()).toEqual([57, 57, 57, 60, 58]);
  });
});
