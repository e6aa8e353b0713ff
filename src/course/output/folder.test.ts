import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { folderOf, inProject, readText } from "../../../test/cli.ts";
import { tempFolder } from "../../../test/machine.ts";
import { readResults, withOutputFolder } from "./index.ts";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync), writeFileSync: vi.fn(real.writeFileSync) };
});
const real = await vi.importActual("node:fs");
afterEach(() => void vi.resetAllMocks());

const change = (out, wanted) => withOutputFolder(out, (folder) => folder.change(wanted));
const write = (out, files) => change(out, { write: Object.entries(files) });
const failure = (code) => Object.assign(new Error(code), { code });
const contentOf = (out) =>
  Object.fromEntries(
    fs
      .readdirSync(out, { recursive: true })
      .filter((path) => fs.statSync(join(out, path)).isFile())
      .map((path) => [path, readText(out, path)]),
  );

test("replaces its own files, but none that it did not write or that was edited since", async () => {
  const out = folderOf({ "theirs.csv": "mine" });
  await write(out, { "a.csv": "1", "b.csv": "1" });
  await write(out, { "a.csv": "2" });
  fs.writeFileSync(join(out, "b.csv"), "edited");
  const before = contentOf(out);
  await expect(write(out, { "a.csv": "3", "theirs.csv": "3", "b.csv": "3" })).rejects.toThrow(/theirs\.csv, .*b\.csv/);
  expect(contentOf(out)).toEqual(before);
  await change(out, { remove: ["a.csv", "b.csv", "theirs.csv"] });
  expect(fs.readdirSync(out).sort()).toEqual([".rollgrade-files.json", "b.csv", "theirs.csv"]);
});

test("does not write a file again whose content is as before, unless it has gone", async () => {
  const out = tempFolder();
  await write(out, { "a.csv": "1", "b.csv": "1" });
  const { ino } = fs.statSync(join(out, "a.csv"));
  fs.rmSync(join(out, "b.csv"));
  await write(out, { "a.csv": "1", "b.csv": "1" });
  expect([fs.statSync(join(out, "a.csv")).ino, readText(out, "b.csv")]).toEqual([ino, "1"]);
});

test.each([[[]], [[".feedback-files.json"]]])(
  "takes a folder of the first release as its own, less %j",
  async (lost) => {
    const out = tempFolder();
    fs.cpSync(inProject("test/released/v1/graded"), out, { recursive: true });
    for (const path of lost) fs.rmSync(join(out, path));
    expect(readResults(out)).toHaveLength(3);
    await write(out, { "grades.csv": "new", "feedback/made-up-1.html": "new" });
    await write(out, { "report.html": "new", "results.json": "new", "feedback/made-up-2.html": "new" });
    expect(readText(out, "feedback/made-up-2.html")).toBe("new");
  },
);

test.each(["{", "null", "[]", '{"formatVersion":2,"submissions":[]}', '{"formatVersion":1,"submissions":[null]}'])(
  "takes a results.json of %s for someone else's",
  async (text) => {
    await expect(write(folderOf({ "results.json": text }), { "results.json": "" })).rejects.toThrow(/did not write/);
  },
);

test("a file that a spreadsheet holds open, or a full disk, is named, and nothing changes", async () => {
  const out = tempFolder();
  await write(out, { "gone.html": "1", "report.html": "1", "grades.csv": "1" });
  const before = contentOf(out);
  const wanted = {
    remove: ["gone.html"],
    write: Object.entries({ "report.html": "2", new: "2", "grades.csv": "big" }),
  };
  fs.renameSync.mockImplementation((from, to) => {
    if (from.endsWith("grades.csv")) throw failure("EPERM");
    real.renameSync(from, to);
  });
  await expect(change(out, wanted)).rejects.toThrow(/grades\.csv: .*close it/);
  expect(contentOf(out)).toEqual(before);
  fs.writeFileSync.mockImplementation((path, content) => {
    if (content === "big") throw failure("ENOSPC");
    real.writeFileSync(path, content);
  });
  await expect(change(out, wanted)).rejects.toThrow(/grades\.csv: the disk is full/);
  expect(contentOf(out)).toEqual(before);
});

test("the next run undoes a change that was cut short at any step", async () => {
  const out = tempFolder();
  await write(out, { a: "1", b: "1", c: "1" });
  const [before, moments] = [contentOf(out), []];
  fs.renameSync.mockImplementation((from, to) => {
    real.renameSync(from, to);
    moments.push(Object.entries(contentOf(out)).filter(([path]) => !path.includes("-lock-")));
  });
  await change(out, { remove: ["a"], write: Object.entries({ b: "2", d: "2" }) });
  vi.resetAllMocks();
  expect(moments.length).toBeGreaterThan(5);
  for (const moment of moments) {
    const killed = folderOf(Object.fromEntries(moment));
    await withOutputFolder(killed, () => {});
    expect(contentOf(killed)).toEqual(before);
  }
});

test("one run has the folder at a time, and leaves no trace if it wrote nothing", async () => {
  const out = join(tempFolder(), "graded");
  await withOutputFolder(out, () => expect(write(out, { a: "1" })).rejects.toThrow(/Another run/));
  expect(fs.existsSync(out)).toBe(false);
});

test("a grading waits while the marking page writes the reports", async () => {
  const [out, order] = [tempFolder(), []];
  const writing = withOutputFolder(out, () => setTimeout(300).then(() => order.push("reports")), "reports");
  await Promise.all([writing, withOutputFolder(out, () => order.push("grading"))]);
  expect(order).toEqual(["reports", "grading"]);
});
