import { expect, test } from "vitest";
import { edited, folderOf } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { hasJdk } from "../../../test/machine.ts";

const MILES = 'System.out.print("Miles: "); int miles = in.nextInt();';
const HOURS = 'System.out.print("Hours: "); int hours = in.nextInt();';
const programOf = (...questions) => `public class Pace { public static void main(String[] args) {
  java.util.Scanner in = new java.util.Scanner(System.in);
  ${questions.join("\n")}
  System.out.println("Speed " + miles / hours);
} }`;

const specOf = (more) =>
  folderOf({
    "Pace.java": programOf(MILES, HOURS),
    "spec.yaml": `reference: Pace.java\n${more}\nrubric:\n  speed: { points: 10, input: [120, 3] }`,
  });

test.runIf(hasJdk())("a right program that asks in another order is told so, and flagged", async () => {
  const grade = await graderFor(specOf("output: { compare: numbers, prompts: ignore }"));
  const swapped = await grade({ "Pace.java": programOf(HOURS, MILES) });
  expect([swapped.score, swapped.doubts.map(({ kind }) => kind)]).toEqual([0, ["wording"]]);
  expect(swapped.checks[0].message).toContain('asks "Hours:" where it should ask "Miles:"');
  const wrong = await grade({ "Pace.java": edited(programOf(HOURS, MILES), "miles / hours", "miles * hours") });
  expect([wrong.score, wrong.review]).toEqual([0, []]);
});

test.runIf(hasJdk())("where prompts have a deduction, their order costs only that", async () => {
  const grade = await graderFor(specOf("deductions: { prompts: 2 }"));
  expect((await grade({ "Pace.java": programOf(HOURS, MILES) })).score).toBe(8);
});
