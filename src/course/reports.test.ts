import { join } from "node:path";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderOf } from "../../test/cli.ts";
import { faulty, perfect, sampleClass, withStyle } from "../../test/sample-results.ts";
import { gradesCsv } from "../report/grades-csv.ts";
import { studentPage } from "../report/html/index.ts";
import { pageNames } from "../report/page-names.ts";
import { textReport } from "../report/text.ts";
import { openGradebook } from "./gradebook/index.ts";
import { classReports, plannedPaths } from "./reports.ts";

async function reportsOn(results, format, { gradebook, students = [] } = {}) {
  const reports = await classReports(results, { format, students }, gradebook);
  expect(plannedPaths(results, format, gradebook)).toEqual(expect.arrayContaining(reports.files.map(([path]) => path)));
  return { ...reports, files: Object.fromEntries(reports.files) };
}

async function unzipped(bytes) {
  const files = {};
  const zip = new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), { checkSignature: true });
  for (const entry of await zip.getEntries())
    files[entry.filename] = Buffer.from(await entry.getData(new Uint8ArrayWriter()));
  return files;
}

test("gives the record, the table, and each student a page with nothing of anyone else's", async () => {
  const results = sampleClass();
  const { files } = await reportsOn(results, "folder");
  expect(JSON.parse(files["results.json"]).submissions).toEqual(results);
  expect(files["grades.csv"]).toBe(gradesCsv(results));
  expect(new Set(files["feedback/student-02.html"].match(/student-\d+/g))).toEqual(new Set(["student-02"]));
});

test("zips the pages as Moodle imports them, and says who is left out", async () => {
  const results = [faulty({ id: "701", name: "../Stüdent_One" }), perfect({ id: "702", name: undefined }), perfect()];
  const { files, notices, importSteps } = await reportsOn(results, "moodle");
  expect(await unzipped(files["feedback.zip"])).toEqual({
    "Stüdent One_701_assignsubmission_file/feedback.html": Buffer.from(studentPage(results[0])),
    "Participant_702_assignsubmission_file/feedback.html": Buffer.from(studentPage(results[1])),
  });
  expect(notices).toEqual([expect.stringContaining("student-01")]);
  expect(importSteps.join()).toMatch(/marks first.*groups, add --gradebook/);
});

test("addresses a Moodle group's page to each member, and never to the stranger who has its number", async () => {
  const rows = [
    "Participant 58,Student One,Red,",
    "Participant 61,Student Two,Blue,",
    "Participant 62,Student Three,Blue,",
  ];
  const worksheet = folderOf({ "w.csv": ["Identifier,Full name,Group,Grade", ...rows].join("\n") });
  const gradebook = await openGradebook(join(worksheet, "w.csv"));
  const results = [faulty({ id: "58", name: "Blue" }), perfect({ id: "61", name: "Green" })];
  const { files, notices, importSteps } = await reportsOn(results, "moodle", { gradebook });
  const page = Buffer.from(studentPage(results[0]));
  expect(await unzipped(files["feedback.zip"])).toEqual({
    "Student Two_61_assignsubmission_file/feedback.html": page,
    "Student Three_62_assignsubmission_file/feedback.html": page,
  });
  expect(await unzipped(files["feedback-by-group.zip"])).toEqual({
    "Blue_58_assignsubmission_file/feedback.html": page,
  });
  expect(notices.join()).toMatch(/Not in feedback\.zip.*61.*feedback-by-group\.zip/);
  expect(importSteps.join()).toMatch(/marks first.*moodle-import\.csv.*feedback\.zip.*download the worksheet again/);
});

test("gives Canvas feedback that opens under the name of the student's own upload", async () => {
  const uploads = [["a_1_11_notes.pdf", "a_1_12_lab.zip"], ["b_2_21_Game.java"], ["c_3_31_Game.pdf"]];
  const students = uploads.map((uploadNames, i) => ({
    result: faulty({ id: `${i + 1}`, name: "abc"[i] }),
    uploadNames,
  }));
  const results = students.map(({ result }) => result);
  const { files, notices } = await reportsOn(results, "canvas", { students });
  const entries = await unzipped(files["canvas-feedback.zip"]);
  expect(Object.keys(entries)).toEqual(["a_1_12_lab.zip", "b_2_21_Game.java"]);
  expect(await unzipped(entries["a_1_12_lab.zip"])).toEqual({ "feedback.html": Buffer.from(studentPage(results[0])) });
  expect(String(entries["b_2_21_Game.java"])).toBe(textReport(results[1], { colour: false }));
  expect(notices).toEqual([expect.stringMatching(/: 3\.$/)]);
});

test("says to finish marking before anything is given back", async () => {
  const firstStep = async (result, format) => (await reportsOn([result], format)).importSteps[0];
  expect(await firstStep(withStyle(perfect()), "canvas")).toMatch(/^First settle 1 submission/);
  expect(await firstStep(perfect(), "canvas")).toMatch(/^Give canvas-feedback\.zip/);
  expect(await firstStep(withStyle(perfect()), "folder")).toBeUndefined();
});

test("gives any ids page names that are safe and differ in more than letter case", () => {
  const id = fc.oneof(
    fc.constantFrom("a", "A", "a b", "a/b", "../a", "CON", "nul.x", "", "骰".repeat(300)),
    fc.string(),
  );
  const property = fc.property(fc.array(id), (ids) => {
    const names = pageNames(ids);
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(ids.length);
    for (const name of names) {
      expect(name).not.toMatch(/[\\/:*?"<>|]|^\.|^(con|nul)\./i);
      expect(Buffer.byteLength(name)).toBeLessThan(200);
    }
  });
  fc.assert(property, { seed: 1 });
});
