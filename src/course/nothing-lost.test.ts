import { appendFileSync, cpSync, existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { edited, folderOf, inProject, readText } from "../../test/cli.ts";
import { writeFiles } from "../../test/lms-samples.ts";
import { tempFolder } from "../../test/machine.ts";
import { SUMS_SPEC, SUMS_TS, sumsSpec } from "../../test/small-specs.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import { Thread } from "../support/threads.ts";
import { gradeClass } from "./grade-class.ts";

const EXPORT = "Student,ID,Section,Lab (7)\nOne,one,A,\n";
afterEach(() => void vi.restoreAllMocks());

function smallClass(files = {}) {
  const root = folderOf({ "class/one/Sums.ts": SUMS_TS, "class/two/Sums.ts": SUMS_TS, ...files });
  const [spec, out, onProgress] = [sumsSpec(), join(root, "out"), vi.fn()];
  const grade = (options, path = "class") => gradeClass(join(root, path), { spec, out, onProgress, ...options });
  return { root, out, grade, onProgress };
}

test.each(["grades.csv", "report.html", "results.json", "feedback/one.html"])(
  "an instructor's own %s stops the run before any grading",
  async (name) => {
    const { out, grade, onProgress } = smallClass({ [`out/${name}`]: "mine" });
    await expect(grade()).rejects.toThrow(join(out, name));
    expect([readText(out, name), readdirSync(out).length, onProgress.mock.calls]).toEqual(["mine", 1, []]);
  },
);

test("an input is never replaced, under any name, though an earlier run wrote it", async () => {
  const { root, out, grade } = smallClass({ "export.csv": EXPORT });
  await grade({ gradebook: join(root, "export.csv") });
  symlinkSync(out, join(root, "link"), "junction");
  await expect(grade({ gradebook: join(root, "link", "gradebook.csv") })).rejects.toThrow(/would be overwritten/);
  symlinkSync(join(root, "class"), join(root, "alias"), "junction");
  for (const inside of ["alias/graded", "class/..graded"]) {
    await expect(grade({ out: join(root, inside) })).rejects.toThrow(/inside the class's folder/);
  }
});

test("another class, or a second run at once, is refused", async () => {
  const { out, grade } = smallClass({ "other/three/Sums.ts": SUMS_TS });
  const runs = await Promise.allSettled([grade(), grade()]);
  expect(runs.filter(({ reason }) => reason instanceof UsageError)).toHaveLength(1);
  await expect(grade({}, "other")).rejects.toThrow(/no student in common/);
  expect(readdirSync(join(out, "feedback"))).toEqual(["one.html", "two.html"]);
});

test("the page of a student who has gone is removed, unless it was edited", async () => {
  const { root, out, grade } = smallClass({ "class/three/Sums.ts": SUMS_TS, "out/feedback/notes.txt": "mine" });
  await grade();
  appendFileSync(join(out, "feedback", "three.html"), "<p>See me.</p>");
  for (const id of ["two", "three"]) rmSync(join(root, "class", id), { recursive: true });
  await grade();
  expect(readdirSync(join(out, "feedback"))).toEqual(["notes.txt", "one.html", "three.html"]);
});

describe("a regrade on a machine that cannot grade", () => {
  const { run } = Thread.prototype;
  const loseToolchain = () =>
    vi.spyOn(Thread.prototype, "run").mockImplementation(function (task, ...args) {
      return task === "grade" ? Promise.reject(new GraderError("No tools.")) : run.call(this, task, ...args);
    });
  const scoresOf = ({ results }) => results.map(({ score }) => score);

  test("keeps the result of unchanged work, adjusts it once, and says so", async () => {
    const { root, grade } = smallClass({ "adjust.yaml": "students: { one: { take: 1, reason: Late. } }" });
    const adjust = join(root, "adjust.yaml");
    await grade({ adjust });
    loseToolchain();
    writeFileSync(join(root, "class/two/Sums.ts"), `${SUMS_TS}// new`);
    // The spec is the same, in another folder.
    const again = await grade({ adjust, spec: sumsSpec() });
    expect(again).toMatchObject({ keptFromLastRun: ["one"], notices: [expect.stringMatching(/Kept.*one.*No tools/)] });
    expect(scoresOf(again)).toEqual([4, null]);
    expect(scoresOf(await grade())).toEqual([5, null]);
  });

  test("keeps nothing once the points have changed", async () => {
    const { grade } = smallClass();
    await grade();
    loseToolchain();
    expect(scoresOf(await grade({ spec: sumsSpec(edited(SUMS_SPEC, "points: 3", "points: 4")) }))).toEqual([
      null,
      null,
    ]);
  });

  test("keeps the marks in a folder of the first release", async () => {
    const [released, out] = [inProject("test/released/v1"), tempFolder()];
    cpSync(join(released, "graded"), out, { recursive: true });
    writeFiles(out, { "notes.txt": "mine" });
    loseToolchain();
    const options = { spec: join(released, "specs/counter"), adjust: join(released, "adjustments.yaml"), out };
    const graded = await gradeClass(join(released, "class"), options);
    expect(graded.keptFromLastRun).toHaveLength(3);
    expect(scoresOf(graded)).toEqual(scoresOf({ results: graded.earlier }));
    expect(existsSync(join(out, "notes.txt"))).toBe(true);
  });
});
