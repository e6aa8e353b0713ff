import { appendFileSync, copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TextWriter, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/machine.ts";
import { faulty, perfect, sampleClass } from "../../../test/sample-results.ts";
import { gradesCsv } from "../../report/grades-csv.ts";
import { classPage, studentPage } from "../../report/html/index.ts";
import { pageNames } from "../../report/page-names.ts";
import { readEarlierResults, writeClassFolder } from "./class-folder.ts";

const plain = { moodle: false };

test("writes each report, and reads the Results back", async () => {
  const [out, results] = [join(tempFolder(), "graded"), sampleClass()];
  expect(await readEarlierResults(out)).toBeUndefined();
  const { reportPath } = await writeClassFolder(out, results, plain);
  expect(await readEarlierResults(out)).toEqual(results);
  expect(readFileSync(reportPath, "utf8")).toBe(classPage(results));
  expect(readFileSync(join(out, "grades.csv"), "utf8")).toBe(gradesCsv(results));
  const page = readFileSync(join(out, "feedback", "student-02.html"), "utf8");
  expect(page).toBe(studentPage(results[1]));
  expect(new Set(page.match(/student-\d+/g))).toEqual(new Set(["student-02"]));
});

test.each(["{", "null", "[]", '{"formatVersion":2,"submissions":[]}', '{"formatVersion":1,"submissions":[null]}'])(
  "takes a results.json of %s for no earlier run",
  async (text) => {
    const out = tempFolder();
    writeFileSync(join(out, "results.json"), text);
    expect(await readEarlierResults(out)).toBeUndefined();
  },
);

test("removes its own feedback for students now gone, but no copy, edited page or other file", async () => {
  const out = tempFolder();
  const page = (name) => join(out, "feedback", name);
  await writeClassFolder(out, sampleClass(3), { moodle: true });
  copyFileSync(page("student-02.html"), page("copy.html"));
  appendFileSync(page("student-03.html"), "<p>See me.</p>");
  writeFileSync(page("notes.txt"), "mine");
  await writeClassFolder(out, sampleClass(1), plain);
  expect(readdirSync(page("")).sort()).toEqual(["copy.html", "notes.txt", "student-01.html", "student-03.html"]);
  expect(existsSync(join(out, "feedback.zip"))).toBe(false);
});

test("zips the pages as Moodle imports them, and says who is left out", async () => {
  const out = tempFolder();
  const results = [faulty({ id: "701", name: "../Stüdent_One" }), perfect({ id: "702", name: undefined }), perfect()];
  const { notInMoodleZip } = await writeClassFolder(out, results, { moodle: true });
  const bytes = new Uint8Array(readFileSync(join(out, "feedback.zip")));
  const entries = await new ZipReader(new Uint8ArrayReader(bytes), { checkSignature: true }).getEntries();
  expect(entries.map((entry) => entry.filename)).toEqual([
    "Stüdent One_701_assignsubmission_file/feedback.html",
    "Participant_702_assignsubmission_file/feedback.html",
  ]);
  expect(await entries[0].getData(new TextWriter())).toBe(studentPage(results[0]));
  expect(notInMoodleZip).toEqual(["student-01"]);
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
