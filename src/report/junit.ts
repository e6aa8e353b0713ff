import {
  type CheckResult,
  type Deduction,
  pendingPointsOf,
  type Result,
  roundPoints,
  unmarkedPoints,
} from "../model/result.ts";
import { forStudent } from "./audience.ts";
import { placeOf } from "./findings.ts";
import { type Markup, markup } from "./markup.ts";
import { paintFor } from "./terminal.ts";
import { DEFAULT_WIDTH, explanationLines, textReport } from "./text.ts";
import { isPending } from "./waiting.ts";
import { count, firstLine, STATUS_WORDS } from "./wording.ts";

interface TestCase
  extends Pick<CheckResult, "message" | "location" | "difference" | "suspect" | "fix" | "errorOutput"> {
  name: string;
  outcome: "pass" | "failure" | "error" | "skipped";
  lost?: number;
}

/** A test case for each check and deduction. Only what costs points fails; the mark is a property of the suite. */
export function junitReport(whole: Result): string {
  const result = forStudent(whole);
  const waiting = Object.entries({ unmarkedPoints: unmarkedPoints(result), pendingPoints: pendingPointsOf(result) })
    .filter(([, points]) => points > 0)
    .map(([name, points]) => markup`\n      <property name="${name}" value="${points}"/>`);
  const cases = [...statusCases(result), ...result.checks.map(checkCase), ...result.deductions.map(deductionCase)];
  const tally = (outcome: TestCase["outcome"]): number => cases.filter((it) => it.outcome === outcome).length;
  const counts = markup`tests="${cases.length}" failures="${tally("failure")}" errors="${tally("error")}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="${result.assignment.title}" ${counts} skipped="${tally("skipped")}" time="0">
    <properties>
      <property name="score" value="${result.score ?? ""}"/>
      <property name="maxScore" value="${result.maxScore}"/>${waiting}
    </properties>
${cases.map((testCase) => caseElement(testCase, result))}\
    <system-out>${textReport(result, { colour: false })}</system-out>
  </testsuite>
</testsuites>
`.source;
}

/** Without this case, a program that never ran would be a suite of skips, which CI shows as green. */
function statusCases({ status, message, location }: Result): TestCase[] {
  if (status === "graded") return [];
  const outcome = status === "grader-error" ? "error" : "failure";
  return [{ name: `submission: ${STATUS_WORDS[status]}`, outcome, location, message: message ?? STATUS_WORDS[status] }];
}

function checkCase(check: CheckResult): TestCase {
  if (isPending(check)) {
    // As a skip it would be green in CI, although nobody has seen it pass.
    const message = `A person will decide ${count(check.maxScore, "point")}. ${check.message}`;
    return { ...check, name: check.id, message, outcome: "error" };
  }
  const lost = check.status === "failed" ? roundPoints(check.maxScore - check.score) : 0;
  const setAside = check.status !== "passed" && check.status !== "failed";
  const message = check.status === "unmarked" ? `A person will mark ${count(check.maxScore, "point")}.` : check.message;
  return { ...check, name: check.id, message, lost, outcome: lost > 0 ? "failure" : setAside ? "skipped" : "pass" };
}

function deductionCase(deduction: Deduction): TestCase {
  const { id, points } = deduction;
  return { ...deduction, name: `deduction: ${id}`, lost: points, outcome: points > 0 ? "failure" : "pass" };
}

function caseElement(testCase: TestCase, result: Result): Markup {
  const location = placeOf(testCase);
  const place = location && markup` file="${location.file}" line="${location.line}"`;
  return markup`    <testcase classname="${result.assignment.name}" name="${testCase.name}"${place} time="0">${detailOf(testCase, result)}</testcase>\n`;
}

function detailOf(testCase: TestCase, { sources }: Result): Markup | undefined {
  const { outcome, message, difference, suspect, fix, errorOutput, lost } = testCase;
  // The compiler's errors keep their layout, so a bare message is not fitted to a width.
  const hasMore = difference || suspect || fix || errorOutput;
  const told = hasMore ? explanationLines(testCase, sources, paintFor(false), DEFAULT_WIDTH).join("\n") : message;
  if (outcome === "pass") return message ? markup`<system-out>${told}</system-out>` : undefined;
  const cost = lost ? `\n-${count(lost, "point")}` : "";
  return markup`<${outcome} message="${firstLine(message)}">${told}${cost}</${outcome}>`;
}
