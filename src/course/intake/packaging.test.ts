import { expect, test } from "vitest";
import { packagingFault } from "../../grading/attribute/packaging.ts";

const HAND_IN = { zip: "program12.zip", holds: ["program12/YahtzeeGame.java"] };
const RIGHT = HAND_IN.holds;
const faultOf = (uploads, handIn = HAND_IN) =>
  packagingFault({ id: "student-01", sources: [], notices: [], review: [], uploads }, handIn);

test.each([
  "program12.zip",
  "program12-2.zip",
  "program12 (1).zip",
  "program12 (1)-3.zip",
  "program12 2.zip",
  "program12 - Copy.zip",
  "program12.zip.zip",
  "program12-3f2b8c1e-7a44-4d0b-9c55-0e1d2a6b7c88.zip",
  undefined,
])("the right zip under the name %s costs nothing", (name) => {
  expect(faultOf([{ name, entries: RIGHT }])).toBeUndefined();
});

test("a wanted name may itself look like a copy's", () => {
  const handIn = { ...HAND_IN, zip: "lab-4.zip" };
  expect(faultOf([{ name: "lab-4-1.zip", entries: RIGHT }], handIn)).toBeUndefined();
  expect(faultOf([{ name: "lab-3.zip", entries: RIGHT }], handIn)).toContain("named lab-3.zip");
});

test.each(["program12/YahtzeeGame.ts", "program12/YahtzeeGame.mjs", "program12/Program12.java"])(
  "%s stands for the wanted source",
  (entry) => expect(faultOf([{ name: "program12.zip", entries: [entry] }])).toBeUndefined(),
);

test("unpacked work is not judged", () => {
  expect(faultOf(undefined)).toBeUndefined();
});

test.each([
  [[{ name: "YahtzeeGame.java" }], "YahtzeeGame.java is not a zip."],
  [[{ name: "program13.zip", entries: RIGHT }], "The zip is named program13.zip."],
  [[{ entries: ["YahtzeeGame.java"] }], "The zip holds YahtzeeGame.java instead of program12/YahtzeeGame.java."],
  [[{ entries: ["program12/Dice.java", ...RIGHT] }], "The zip also holds program12/Dice.java."],
  [[{ entries: [...RIGHT, "program12/YahtzeeGame.class"] }], "The zip also holds program12/YahtzeeGame.class."],
  [[{ name: "program12.zip", entries: RIGHT }, { name: "a.pdf" }], "2 files were handed in: program12.zip, a.pdf."],
])("a fault says what is wrong and what to hand in: %j", (uploads, fault) => {
  expect(faultOf(uploads)).toBe(`${fault} Hand in program12.zip, holding program12/YahtzeeGame.java and nothing else.`);
});

test("one source cannot stand for two", () => {
  const handIn = { zip: "p.zip", holds: ["p/A.java", "p/B.java"] };
  expect(faultOf([{ entries: ["p/B.java"] }], handIn)).toContain("The zip lacks p/A.java.");
});
