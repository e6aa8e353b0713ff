import Papa from "papaparse";
import { expect, test } from "vitest";
import { faulty, graderError, notCompiling, perfect } from "../../test/sample-results.ts";
import { gradesCsv } from "./grades-csv.ts";

const rowsOf = (...results) => Papa.parse(gradesCsv(results), { header: true, skipEmptyLines: true }).data;

test("has a column for each item that carries points", () => {
  const [row] = rowsOf(faulty({ review: ["Look."] }));
  expect(row).toMatchObject({ id: "student-01", score: "51", flow: "2", sort: "4", deductions: "1", review: "Look." });
  expect(Object.keys(row)).not.toContain("publicHelpers");
});

test("leaves the marks of a grader error empty, unlike a program that does not compile", () => {
  const [failed, broken] = rowsOf(graderError(), notCompiling());
  expect(failed).toMatchObject({ status: "grader-error", score: "", roll: "", deductions: "" });
  expect(broken).toMatchObject({ score: "0", roll: "0" });
});

test.each(["=1+1", "+1", "-1", "@SUM(A1)", " =1"])("keeps the name %j as text", (name) => {
  expect(rowsOf(perfect({ id: name, name }))[0]).toMatchObject({ id: `'${name}`, name: `'${name}` });
});

test("keeps commas and quotes in a name, and a negative adjustment as a number", () => {
  const [row] = rowsOf(perfect({ name: 'Öne, "Student"', adjustments: [{ points: -2, reason: "Late." }] }));
  expect(row).toMatchObject({ name: 'Öne, "Student"', adjustments: "-2" });
});

test("keeps an item apart from a standard column of the same name", () => {
  expect(rowsOf(perfect())[0]).toMatchObject({ maxScore: "60", "maxScore (item)": "3" });
});
