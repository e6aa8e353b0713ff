import { join } from "node:path";
import { TextWriter, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { folderOf } from "../../test/cli.ts";
import { faulty, perfect, ROLL_NUMBER, resultWith } from "../../test/sample-results.ts";
import { openGradebook } from "./gradebook/index.ts";
import { readClass } from "./intake/read-class.ts";
import { classReports } from "./reports.ts";

// The rules here are those of each LMS's own importer. docs/lms.md names the source files that they were read in.

const open = (rows) => openGradebook(join(folderOf({ "e.csv": Papa.unparse(rows) }), "e.csv"));
const filesOf = async (results, run, gradebook) =>
  Object.fromEntries((await classReports(results, { students: [], ...run }, gradebook)).files);

/** Moodle's grades and comments after a worksheet is uploaded. One version takes a grade of 0 for none. */
function uploadToMoodle(csv, stored, { skipsZero, overridesNewer }) {
  const { data, meta } = Papa.parse(csv, { header: true, delimiter: ",", skipEmptyLines: true });
  expect(meta.fields).toEqual(expect.arrayContaining(["Identifier", "Grade", "Last modified (grade)"]));
  const after = structuredClone(stored);
  for (const row of data) {
    const record = after[row.Identifier.slice("Participant ".length)];
    const isNewer = record.modified > (Date.parse(row["Last modified (grade)"]) || 0) + 60_000;
    if (isNewer && !overridesNewer) continue;
    const grade = row.Grade === "" ? -1 : Number(row.Grade);
    if (grade >= 0 && grade <= 100 && (grade !== 0 || !skipsZero)) record.grade = Number(grade.toFixed(5));
    record.comment = row["Feedback comments"] ?? record.comment;
  }
  return Object.values(after).map(({ grade, comment }) => [grade, comment]);
}

test.each([false, true])(
  "Moodle takes a 0, and keeps what was entered since the export (skips 0: %s)",
  async (skipsZero) => {
    const [exported, later] = ["Tuesday, 15 September 2026, 9:05 PM", Date.parse("2026-09-20")];
    const gradebook = await open([
      ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)", "Feedback comments"],
      ...["", "100.00", "10.00", "10.00"].map((grade, i) => [
        `Participant ${i + 1}`,
        "",
        grade,
        100,
        grade ? exported : "-",
        "",
      ]),
    ]);
    const results = [0, 60, 30, 30].map((score, i) => perfect({ id: `${i + 1}`, name: undefined, score }));
    const csv = (await filesOf(results, { format: "moodle" }, gradebook))["moodle-import.csv"];
    const stored = {
      1: { modified: 0 },
      2: { grade: 90, comment: "Seen since.", modified: later },
      3: { grade: 70, comment: "Seen too.", modified: later },
      4: { grade: 10, modified: Date.parse(exported) },
    };
    expect(uploadToMoodle(csv, stored, { skipsZero })).toEqual([
      [0, undefined],
      [90, "Seen since."],
      [70, "Seen too."],
      [50, undefined],
    ]);
    // Even against the advice, no comment goes, and no row whose mark this run left as it was.
    expect(uploadToMoodle(csv, stored, { skipsZero, overridesNewer: true }).slice(1, 3)).toEqual([
      [90, "Seen since."],
      [50, "Seen too."],
    ]);
  },
);

test("Canvas can read the import: its identity columns come by position, and a blank would clear a grade", async () => {
  const gradebook = await open([
    ["Student", "ID", "Lab (7)"],
    ["Points Possible", "", 100],
    ["One", 1, 95],
    ["Two", 2, 95],
  ]);
  const results = [perfect({ id: "1", score: 0 }), perfect({ id: "2", score: 0, status: "unreadable" })];
  const { data } = Papa.parse((await filesOf(results, { format: "canvas" }, gradebook))["canvas-import.csv"].trim());
  expect(data[0]).toEqual(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab (7)"]);
  expect(data.slice(1).map((row) => [row[0], row[1], row[5]])).toEqual([
    ["Points Possible", "", "100"],
    ["One", "1", "0"],
  ]);
});

/** What each user is shown after "Re-Upload Submissions". `groups` lists the users who share each attachment. */
async function reuploadToCanvas(students, groups) {
  const results = students.map(({ result, final = result }) => final);
  const zip = (await filesOf(results, { format: "canvas", students }))["canvas-feedback.zip"];
  const shown = {};
  for (const entry of await new ZipReader(new Uint8ArrayReader(zip)).getEntries()) {
    const parts = entry.filename.split("_");
    const [user, attachment] = parts.filter((part) => /^\d+$/.test(part));
    if (parts.at(-1).startsWith("link") || !groups[attachment]?.includes(user)) continue;
    for (const member of groups[attachment])
      shown[member] = [...(shown[member] ?? []), await entry.getData(new TextWriter())];
  }
  return shown;
}

test("Canvas attaches each student's feedback, and shows a group nothing about one member", async () => {
  const adjustments = [{ kind: "extend", points: 0, reason: "In hospital." }];
  const student = (id, name, upload, result = faulty({ id, name })) => {
    return { result, final: { ...result, adjustments }, uploadNames: [upload] };
  };
  const secret = resultWith({ roll: { ...ROLL_NUMBER, hidden: true } }, { id: "12", name: "Two" });
  const shown = await reuploadToCanvas(
    [
      student("11", "One", "one_11_901_linkedlist.js"),
      student("12", "Two", "two_12_902_my_links.js", secret),
      student("13", "Three", "cs_101_13_903_a.js"),
      student("15", "Five", "five_15_905_a.js"),
      student("16", "Six", "six_16_905_a.js"),
    ],
    { 901: ["11"], 902: ["12"], 903: ["13", "14"], 905: ["15", "16"] },
  );
  const told = Object.entries(shown).map(([id, texts]) => [
    id,
    texts.length,
    /hospital|One|Two|Three|Five|Six/.test(texts),
  ]);
  expect(told).toEqual(["11", "12", "13", "14", "15", "16"].map((id) => [id, 1, id < "13"]));
  expect([shown[14][0], shown[12][0]]).toEqual([
    expect.stringContaining("smallStraight"),
    expect.not.stringContaining("Roll #"),
  ]);
});

test.each([
  ["cs_101_4830_990201_A.java", { 101: "Else, Someone", 4830: "Member, A" }, "4830", ["identity"]],
  ["cs_101_4830_990201_A.java", { 4830: "Member, A" }, "4830", []],
  ["cs_101_4830_990201_A.java", undefined, "101", ["identity"]],
  ["onestudent_4801_990201_20261234_A.java", { 4801: "One, Student", 990201: "Two, Student" }, "4801", []],
  ["onestudent_4801_990201_01_A.java", undefined, "4801", []],
])("%s with the users %j is the work of %s, with the doubts %j", async (name, users, id, kinds) => {
  const { students } = await readClass(folderOf({ [name]: "" }), users && new Map(Object.entries(users)));
  expect([students[0].id, (await students[0].read()).doubts?.map(({ kind }) => kind) ?? []]).toEqual([id, kinds]);
});

test("the ids of the rest of a Canvas download settle a group's name that ends in a number", async () => {
  const { students } = await readClass(folderOf({ "cs_101_4830_990201_A.java": "", "one_4801_990100_A.java": "" }));
  expect(students.map(({ id }) => id)).toEqual(["4801", "4830"]);
});
