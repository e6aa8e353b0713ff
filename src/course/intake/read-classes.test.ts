import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderOf } from "../../../test/cli.ts";
import { readClasses } from "./read-classes.ts";

/** Each argument is the files of a download. Gives each student's id, source text and kinds of doubt. */
async function read(...downloads) {
  const download = await readClasses(downloads.map((files) => join(folderOf(files))));
  onTestFinished(download.close);
  const work = await Promise.all(download.students.map((student) => student.read()));
  expect(work.map(({ id }) => id)).toEqual(download.students.map(({ id }) => id));
  return work.map(({ id, sources, doubts = [] }) => [id, sources[0]?.text, ...doubts.map(({ kind }) => kind)]);
}

test("a student in two downloads counts once, and is in doubt only if the work differs", async () => {
  const first = { "one_11_901_A.java": "same", "two_12_902_A.java": "old", "six_16_906_A.java": "code" };
  const second = { "one_11_901_A.java": "same", "two_12_903_A.java": "new", "six_16_907_A.pdf": "" };
  expect(await read(first, second, { "13/A.java": "by mail", "14/A.java": "too" })).toEqual([
    ["11", "same"],
    ["12", "new", "attempts"],
    ["13", "by mail"],
    ["14", "too"],
    ["16", "code", "attempts"],
  ]);
});

test("the later attempt counts, whichever download is named last", async () => {
  const on = (day, text) => ({ [`Lab_one_attempt_2026-09-${day}-10-00-00_A.java`]: text });
  expect(await read(on(16, "later"), on(15, "earlier"))).toEqual([["one", "later", "attempts"]]);
});

test("one id under two names is two students", async () => {
  expect(await read({ "one_11_901_A.java": "a" }, { "two_11_902_A.java": "b" })).toEqual(
    expect.arrayContaining(["a", "b"].map((text) => [expect.stringMatching(/^11 \(/), text, "identity"])),
  );
});

test("downloads of two systems are refused", async () => {
  const moodle = { "One_11_assignsubmission_file/A.java": "" };
  await expect(read({ "one_11_901_A.java": "" }, moodle)).rejects.toThrow(/canvas and moodle/);
});
