import { expect, test } from "vitest";
import * as sample from "../../../test/sample-results.ts";
import { forStudent } from "../../report/audience.ts";
import { specQuestions } from "../../report/summary.ts";
import { applyAdjustments } from "../adjust/index.ts";
import { questionsOf } from "../carried-over.ts";
import { findQuestions } from "./find.ts";

const { answering } = sample;
const classOf = (...results) => results.map((result, i) => ({ ...result, id: `${i}` }));
const times = (count, result) => Array.from({ length: count }, () => result);
const rulingOn = (questions, rule) => ({
  comments: new Map(),
  students: new Map(),
  rulings: new Map(rule ? questions.map(({ id }) => [id, { rule }]) : []),
});
const ruled = (results, rule, questions = findQuestions(results)) =>
  applyAdjustments(results, rulingOn(questions, rule), [], questions);
const scores = (...args) => ruled(...args).map(({ score }) => score);

const AGREES = answering({ 1: 5 });
const CLASS = classOf(
  ...times(3, AGREES),
  answering({ 1: 5, 2: 9 }),
  answering({ 1: 7 }),
  answering({ 2: 9 }),
  sample.perfect(),
);

test("most of a class with one wrong answer is one question, told first and to staff alone", () => {
  const results = ruled(CLASS);
  expect(results.map(({ doubts }) => doubts.map(({ kind }) => kind).join())).toEqual([...times(5, "spec"), "", ""]);
  expect(specQuestions(results, { colour: false })).toContain(
    "sum(1): the spec expects 0, and 4 of 7 students give 5.",
  );
  expect(JSON.stringify(forStudent(results[0]))).not.toContain("the spec expects");
});

test.each([
  ["keep", [57, 57, 57, 57, 57, 57, 60]],
  ["accept", [60, 60, 60, 57, 57, 57, 60]],
  ["drop", [60, 60, 60, 57, 60, 57, 60]],
])("the ruling %s settles it, and gives %j", (rule, expected) => {
  expect([scores(CLASS, rule), ruled(CLASS, rule).flatMap(({ review }) => review)]).toEqual([expected, []]);
});

test("a student who still fails is told of a case that still counts", () => {
  const { message } = ruled(CLASS, "accept")[3].checks.find(({ id }) => id === "sum");
  expect(message).toBe("sum(2) gave 9, expected 0.");
});

test("most of a class failing one of the instructor's tests alike is a question", () => {
  const failing = sample.resultWith({ sum: { message: "Expected 3, but was 4.", mistake: "Expected 3, but was 4" } });
  const results = classOf(
    ...times(3, failing),
    sample.perfect(),
    sample.resultWith({ sum: { mistake: "It crashed" } }),
  );
  expect(scores(results, "drop")).toEqual([60, 60, 60, 60, 57]);
});

test("of more wrong answers than a Result lists, all must be the class's", () => {
  const many = (last) => answering({ ...Array.from({ length: 11 }, () => 1), 11: last });
  const results = classOf(...times(3, many(1)), many(2));
  expect([scores(results, "accept"), scores(results, "drop")]).toEqual([[60, 60, 60, 57], times(4, 60)]);
});

test.each([
  ["half of a class", classOf(...times(3, AGREES), ...times(3, sample.perfect()))],
  ["two students", classOf(AGREES, AGREES)],
  ["different answers", classOf(...[1, 2, 3, 4].map((answer) => answering({ 1: answer })))],
])("%s raise no question", (_, results) => {
  expect(findQuestions(results)).toEqual([]);
});

test("a ruling outlasts its majority, covers a late hand-in, and ends when the spec is mended", () => {
  const questions = findQuestions(CLASS);
  const later = classOf(AGREES, ...times(9, sample.perfect()), answering({ 1: 5 }, 4));
  const carried = questionsOf({ questions }, later, rulingOn(questions, "accept"));
  const after = scores(later, "accept", carried);
  expect([carried, after[0], after.at(-1)]).toEqual([questions, 60, 57]);
});

test("a declaration or a deduction that nearly all are charged for is a question, and so is a class that does not run", () => {
  const lacking = { declaration: true, message: "Helper.java is missing." };
  const charged = sample.resultWith({ roll: lacking, sum: lacking }, { deductions: [sample.PACKAGING] });
  const results = classOf(...times(4, charged), AGREES);
  expect(findQuestions(results).map(({ title }) => title)).toEqual(["roll, sum", "packaging (deduction)"]);
  expect(scores(results, "drop")).toEqual([60, 60, 60, 60, 57]);
  expect(ruled(classOf(...times(3, sample.notCompiling())))[0].review).toEqual([
    expect.stringContaining("3 of 3 hand-ins did not run"),
  ]);
});
