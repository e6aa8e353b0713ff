import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../test/browser.ts";
import { folderOf, readText, resultsIn } from "../../test/cli.ts";
import { writeGradedFolder } from "../../test/graded-folder.ts";
import { hasChromium } from "../../test/machine.ts";
import * as sample from "../../test/sample-results.ts";
import { serveReview } from "./server.ts";

describe.runIf(hasChromium())("the marking page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function review(results, options) {
    const folder = await writeGradedFolder(folderOf({}), results, options);
    const server = await serveReview(folder);
    onTestFinished(() => server.close());
    async function openTab(fragment = "") {
      const page = await browser.newPage();
      onTestFinished(() => page.close());
      await page.goto(server.url + fragment);
      await page.waitForSelector("main");
      async function press(keys, expected) {
        for (const key of keys) await page.keyboard.press(key);
        await page.getByText(expected).first().waitFor();
      }
      return { page, press };
    }
    return { folder, server, openTab };
  }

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
    await one.press(["t", "Enter"], "2 to decide");
    await other.press(["g", "Enter"], "1 to decide");
    expect(await other.page.textContent(".edit ins")).toContain("start <= 2");
    await other.press(["w", "Enter"], "Nothing is left to decide");
    await one.press([], "Nothing is left to decide");
    await server.close();
    expect(Object.values(resultsIn(folder)).map(({ score }) => score)).toEqual([57, 60, 60]);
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
});
