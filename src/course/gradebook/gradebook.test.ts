import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import {
  LMS_FORMATS,
  SAMPLE_MAXIMUMS,
  sampleGradebook,
  writeFiles,
  writeSampleDownload,
} from "../../../test/lms-samples.ts";
import { tempFolder } from "../../../test/machine.ts";
import { doubting, perfect, salvageable, undecided } from "../../../test/sample-results.ts";
import { UsageError } from "../../model/errors.ts";
import { decodeText } from "../../support/files.ts";
import { readClass } from "../intake/read-class.ts";
import { fillGradebook, openGradebook } from "./index.ts";
import { textAt } from "./sheet.ts";

const open = (content, column) => openGradebook(join(writeFiles(tempFolder(), { "e.csv": content }), "e.csv"), column);
const mark = (id, score, more) => perfect({ id, name: undefined, score, ...more });

/** The outcome, with the filled column as `cells`. */
async function fill(lines, results, format) {
  const gradebook = await open(lines.join("\n"));
  const outcome = fillGradebook(gradebook, results, format);
  const after = await open(outcome.content);
  return { ...outcome, cells: after.students.map(({ row }) => textAt(row, after.column.index)) };
}

const canvas = (...rows) => [
  "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)",
  "Points Possible,,,,,60.00",
  ...rows,
];
const moodle = (...rows) => ["Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed", ...rows];
const blackboard = (...rows) => ["Username,Lab [Total Pts: 60 Score] |5", ...rows];
const brightspace = (...rows) => ["OrgDefinedId,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:60>", ...rows];

describe.each(LMS_FORMATS)("the %s sample", (format) => {
  const rows = Papa.parse(decodeText(readFileSync(sampleGradebook(format))), { skipEmptyLines: true }).data;
  const asNumbers = (table, decimal) =>
    table.map((row) => row.map((cell) => (/^[\d.]+$/.test(cell) ? String(Number(cell)).replace(".", decimal) : cell)));
  const accented = (table) => table.map((row) => row.map((cell) => cell.replace("Five", "Fünf")));
  const csv = (table, delimiter) => `${Papa.unparse(table, { delimiter })}\r\n`;

  test.each([
    ["by a spreadsheet", (table) => Buffer.from(csv(asNumbers(table, "."), ","))],
    ["with semicolons and decimal commas", (table) => Buffer.from(`\uFEFF${csv(asNumbers(table, ","), ";")}`)],
    ["in a Windows code page", (table) => Buffer.from(csv(asNumbers(accented(table), "."), ","), "latin1")],
    ["as Unicode text", (table) => Buffer.from(`\uFEFF${csv(asNumbers(accented(table), "."), "\t")}`, "utf16le")],
    [
      "with a title and empty rows",
      (table) => Buffer.from(csv(asNumbers([["Marks"], [], ...table, ["", ""]], "."), ",")),
    ],
  ])("saved again %s is filled, and otherwise unchanged", async (_, save) => {
    const download = await readClass(await writeSampleDownload(tempFolder(), format, ["a", "b", "c"]));
    await download.close();
    const scores = [60, 44.25, 0];
    const results = download.students.map(({ id, name }, index) => mark(id, scores[index], { name }));
    const outcome = fillGradebook(await open(save(rows), "program 12"), results, download.format);

    const expected = structuredClone(rows);
    const column = rows[0].findIndex((heading) => /^(Program 12|Grade$)/.test(heading));
    for (const [index, score] of scores.entries()) {
      expected.at(index - 5)[column] = String(Math.round((score * SAMPLE_MAXIMUMS[format] * 100) / 60) / 100);
    }
    expect(Buffer.from(outcome.content).toString("latin1")).toBe(save(expected).toString("latin1"));
    expect(outcome).toMatchObject({ filled: 3, unmatched: [], ambiguous: [], kept: [] });
    expect(outcome.notices).toEqual([expect.stringMatching(/no submission.*Four/)]);
  });
});

describe("opening", () => {
  const twice = "Student,ID,Section,Lab (1),Lab (2),Quiz (3),Final Score\nOne,1,A,,,,";

  test.each([
    ["an unknown column", twice, "Lob", /no grade column "Lob".*\n {2}Lab\n {2}Lab\n {2}Quiz$/],
    ["no column name", twice, undefined, /3 grade columns/],
    ["a title used twice", twice, "lab", /Lab \(1\)\n {2}Lab \(2\)$/],
    ["another kind of file", "Name,Mark\nOne,1", "Mark", /no header/],
    ["an empty file", "", "Lab", /it is empty/],
    ["no students", canvas().join("\n"), "Lab", /no students/],
    ["shifted cells", canvas("One, Student,1,,,A,5").join("\n"), "Lab", /row 3 has 7 cells/],
    ["an open quote", canvas('"One,1,,,A,', "Two,2,,,A,").join("\n"), "Lab", /row 3 has a quote/],
    ["a doubtful maximum", moodle("Participant 1,One,,,1.000,Yes").join("\n"), "Lab", /"1.000"/],
    ["a maximum in words", moodle("Participant 1,One,,,sixty,Yes").join("\n"), "Lab", /not a number/],
    ["a column of letters", "Username,Lab [Total Pts: 60 Letter] |5\none,", "Lab", /shown as Letter/],
  ])("%s is a usage error", async (_, content, column, message) => {
    const error = await open(content, column).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(message);
  });

  test("a whole heading chooses between columns of one title", async () => {
    expect((await open(twice, "Lab (2)")).column.index).toBe(4);
  });
});

describe("filling", () => {
  test("no work, a fault of the grader, an excuse and a lock keep the cell", async () => {
    const rows = ["1,One,,7,60,Yes", "2,Two,,8,60,Yes", "3,Three,,ex,60,Yes", "4,Four,,9,60,No", "5,Five,,9,60,Yes"];
    const results = [
      mark("1", 0, { status: "missing" }),
      mark("2", null, { status: "grader-error" }),
      mark("3", 50),
      mark("4", 50),
      mark("5", 0, { status: "compile-error" }),
    ];
    const { cells, kept, notices } = await fill(moodle(...rows), results, "moodle");
    expect(cells).toEqual(["7", "8", "ex", "9", "0"]);
    expect(kept.map((line) => line.split(" ")[0])).toEqual(["One", "Two", "Three", "Four"]);
    expect(notices).toEqual(["A different mark was replaced: Five (row 6)."]);
  });

  test.each([
    ["an unreadable hand-in", mark("1", 0, { status: "unreadable" })],
    ["undecided points", undecided({ id: "1" })],
    ["an undecided salvage", salvageable({ id: "1" })],
    ["work that may be another's", mark("1", 5, doubting({ kind: "identity", message: "Whose?" }))],
  ])("%s keeps the cell", async (_, result) => {
    const { cells, canvasImport } = await fill(canvas("One,1,,,A,95"), [result], "canvas");
    expect([cells, canvasImport.includes("One")]).toEqual([["95"], false]);
  });

  test("numbers that a tool has rewritten keep their meaning", async () => {
    const { cells } = await fill(
      moodle("1.0,One,,,1.20E+02,", '2,Two,,,"1,200.00",'),
      [mark("1", 30), mark("2", 30)],
      "moodle",
    );
    expect(cells).toEqual(["60", "600"]);
  });

  test("without a maximum the mark goes in as it is, with a notice", async () => {
    const { cells, notices } = await fill(["Student,ID,Section,Lab", "One,1,A,"], [mark("1", 45)], "canvas");
    expect(cells).toEqual(["45"]);
    expect(notices).toEqual([expect.stringContaining("Not scaled")]);
  });
});

describe("matching never guesses", () => {
  const named = (id, name, score = 1) => mark(id, score, { name });

  test.each([
    [
      "a Canvas id is looked for only among Canvas ids",
      "canvas",
      canvas("A,1,2,,,", "B,2,3,,,"),
      [mark("2", 1), mark("3", 2)],
      ["", "1"],
      1,
      0,
    ],
    ["another LMS's ids mean nothing", "moodle", canvas("A,1,,,,"), [mark("1", 1)], [""], 1, 0],
    [
      "stripped zeros are forgiven",
      "blackboard",
      blackboard("7,", "ab,"),
      [mark("007", 1), mark("AB", 2)],
      ["1", "2"],
      0,
      0,
    ],
    ["kept zeros tell rows apart", "blackboard", blackboard("7,", "007,"), [mark("007", 1)], ["", "1"], 0, 0],
    ["stripped zeros can make twins", "blackboard", blackboard("7,", "7,"), [mark("007", 1)], ["", ""], 0, 1],
    ["two ids cannot share a row", "blackboard", blackboard("7,"), [mark("007", 1), mark("7", 2)], [""], 0, 2],
    [
      "Brightspace's number is no student number",
      "brightspace",
      brightspace("#1,One,S,", "#2,Two,S,"),
      [named("1", "S Two")],
      ["", "1"],
      0,
      0,
    ],
    [
      "twins of one name stay empty",
      "brightspace",
      brightspace("#1,One,S,", "#2,One,S,"),
      [named("9", "S One")],
      ["", ""],
      0,
      1,
    ],
    [
      "a number before the name tells twins apart",
      "brightspace",
      brightspace("#1,One,S,", "#2,One,S,"),
      [named("9", "2 S One")],
      ["", "1"],
      0,
      0,
    ],
    ["part of a name is not enough", "brightspace", brightspace("#1,One,S T,"), [named("9", "S One")], [""], 1, 0],
    [
      "a group's number is no participant's",
      "moodle",
      moodle("Participant 5,One,,,60,"),
      [named("5", "Team 3")],
      [""],
      0,
      1,
    ],
    [
      "a group's members share its mark",
      "moodle",
      moodle("5,One,A,,60,", "6,Two,B,,60,", "7,Three,B,,60,"),
      [named("5", "B")],
      ["", "1", "1"],
      0,
      0,
    ],
    [
      "an anonymous participant needs no name",
      "moodle",
      moodle("Participant 5,One,,,60,"),
      [named("5", "Participant")],
      ["1"],
      0,
      0,
    ],
    [
      "a folder may be named by login, number or name",
      "folder",
      canvas("A,1,,s-1,,", "B,2,90,,,", '"Three, S",3,,,,'),
      [mark("S-1", 1), mark("90", 2), mark("s_three", 3)],
      ["1", "2", "3"],
      0,
      0,
    ],
    ["a number in two columns fits neither", "folder", canvas("A,1,2,,,", "B,2,3,,,"), [mark("2", 1)], ["", ""], 0, 1],
    [
      "a number of another kind than the class's is doubted",
      "folder",
      canvas("A,1,91,,,", "B,2,92,,,", "C,93,80,,,"),
      [mark("91", 1), mark("92", 2), mark("93", 3)],
      ["1", "2", ""],
      0,
      1,
    ],
    ["a number under another name is doubted", "gradescope", canvas("One,1,,,,"), [named("1", "Two")], [""], 0, 1],
    [
      "names serve when the files share no id",
      "gradescope",
      moodle("Participant 5,S One,,,60,"),
      [named("900", "S One")],
      ["1"],
      0,
      0,
    ],
    [
      "a name does not overrule an id",
      "gradescope",
      canvas("One,1,91,,,", "Two,2,92,,,"),
      [named("91", "One"), named("99", "Two")],
      ["1", ""],
      1,
      0,
    ],
  ])("%s", async (_, format, lines, results, cells, unmatched, ambiguous) => {
    const outcome = await fill(lines, results, format);
    expect([outcome.cells, outcome.unmatched.length, outcome.ambiguous.length]).toEqual([cells, unmatched, ambiguous]);
  });
});

describe("Canvas's import", () => {
  test("holds the identifying columns in Canvas's order, this column, and the rows that got a mark", async () => {
    const lines = [
      "ID;Student;Old (6);Lab (7);Current Score",
      ";Points Possible;10;30;(read only)",
      "1;=One, Student;9;;90",
      "2;Two, Student;8;12;80",
    ];
    const gradebook = await open(lines.join("\n"), "Lab");
    expect(fillGradebook(gradebook, [mark("1", 59)], "canvas").canvasImport.split("\n")).toEqual([
      "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)",
      "Points Possible,,,,,30",
      `"'=One, Student",1,,,,29.5`,
      "",
    ]);
  });

  test.each([
    ["last", ["Student,ID,Lab (7)", "One,1,", "Points Possible,,30"]],
    ["above the header", ["  Points Possible,,30", "Student,ID,Lab (7)", "One,1,"]],
    ["after the grade column", ["Lab (7),ID,Student", "30,,Points Possible", ",1,One"]],
  ])("is scaled by a Points Possible that stands %s", async (_, lines) => {
    expect((await fill(lines, [mark("1", 60)], "canvas")).cells).toEqual(["30"]);
  });
});

test.each([
  ["bytes", ",".repeat(11 * 2 ** 20), /larger than 10 MB/],
  ["columns", "a,".repeat(10_001), /more than 10000 columns/],
  ["rows", canvas("One,1\n".repeat(50_000)).join("\n"), /more than 50000 rows/],
])("a gradebook of too many %s is refused", async (_, start, says) => {
  await expect(open([start, ...canvas()].join("\n"))).rejects.toThrow(says);
});

test("work with points that a person has yet to mark is not entered", async () => {
  const checks = [{ id: "style", status: "unmarked", manual: true, score: 0, maxScore: 5 }];
  const { cells, kept } = await fill(canvas("One,1,,,A,"), [mark("1", 55, { checks })], "canvas");
  expect([cells, kept]).toEqual([[""], [expect.stringContaining("has points to mark")]]);
});

test("a Moodle row that has lost its maximum is scaled as the others are", async () => {
  const lines = moodle("Participant 1,One,,,,Yes", "Participant 2,Two,,,100,Yes");
  expect((await fill(lines, [mark("1", 30)], "moodle")).cells).toEqual(["50", ""]);
});
