import { onTestFinished } from "vitest";
import { serveReview } from "../src/review/server.ts";
import { folderOf } from "./cli.ts";
import { writeGradedFolder } from "./graded-folder.ts";

/** Longer than the gap within which the page takes keys for one burst of typing. */
export const PAUSE_MS = 400;

/** Serves made-up Results for marking. `files` are put into the folder, and the other options into its record. */
export async function markingPage(browser, results, { files = {}, ...options } = {}) {
  const folder = await writeGradedFolder(folderOf(files), results, options);
  return { folder, ...(await serveFolder(browser, folder)) };
}

export async function serveFolder(browser, folder) {
  const server = await serveReview(folder);
  onTestFinished(() => server.close());
  async function marks() {
    const { students } = await (await fetch(server.url.replace("/?", "/class?"))).json();
    return students.map(({ result }) => result.score);
  }
  async function openTab(fragment = "") {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    page.setDefaultTimeout(25_000);
    await page.goto(server.url + fragment);
    await page.waitForSelector("main");
    /** Presses the keys, or types a text that is given in a list, and waits for what should come of it. */
    async function press(keys, expected) {
      for (const key of keys) await (Array.isArray(key) ? page.keyboard.type(key[0]) : page.keyboard.press(key));
      await page.getByText(expected).filter({ visible: true }).first().waitFor();
    }
    /** As a marker does who has first looked at the page. */
    async function lookAndPress(keys, expected) {
      await page.waitForTimeout(PAUSE_MS);
      await press(keys, expected);
    }
    /** Holds back the next decision until the keys are typed, as a slow disk would. */
    async function pressWhileSaving(keys, expected) {
      let release = () => {};
      const typed = new Promise((resolve) => {
        release = resolve;
      });
      await page.route("**/decisions*", (route) => typed.then(() => route.continue()), { times: 1 });
      for (const key of keys) await page.keyboard.press(key);
      release();
      await press([], expected);
    }
    return { page, press, lookAndPress, pressWhileSaving };
  }
  return { server, marks, openTab };
}
