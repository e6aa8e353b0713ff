import { expect, test } from "vitest";
import { parseTranscript } from "../../model/transcript.ts";
import { unmetDemand } from "./demands.ts";
import { differsInWording, matchText, shareRight } from "./matchers.ts";

const match = (expected, actual, rules = {}) => matchText(parseTranscript(expected), parseTranscript(actual), rules);
const [WORDS, NUMBERS, NO_PROMPTS] = [{ compare: "words" }, { compare: "numbers" }, { prompts: "ignore" }];

test.for([
  ["x = 0.30000000000000004", "x = 0.3", {}, "same"],
  ["x = 0.3", "x = 0.30", {}, "different"],
  ["1 2\n3", "1 2 \n3", { compare: "exact" }, "different"],
  ["1 2\n3", "1 2\n3\n\n", { compare: "exact" }, "different"],
  ["1 2\n3", "1 2\r\n3", { compare: "exact" }, "same"],
  ["x = 12345678901", "x = 12345678902", {}, "different"],
  ["x = 3.14", "x = 3.1416", { tolerance: 0.01 }, "same"],
  ["x = 3.14", "x = 3.1416", { tolerance: 0.01, rounded: true }, "different"],
  ["x = 3.14, y = 2", "x = 3.15, y = 2.0", { tolerance: 0.01, rounded: true }, "same"],
  ["x = 3.14", "x = 3.16", { tolerance: 0.01 }, "different"],
  ["Sum: 3", "SUM:3", { letterCase: "ignore", spacing: "ignore" }, "same"],
  ["The sum is\n3.", "The sum  is 3 .", WORDS, "same"],
  ["The sum is 3", "the sum is 3", WORDS, "format"],
  ["The sum is 3", "The total is 3", WORDS, "different"],
  ["1 2", "12", WORDS, "different"],
  ["Sum: 1250, mean: 2", "1,250 in all, so 2.00 each", NUMBERS, "same"],
  ["1 200 300", "1,200,300", NUMBERS, "same"],
  ["From 3-5", "3 to 5", NUMBERS, "same"],
  ["-3", "3", NUMBERS, "different"],
  ["Owed: -$5.00", "Owed: $5.00", { ...NUMBERS, tolerance: 0.01 }, "different"],
  ["Owed: -$5.00", "$-5 owed", NUMBERS, "same"],
  ["-5", "\u22125", NUMBERS, "same"],
  ["Tea - \u20ac5", "5", NUMBERS, "same"],
  ["3.3e-19 J", "0.0 J", NUMBERS, "different"],
  ["x = 1.2246467991473532E-16", "x = 0.0", {}, "same"],
  ["Sum 3", "Sum 3\nPress Enter to exit.", {}, "format"],
  ["Sum 3\nPress Enter <<>>", "Sum 3", {}, "format"],
  ["Sum 3", "Sum 4\nPress Enter to exit.", {}, "different"],
  ["3 4", "3 4 5", NUMBERS, "different"],
  ["A? <<1>>\nB? <<2>>\nSum 3", "Hello.\nFirst, please\n<<1>>\nAnd another\n<<2>>\nSum 3", NO_PROMPTS, "same"],
  ["Give me a\n<<1>>\nNow for b\n<<2>>\nSum 3", "<<1>>\n<<2>>\nSum 3", NO_PROMPTS, "same"],
  ["N? <<1>>\nodd\nN? <<0>>\nBye", "Next: <<1>>\nodd\nNext: <<0>>\nBye", NO_PROMPTS, "same"],
  ["N? <<1>>\nodd\nN? <<0>>\nBye", "Next: <<1>>\neven\nNext: <<0>>\nBye", NO_PROMPTS, "different"],
  ["A? <<1>>\nB? <<2>>\nSum 3", "Number 1? <<1>>\nNumber 2? <<2>>\n3.0", { ...NO_PROMPTS, ...NUMBERS }, "same"],
  ["Enter a number: Twice 8", "N? <<4>>\nTwice 8", NO_PROMPTS, "same"],
  ["Enter a number: Twice 8", "N? <<4>>\nTwice 9", NO_PROMPTS, "different"],
])("%j against %j under %j is %s", ([expected, actual, rules, verdict]) => {
  expect(match(expected, actual, rules).verdict).toBe(verdict);
});

test.for([
  ["a\nb\nc", "b\na\nc", "order"],
  ["a\nb\nc\nd", "d\na\nc\nb", undefined],
  ["a\nb\nc", "a\nc", "missingLine"],
  ["a\nc", "a\nb\nc", "extraLine"],
  ["a\nN? <<1>>", "a\n<<1>>", "missingPrompt"],
  ["N? <<1>>\n2", "<<1>>\nN? 2", "latePrompt"],
])("%j against %j has the shape %s", ([expected, actual, shape]) => {
  expect(match(expected, actual).shape).toBe(shape);
});

test("each kind of format fault is listed", () => {
  const { formatFaults } = match("Hi\n\nName? <<x>>\nSum: 1", "hi\nName?\n<<x>>\nSum:1");
  expect(formatFaults.map(({ kind }) => kind)).toEqual(["letterCase", "blankMissing", "breakAfterPrompt", "spacing"]);
});

test("a line that is missing does not cost those after it, and one too many costs too", () => {
  expect(shareRight("a\nb\nc\nd", "a\nc\nd", "lines", {})).toBe(0.75);
  expect(shareRight("1 2 3", "1 2 3 4", "values", {})).toBe(0.75);
});

test("wording is told from wrong arithmetic", () => {
  expect(["Total 8", "Sum: 9"].map((actual) => differsInWording("Sum: 8", actual, {}))).toEqual([true, false]);
});

test.for([
  ["Total: 120", { contains: ["Total: 12"] }, false],
  ["It is 12.0 (roughly)", { contains: ["12", "(roughly)"] }, true],
  ["It is -5 degrees", { contains: ["5 degrees"] }, false],
  ["It is 2-5 degrees", { contains: ["5 degrees"] }, true],
  ["Age? <<12>>", { contains: ["12"] }, false],
  ["one\nid-42\n", { matches: "^id-\\d+$" }, true],
])("%j meets %j: %s", ([output, view, isMet]) => {
  expect(unmetDemand(parseTranscript(output), view, {}) === undefined).toBe(isMet);
});

test.for(["words", "numbers"])("by %s, one more or one fewer of the same line is named as such", (compare) => {
  const [twice, thrice] = ["Lap 1\n".repeat(2), "Lap 1\n".repeat(3)];
  expect(matchText(twice, thrice, { compare })).toMatchObject({ expectedLine: undefined, actualLine: "Lap 1" });
  expect(matchText(thrice, twice, { compare })).toMatchObject({ expectedLine: "Lap 1", actualLine: undefined });
});
