import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTranscript } from "../../model/transcript.ts";
import { compareText } from "./text.ts";

const compare = (expected, actual, pairs = []) =>
  compareText(parseTranscript(expected), parseTranscript(actual), { eitherOrder: pairs });

test.for([
  ["Total: 12", "\u001b[31mTotal: 12\u001b[0m \r\n\n", "same"],
  ["Total: 12", "total:12", "format"],
  ["a\nb", "a\n\nb", "format"],
  ["Again? <<y>>", "Again?\n<<y>>", "format"],
  ["1 2", "12", "different"],
  ["Total: 12", "Total 12", "different"],
  ["a\nb", "a b", "format"],
  ["Sum: 8.\nMore? <<y>>\nSum: 9.\nMore? <<n>>", "Sum: 8.More? <<y>>\nSum: 9.More? <<n>>", "format"],
  ["Sum: 8", "Sum:\n8", "format"],
  ["*\n**", "***", "different"],
  ["1\n1 2", "1 1 2", "different"],
  ["a\nb\nc\nd", "a b c d", "different"],
  ["Caf\u00e9", "Cafe\u0301", "same"],
  ["Menu", "\f\u001bc\u001b[3J\u001b[H\u001b[2JMenu", "same"],
  ["Again? <<y>>", "Again? y", "different"],
  ["a", "", "different"],
])("%j against %j is %s", ([expected, actual, verdict]) => {
  expect(compare(expected, actual).verdict).toBe(verdict);
});

test("the first real difference is shown, rather than an earlier one of format", () => {
  expect(compare("Hello\nAgain? <<y>>\nScore 5\nBye", "hello\nAgain? <<y>>\nScore 6\nBye")).toMatchObject({
    ...{ expectedLine: "Score 5", actualLine: "Score 6" },
    ...{ answersBefore: 1, atEnd: false },
  });
});

test("only the lines that the spec names may change places, and their values still count", () => {
  const verdict = (actual) => compare("x: 1\na: 2\nb: 3", actual, [["a:", "b:"]]).verdict;
  const printed = ["x: 1\nb: 3\na: 2", "x: 1\nB: 3\na: 2", "x: 1\nb: 2\na: 3", "a: 2\nx: 1\nb: 3"];
  expect(printed.map(verdict)).toEqual(["same", "format", "different", "different"]);
});

test("line ends are free, case is format, and a changed or dropped line is a difference", () => {
  const texts = fc.array(fc.stringMatching(/^[a-z]{1,5}: \d{1,3}$/), { minLength: 1 });
  const holds = fc.property(texts, fc.nat(), (lines, choice) => {
    const verdict = (actual) => compareText(lines.join("\n"), actual.join("\n")).verdict;
    const at = choice % lines.length;
    expect(verdict(lines.map((line) => `${line} \r`))).toBe("same");
    expect(verdict(lines.with(at, lines[at].toUpperCase()))).toBe("format");
    expect(verdict(lines.with(at, `${lines[at]}0`))).toBe("different");
    expect(verdict(lines.toSpliced(at, 1))).toBe("different");
  });
  fc.assert(holds, { seed: 1 });
});
