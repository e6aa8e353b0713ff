import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../../test/browser.ts";
import { readText } from "../../test/cli.ts";
import { hasChromium } from "../../test/machine.ts";
import { markingPage, PAUSE_MS } from "../../test/marking-page.ts";
import * as sample from "../../test/sample-results.ts";

const named = (make, ...ids) => ids.map((id) => make({ id, name: `Sample ${id}` }));
const toMark = (...ids) => named(sample.perfect, ...ids).map(sample.withStyle);
const setting = (mark) => ["s", [mark], "Tab", "x", "Enter"];
const COMMENTS = `comments:
  names: { item: style, take: 1, text: Name it. }
  long: { item: style, take: 2, text: Split it. }
`;

describe.runIf(hasChromium())("on the marking page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());
  const review = (results, options) => markingPage(browser, results, options);

  test("an undo restores the very mark, never erases another tab's, and does not block the one before", async () => {
    const { openTab, marks } = await review(named(sample.faulty, "a", "b"));
    const [one, other] = [await openTab("#student=b"), await openTab("#student=a")];
    await one.press([...setting("40"), "+", "5", "Tab", "x", "Enter"], "Saved: Add points. Sample b has 45/60.");
    await one.press(["s"], 'This replaces "Set the mark to 40: x", "Add 5: x".');
    await one.press([["50"], "Tab", "x", "Enter"], "Sample b has 50/60");
    await one.press(["u"], "Undone: Set a mark. Sample b has 45/60.");

    await one.press(["ArrowLeft", ...setting("40")], "Sample a has 40/60");
    await one.page.click("text=Take back");
    await one.press([], "Sample a has 51/60");
    await other.page.reload();
    await other.press([], "Set a mark");
    await other.press(setting("52"), "Sample a has 52/60");
    await one.press(["u"], "Not undone. It cannot be undone");
    // The decision before it is about the same student, so it is refused too.
    await one.lookAndPress(["u", "u"], "Undone: Add points. Sample b has 40/60.");
    expect(await marks()).toEqual([52, 40]);
  });

  test("the later mark wins, and what would do nothing or harm is asked or refused in the page's words", async () => {
    const results = [
      ...named(sample.salvageable, "a"),
      sample.perfect({ id: "b", late: true }),
      ...named(sample.missing, "c"),
    ];
    const files = { "adjustments.yaml": "late: { due: 2026-03-06, perDay: 6, flaggedDays: 1 }" };
    const { openTab, marks } = await review(results, { files });
    const { page, press, lookAndPress } = await openTab("#student=a");
    await press([...setting("0"), "t", "Enter"], "Sample a has 57/60");
    await press(["p", "c", "Enter"], "Sample c has no work that was graded.");
    await press(["Escape"], "Nothing was saved.");
    await press(["Escape", ...setting("0"), "p", "b", "Enter"], "Sample a has 54/60");
    expect(await page.getByText("Waive lateness").count()).toBe(0);
    await press(["+", "0", "Tab", "x", "Enter"], "This would change nothing.");
    await press(["Escape", "Escape", ...setting("600")], "Not saved. The mark can be 60 at most.");
    await press(["Escape"], "The reports are up to date.");

    await lookAndPress(["o"], "not in the download");
    await page.getByRole("button", { name: "Give a mark" }).click();
    await press(["b", "Tab", ["Made Up"], "Tab", "9", "Tab", "x", "Enter"], "Student One is in the class already.");
    expect(await marks()).toEqual([54, 54, 0]);
  });

  test("comments outlast an award, show wherever they are given, and can be reordered and deleted", async () => {
    const { folder, openTab, marks } = await review(toMark("a", "b"), { files: { "adjustments.yaml": COMMENTS } });
    const { page, press, lookAndPress } = await openTab("#view=mark");
    await press(["ArrowDown", "1", "g", ["13"], "Enter", "2", "a", "4", "Enter"], "Sample a has 64/65");
    await press(["a", "3", "Enter"], "Sample a has 63/65");
    expect(await page.locator(".code li:is(:nth-child(1), :nth-child(13)) .remark").allTextContents()).toEqual([
      "Name it.",
      "Split it.",
    ]);

    await press(["n", "1", "ArrowDown", "1", "1"], "still given elsewhere. Sample b has 64/65.");
    await page.click("text=Take back");
    await press([], "Sample b has 60/60 + 5 to mark");
    await page.getByLabel('Move "Split it." up').click();
    await press([], "Saved: Reorder");
    await press(["1"], 'Saved: Comment "Split it.". Sample b has 63/65.');
    await press(["c", "x", "Tab", "9", "Enter"], "A comment can take 5 at most");
    await lookAndPress(["Escape"], "Full marks");
    await page.getByLabel('Delete "Split it."').click();
    await press([], "take it from 2 students");
    await press(["Enter"], "Saved: Delete");
    expect([await marks(), readText(folder, "adjustments.yaml").includes("long")]).toEqual([[63, 60], false]);
  });

  test("a comment that is kept for a new hand-in follows its line, and a search leads back to the marking", async () => {
    const [moved] = toMark("a").map((it) => ({
      ...it,
      sources: [{ path: "YahtzeeGame.java", text: `// New.\n\n${sample.SOURCE}` }],
    }));
    const old = "students: { a: { comment: names, file: YahtzeeGame.java, line: 9, handIn: old } }";
    const { openTab } = await review([moved, ...toMark("b")], {
      files: { "adjustments.yaml": COMMENTS + old },
      earlierWork: { a: { old: sample.perfect().sources } },
    });
    const { page, press } = await openTab();
    await press(["k", "m"], "1 of 2 marked");
    await press(["/", ["sample a"], "Enter"], "YahtzeeGame.java:11");
    expect(await page.textContent(".marking .code li:nth-child(11)")).toMatch(/}Name it/);
  });

  test("a group's decision is seen and taken back on its page, from another tab", async () => {
    const { openTab, marks } = await review(named(sample.salvageable, "a", "b"));
    const one = await openTab("#class");
    await one.page.click(".mistakes a");
    await one.press([], "Take the salvaged mark for 2 students");
    await one.press(["t", "Enter"], "Sample a has 57/60, Sample b has 57/60.");
    const other = await openTab(new URL(one.page.url()).hash);
    await other.page.click("text=Take back");
    await other.press([], "Saved: Take back (For 2 students");
    expect(await marks()).toEqual([0, 0]);
  });

  test("in the queue, keys and clicks act on the student who was seen", async () => {
    const { openTab, marks } = await review(named(sample.salvageable, "a", "b", "c", "d"));
    const { page, press, pressWhileSaving } = await openTab();
    await pressWhileSaving(["a", "u", "t", "Enter"], "Sample a has 57/60");
    await page.waitForTimeout(PAUSE_MS);
    await page.getByRole("button", { name: "Accept" }).dblclick({ delay: 60 });
    await press([], "Saved: Accept. Sample b");
    await page.waitForTimeout(PAUSE_MS);
    await pressWhileSaving(["a", "a", "t", "Enter"], "were ignored");
    expect([await page.textContent("h1"), await page.textContent("aside h2"), await marks()]).toEqual([
      "Sample d",
      expect.stringContaining("1 to decide"),
      [57, 0, 0, 0],
    ]);
  });

  test("keys typed ahead reach the next student, and a draft outlasts a click and another tab's decision", async () => {
    const results = [...toMark("a", "b", "c"), ...named(sample.salvageable, "d", "e")];
    const { openTab, marks } = await review(results);
    const [one, other] = [await openTab("#view=mark"), await openTab()];
    await one.pressWhileSaving(["a", "3", "Enter", "n", "0", "n", "a", "2", "Enter"], "Sample c has 62/65");
    await one.press(["r", ["Quite "]], "Remark");
    await one.page.click(".code li:nth-child(3)");
    await one.press([["unusual"], "Enter"], 'Remark "Quite unusual" (YahtzeeGame.java:3)');

    await one.press(["q", "s", "9", "Tab", ["Read "]], "Set a mark");
    await other.press(["t", "Enter"], "Sample d has 57/60");
    await one.press([], "This is settled now.");
    await one.press([["aloud"], "Enter"], "has changed this since you began. Sample d has 57/60.");
    await one.lookAndPress(["Enter"], "Saved: Set a mark. Sample d has 9/60.");
    expect(await marks()).toEqual([63, 65, 62, 9, 0]);
  });
});
