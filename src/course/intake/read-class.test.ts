import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { LMS_FORMATS, SAMPLE_STUDENTS, sampleDownloadFiles, writeFiles, zipOf } from "../../../test/lms-samples.ts";
import { tempFolder } from "../../../test/machine.ts";
import { packagingFault } from "../../grading/attribute/packaging.ts";
import { GraderError, UsageError } from "../../model/errors.ts";
import { readClass } from "./read-class.ts";

const HAND_IN = { zip: "program12.zip", holds: ["program12/YahtzeeGame.java"] };
const rightZip = await zipOf({ "program12/YahtzeeGame.java": "zipped" });

const onDisk = (files) => writeFiles(tempFolder(), files);
const zipped = async (files) => join(onDisk({ "class.zip": await zipOf(files) }), "class.zip");
const inside = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

async function readAll(path) {
  const download = await readClass(path);
  onTestFinished(download.close);
  const work = await Promise.all(download.students.map((student) => student.read()));
  return { ...download, work, ids: download.students.map(({ id }) => id) };
}

const filesOf = ({ sources }) => Object.fromEntries(sources.map(({ path, text }) => [path, text]));

describe.each(LMS_FORMATS)("a %s download", (format) => {
  test.each([
    ["zipped", zipped],
    ["unpacked", onDisk],
    ["zipped again on a Mac", (files) => zipped({ ...inside("downloads", files), "__MACOSX/._downloads": "" })],
  ])("%s gives each student their own work, rightly packaged", async (_, save) => {
    const sources = ["first", "second", "third"];
    const found = await readAll(await save(await sampleDownloadFiles(format, sources)));
    expect(found.format).toBe(format);
    expect(
      found.work.map((work) => [work.id, work.name, filesOf(work), packagingFault(work, HAND_IN), work.review]),
    ).toEqual(
      sources.map((source, index) => {
        const { ids, name, sortableName } = SAMPLE_STUDENTS[index];
        const files = { "program12/YahtzeeGame.java": source };
        return [ids[format], format === "canvas" ? sortableName : name, files, undefined, []];
      }),
    );
  });
});

describe("a plain class", () => {
  const files = {
    "student-10.java": "loose",
    "student-2.zip": rightZip,
    "student-3.v2/src/Game.java": "folder",
    "student-4/other.zip": rightZip,
    "student-5.pdf": "",
    "twin.zip": rightZip,
    "twin/Game.java": "twin",
    "roster.csv": "",
    ".DS_Store": "",
  };

  test.each([
    ["a folder", onDisk],
    ["a zip", zipped],
    ["a zipped folder", (all) => zipped(inside("class", all))],
  ])("as %s has a student for each entry, and names the rest", async (_, save) => {
    const { format, ids, work, notices } = await readAll(await save(files));
    expect(format).toBe("folder");
    expect(ids).toEqual(["student-2", "student-3.v2", "student-4", "student-5", "student-10", "twin", "twin.zip"]);
    expect(work.filter((one) => packagingFault(one, HAND_IN)).map(({ id }) => id)).toEqual(["student-4"]);
    expect(work.filter(({ problem }) => problem).map(({ id }) => id)).toEqual(["student-5"]);
    expect(notices).toEqual([expect.stringContaining("roster.csv"), expect.stringContaining(".DS_Store")]);
  });

  test("of one student is not mistaken for an enclosing folder", async () => {
    expect((await readAll(onDisk({ "student-01/Game.java": "" }))).ids).toEqual(["student-01"]);
  });

  test("is not mistaken for Canvas when its names hold a date", async () => {
    const { ids } = await readAll(onDisk({ "one_2026_12_work.java": "", "two_2026_12_work.java": "" }));
    expect(ids).toEqual(["one_2026_12_work", "two_2026_12_work"]);
  });

  test("that is empty, cut, locked or a single source is a usage error", async () => {
    const folder = onDisk({
      "cut.zip": rightZip.slice(0, 50),
      "locked.zip": await zipOf(files, { password: "x" }),
      "A.java": "",
    });
    for (const name of ["cut.zip", "locked.zip", "A.java", "absent"]) {
      await expect(readClass(join(folder, name))).rejects.toThrow(UsageError);
    }
    await expect(readClass(tempFolder())).rejects.toThrow(/no submissions/);
  });

  test("damage to the download is never blamed on a student", async () => {
    const zip = Buffer.from(await zipOf({ "a.java": "first", "b.java": "second" }, { level: 0 }));
    zip.write("F", zip.indexOf("first"));
    const download = await readClass(join(onDisk({ "class.zip": zip }), "class.zip"));
    onTestFinished(download.close);
    await expect(download.students[0].read()).rejects.toThrow(GraderError);
    expect(filesOf(await download.students[1].read())).toEqual({ "b.java": "second" });
  });
});

test("Canvas: renaming is undone, and late, group, anonymous and typed work is understood", async () => {
  const { work, notices } = await readAll(
    await zipped({
      "onestudent_LATE_4801_990101_YahtzeeGame-2.java": "late",
      "12_4802_990102_12_Game.java": "group",
      "team_3_4803_990103_game-1.js": 'import "./part-2.js";',
      "team_3_4803_990104_part-2-1.js": "part",
      "fourstudent_4804_text.html": "<p>typed</p>",
      "fivestudent_4805_990105_Game.java": "a",
      "fivestudent_4805_990106_Game-1.java": "b",
      "sixstudent_4806_990107_program12.zip": "cut",
      "LATE_anon_k7QpZ_990108_Game.java": "anonymous",
      "notes.docx": "",
    }),
  );
  expect(work.map((one) => [one.id, one.late, one.problem?.status ?? filesOf(one)])).toEqual([
    ["4801", true, { "YahtzeeGame.java": "late" }],
    ["4802", false, { "12_Game.java": "group" }],
    ["4803", false, { "game.js": 'import "./part-2.js";', "part-2.js": "part" }],
    ["4804", false, "missing"],
    ["4805", false, { "Game.java": "a", "Game-1.java": "b" }],
    ["4806", false, "unreadable"],
    ["anon_k7QpZ", true, { "Game.java": "anonymous" }],
  ]);
  expect(packagingFault(work[0], HAND_IN)).toContain("is not a zip");
  expect(work[3].review).toHaveLength(1);
  expect(notices).toEqual([expect.stringContaining("notes.docx")]);
});

test("Moodle: old, new, flat and default-group names are read, and online text costs nothing", async () => {
  const { work } = await readAll(
    await zipped({
      "Student One_1_assignsubmission_file_/src/Game.java": "old",
      "Student Two_2_assignsubmission_file_my_Game.java": "flat",
      "Student Thre\u0301e_3_assignsubmission_file/program12.zip": rightZip,
      "Student Thre\u0301e_3_assignsubmission_onlinetext/onlinetext.html": "",
      "Default group_assignsubmission_file/Game.java": "default",
    }),
  );
  expect(work.map((one) => [one.id, one.name, filesOf(one)])).toEqual([
    ["1", "Student One", { "src/Game.java": "old" }],
    ["2", "Student Two", { "my_Game.java": "flat" }],
    ["3", "Student Thrée", { "program12/YahtzeeGame.java": "zipped" }],
    ["Default group", "Default group", { "Game.java": "default" }],
  ]);
  expect(packagingFault(work[2], HAND_IN)).toBeUndefined();
});

describe("Blackboard", () => {
  test("the latest attempt counts, and a receipt tells the username from the title", async () => {
    const { work } = await readAll(
      onDisk({
        "Lab_4_s_one_attempt_2026-09-14-23-00-00.txt": "Name: Student (Uno) One (s_one)\r\n",
        "Lab_4_s_one_attempt_2026-09-14-23-00-00_Old.java": "old",
        "Lab_4_s_one_attempt_2026-09-15-09-05-07_Game.java": "new",
        "Lab_4_s_two_attempt_2026-09-14-10-00-00_Game.java": "earlier",
        "Lab_4_s_two_attempt_2026-09-15-10-00-00_notes.txt": "Name: Student One (s_one)",
      }),
    );
    expect(work[0]).toMatchObject({ id: "s_one", name: "Student (Uno) One", submittedAt: "2026-09-15T09:05:07" });
    expect(filesOf(work[0])).toEqual({ "Game.java": "new" });
    expect(work[0].notices.join()).toContain("2026-09-14T23:00:00");
    expect(work[1]).toMatchObject({
      id: "s_two",
      problem: { status: "missing" },
      review: [expect.stringContaining("earlier")],
    });
  });

  test("without receipts, the title is what all names share", async () => {
    const names = ["Lab_4_a_b", "Lab_4_c"].map((start) => [`${start}_attempt_2026-09-15-09-05-07_Game.java`, ""]);
    expect((await readAll(onDisk(Object.fromEntries(names)))).ids).toEqual(["a_b", "c"]);
  });
});

test("Brightspace: attempts are ordered by time, and dates that cannot be read ask for review", async () => {
  const { work } = await readAll(
    await zipped({
      "1-88 - Student One - Sep 30, 2026 1159 PM/Game.java": "september",
      "1-88 - Student One - Oct 1, 2026 1205 AM/Game.java": "midnight",
      "1-88 - Student One - Oct 1, 2026 905 AM/Game.java": "morning",
      "2-88 - student-02 - Student Two - September 15, 2026 12:30 PM - a - b.java": "noon",
      "3-88 - Student Three - 2 août 2026 21 h 05 - Game.java": "",
      "3-88 - Student Three - 3 août 2026 21 h 05 - Game.java": "",
    }),
  );
  expect(work.map((one) => [one.name, one.submittedAt, filesOf(one), one.review.length])).toEqual([
    ["Student One", "2026-10-01T09:05:00", { "Game.java": "morning" }, 0],
    ["student-02 Student Two", "2026-09-15T12:30:00", { "a - b.java": "noon" }, 0],
    ["Student Three", undefined, { "Game.java": "" }, 1],
  ]);
});

test("Gradescope: each member of a group gets the work, and one bad record costs nobody else", async () => {
  const metadata = `---
submission_1:
  :submitters:
  - :name: Student One
    :sid: 007
  - :name: Student Two
    :sid:
    :email: student-02@example.edu
  :created_at: 2026-09-15 21:05:07.123456000 -07:00
  :results:
    output: !binary 'cut
'
...
submission_2:
  :submitters: [
submission_3:
  :submitters:
  - :name: Student Three
    :sid: '8'
`;
  const files = {
    "submission_metadata.yml": metadata,
    "submission_1/A.java": "group",
    "submission_2/A.java": "unknown",
  };
  const { work } = await readAll(onDisk(files));
  expect(work.map((one) => [one.id, one.submittedAt, one.problem?.status ?? filesOf(one), one.review.length])).toEqual([
    ["007", "2026-09-15T21:05:07-07:00", { "A.java": "group" }, 0],
    ["8", undefined, "missing", 0],
    ["student-02@example.edu", "2026-09-15T21:05:07-07:00", { "A.java": "group" }, 0],
    ["submission_2", undefined, { "A.java": "unknown" }, 1],
  ]);
});
