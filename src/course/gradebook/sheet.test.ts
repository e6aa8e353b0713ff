import fc from "fast-check";
import { expect, test } from "vitest";
import { readSheet, writeSheet } from "./sheet.ts";

const cell = fc.record({
  text: fc.string({ unit: fc.constantFrom(...'a é1,;\t"\r\n'), maxLength: 5 }),
  quoted: fc.boolean(),
});
const row = fc.record({
  cells: fc.array(cell, { minLength: 2, maxLength: 4 }),
  end: fc.constantFrom("\n", "\r\n", "\r"),
});
const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(text, "latin1"),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
];

test("an edit changes its cell and no other byte", () => {
  const files = [
    fc.array(row, { minLength: 1, maxLength: 4 }),
    fc.constantFrom(",", ";", "\t"),
    fc.constantFrom(...ENCODINGS),
  ];
  const property = fc.property(...files, fc.nat(), fc.nat(), (given, separator, encode, down, across) => {
    const rows = structuredClone(given);
    const isQuoted = ({ text, quoted }) => quoted || /["\r\n]/.test(text) || text.includes(separator);
    const written = (one) => (isQuoted(one) ? `"${one.text.replaceAll('"', '""')}"` : one.text);
    const save = () => encode(rows.map(({ cells, end }) => cells.map(written).join(separator) + end).join(""));
    const sheet = readSheet(save(), separator);
    fc.pre(sheet.rows.length > 0);
    const row = sheet.rows[down % sheet.rows.length];
    const { cells } = rows[row.number - 1];
    const column = across % cells.length;
    cells[column] = { text: "17,5", quoted: isQuoted(cells[column]) };
    const edited = writeSheet(sheet, [{ row, column, text: "17,5" }]);
    expect(Buffer.from(edited)).toEqual(save());
  });
  fc.assert(property, { seed: 12, numRuns: 2000 });
});

test("a row that lost its empty last cells is filled out to the column", () => {
  const sheet = readSheet(Buffer.from("a,b,c\r\n1\r\n"), ",");
  expect(Buffer.from(writeSheet(sheet, [{ row: sheet.rows[1], column: 2, text: "5" }])).toString()).toBe(
    "a,b,c\r\n1,,5\r\n",
  );
});
