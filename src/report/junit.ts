import { type CheckResult, type Deduction, type Result, roundPoints } from "../model/result.ts";
import { type Markup, markup } from "./markup.ts";
import { paintFor } from "./terminal.ts";
import { DEFAULT_WIDTH, explanationLines, textReport } from "./text.ts";
import { count, firstLine, STATUS_WORDS } from "./wording.ts";

interface TestCase extends Pick<CheckResult, "message" | "location" | "difference"> {
  name: string;
  outcome: "pass" | "failure" | "error" | "skipped";
  lost?: number;
}

/** A test case for each check and deduction. Only what costs points fails; the mark is a property of the suite. */
export function junitReport(result: Result): string {
  const cases = [...statusCases(result), ...result.checks.map(checkCase), ...result.deductions.map(deductionCase)];
  const tally = (outcome: TestCase["outcome"]): number => cases.filter((it) => it.outcome === outcome).length;
  const counts = markup`tests="${cases.length}" failures="${tally("failure")}" errors="${tally("error")}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="${result.assignment.title}" ${counts} skipped="${tally("skipped")}" time="0">
    <properties>
      <property name="score" value="${result.score ?? ""}"/>
      <property name="maxScore" value="${result.maxScore}"/>
    </properties>
${cases.map((testCase) => caseElement(testCase, result.assignment.name))}\
    <system-out>${textReport(result, { colour: false })}</system-out>
  </testsuite>
</testsuites>
`.source;
}

/** Without this case, a program that never ran would be a suite of skips, which CI shows as green. */
function statusCases({ status, message }: Result): TestCase[] {
  if (status === "graded") return [];
  const outcome = status === "grader-error" ? "error" : "failure";
  return [{ name: `submission: ${STATUS_WORDS[status]}`, outcome, message: message ?? STATUS_WORDS[status] }];
}

function checkCase(check: CheckResult): TestCase {
  const lost = check.status === "failed" ? roundPoints(check.maxScore - check.score) : 0;
  const setAside = check.status !== "passed" && check.status !== "failed";
  return { ...check, name: check.id, lost, outcome: lost > 0 ? "failure" : setAside ? "skipped" : "pass" };
}

function deductionCase(deduction: Deduction): TestCase {
  const { id, points } = deduction;
  return { ...deduction, name: `deduction: ${id}`, lost: points, outcome: points > 0 ? "failure" : "pass" };
}

function caseElement(testCase: TestCase, classname: string): Markup {
  const { name, location } = testCase;
  const place = location && markup` file="${location.file}" line="${location.line}"`;
  return markup`    <testcase classname="${classname}" name="${name}"${place} time="0">${detailOf(testCase)}</testcase>\n`;
}

function detailOf(testCase: TestCase): Markup | undefined {
  const { outcome, message, difference, lost } = testCase;
  // The compiler's errors keep their layout, so only a comparison is fitted to a width.
  const told = difference ? explanationLines(testCase, paintFor(false), DEFAULT_WIDTH).join("\n") : message;
  if (outcome === "pass") return message ? markup`<system-out>${told}</system-out>` : undefined;
  const cost = lost ? `\n-${count(lost, "point")}` : "";
  return markup`<${outcome} message="${firstLine(message)}">${told}${cost}</${outcome}>`;
}
