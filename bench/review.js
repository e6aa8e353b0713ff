// Measures how soon a decision shows on the marking page: `node bench/review.js [STUDENTS]`.
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { gradeClass, serveReview } from "../dist/src/index.js";
import { findOnPath } from "../dist/src/sandbox/programs.js";

const MAX_MS = 200;
const DECISIONS = 40;
const SAMPLES = "fixtures/sample-class";
const size = Number(process.argv[2] ?? 1000);
const work = mkdtempSync(join(tmpdir(), "rollgrade-bench-"));

try {
  const server = await serveReview(await gradedClass());
  const browser = await chromium.launch({ executablePath: findOnPath("chromium"), args: ["--disable-gpu"] });
  const page = await browser.newPage();
  await page.goto(`${server.url}#view=mark`);
  await page.waitForSelector("#awarded");
  const times = [];
  for (let made = 0; made < DECISIONS; made++) {
    times.push(await page.evaluate(timeOfFullMarks));
    await page.keyboard.press("n");
    // The pause lets the reports start being written, so that decisions compete with that.
    await page.waitForTimeout(500);
  }
  await browser.close();
  await server.close();
  const [median, slow] = [0.5, 0.9].map((share) => Math.round(times.sort((a, b) => a - b)[DECISIONS * share]));
  console.log(`${size} students: a decision shows in ${median} ms, and 9 in 10 within ${slow} (at most ${MAX_MS})`);
  process.exitCode = slow <= MAX_MS ? 0 : 1;
} finally {
  rmSync(work, { recursive: true, force: true });
}

/** Nearly all are marked already, since the adjustments file is longest then. */
async function gradedClass() {
  const samples = readdirSync(SAMPLES).filter((name) => /^student-0[1-3]$/.test(name));
  const ids = Array.from({ length: size }, (_, n) => `${10_000 + n}`);
  for (const [n, id] of ids.entries()) {
    cpSync(join(SAMPLES, samples[n % samples.length]), join(work, "class", id), { recursive: true });
  }
  const written = (name, lines) => {
    writeFileSync(join(work, name), `${lines.join("\n")}\n`);
    return join(work, name);
  };
  const awards = ids.slice(DECISIONS).map((id) => `  ${id}: { award: { style: 4 } }`);
  await gradeClass(join(work, "class"), {
    spec: written("spec.yaml", ["extends: yahtzee-game", "rubric: { style: { points: 5, manual: true } }"]),
    out: join(work, "graded"),
    gradebook: written("export.csv", [
      "Student,ID,Lab (7)",
      "Points Possible,,100",
      ...ids.map((id) => `${id},${id},`),
    ]),
    adjust: written("adjustments.yaml", ["students:", ...awards]),
  });
  return join(work, "graded");
}

/** Runs in the page: from the key to the frame that shows the saved points. */
async function timeOfFullMarks() {
  const start = performance.now();
  dispatchEvent(new KeyboardEvent("keydown", { key: "0" }));
  while (document.getElementById("awarded").textContent !== "5 / 5") {
    if (performance.now() - start > 30_000) throw new Error("The decision never showed.");
    await new Promise(requestAnimationFrame);
  }
  return performance.now() - start;
}
