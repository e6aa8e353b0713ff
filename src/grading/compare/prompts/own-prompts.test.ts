import { expect, test } from "vitest";
import { TYPED_END, TYPED_START } from "../../../model/protocol.ts";
import { matchText } from "../matchers.ts";
import { withOwnPrompts } from "./own-prompts.ts";

const typed = (answer) => `${TYPED_START}${answer}${TYPED_END}\n`;
const shown = (expected, actual) => withOwnPrompts(matchText(expected, actual, { prompts: "ignore" }), actual);

test("the expected output takes the student's prompts, and keeps its own results", () => {
  const actual = `a? ${typed(1)}b? ${typed(2)}Sum: 4\n`;
  expect(shown(`First: ${typed(1)}Second: ${typed(2)}Sum: 3\n`, actual)).toBe(actual.replace("4\n", "3"));
});

test("a wrong result before a prompt stays in sight", () => {
  const rest = `Double: 2\nNumber: ${typed(0)}Bye\n`;
  expect(shown(`Number: ${typed(1)}${rest}`, `n? ${typed(1)}Double: 3\nn? ${typed(0)}Bye\n`)).toBe(
    `n? ${typed(1)}${rest}`.trimEnd(),
  );
});
