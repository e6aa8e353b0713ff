import { fileAndLine } from "../model/notebook.ts";
import { type CheckResult, itemOf, type Result, roundPoints } from "../model/result.ts";
import { forStudent } from "./audience.ts";
import { byItem, type Finding, findingsOf, furtherReasons, placeOf, totalOf } from "./findings.ts";
import { joinBlocks, paintFor, verbatim } from "./terminal.ts";
import { DEFAULT_WIDTH, explanationLines } from "./text.ts";
import { isPending } from "./waiting.ts";
import { count, markOf, STATUS_HEADLINES, salvageSentence, signed, smallPrint, waitingSentences } from "./wording.ts";

type Visibility = "visible" | "after_published";

interface GradescopeTest {
  name: string;
  visibility: Visibility;
  output: string;
  score?: number;
  max_score?: number;
  status?: "passed" | "failed";
}

const PLAIN_TEXT = { output_format: "text", test_output_format: "text", test_name_format: "text" };

/** Gradescope's results.json, with a test for each rubric item. */
export function gradescopeReport(whole: Result): string {
  const result = forStudent(whole);
  // Gradescope takes a file with neither a score nor tests as the autograder's failure, and gives no mark.
  const marks = result.score === null ? {} : { score: result.score, tests: testsOf(result) };
  return `${JSON.stringify({ output: overview(result), ...PLAIN_TEXT, ...marks }, null, 2)}\n`;
}

function hasHiddenChecks({ checks }: Result): boolean {
  return checks.some((check) => check.hidden);
}

/** Students always see this, so nothing in it depends on how a hidden check went. */
function overview(result: Result): string {
  const { status, message, notices, notes = [] } = result;
  const withheld = result.score !== null && hasHiddenChecks(result);
  return joinBlocks([
    [
      withheld
        ? "Some checks are hidden. They and your mark show once marks are published."
        : `Mark: ${markOf(result)}`,
    ],
    waitingSentences({ ...result, checks: result.checks.filter(({ hidden }) => !hidden) }),
    status === "graded" ? [] : [STATUS_HEADLINES[status]],
    message ? verbatim(message) : [],
    // A salvaged mark counts the hidden checks too.
    withheld ? [] : [salvageSentence(result) ?? []].flat().flatMap(verbatim),
    notes.flatMap(({ message, location }) => verbatim(location ? `${fileAndLine(location)}: ${message}` : message)),
    [...notices, ...smallPrint(result)].flatMap(verbatim),
  ]);
}

function testsOf(result: Result): GradescopeTest[] {
  const hidden = result.checks.filter((check) => check.hidden);
  const visible = result.checks.filter((check) => !check.hidden && check.status !== "unmarked");
  const faultyItems = new Set([
    ...visible.filter(({ status }) => status === "failed").map(({ id }) => itemOf(id)),
    ...result.deductions.map(({ id }) => id),
  ]);
  const tellsOfHidden = ({ causes = [] }: CheckResult): boolean => causes.some((it) => !faultyItems.has(itemOf(it)));
  // A consequence keeps its points, so it can stand as a pass until its cause may be told.
  const shownNow = visible.map((check): CheckResult => {
    return tellsOfHidden(check) ? { ...check, status: "passed", message: "" } : check;
  });
  const remarks = [
    ...result.adjustments.map(({ points, reason }) => `Adjustment ${signed(points)}: ${reason}`),
    ...furtherReasons(result).map((reason) => `For the instructor to review: ${reason}`),
    ...visible.filter(tellsOfHidden).map(({ id, message }) => `${id}: ${message}`),
  ];
  const visibility = hasHiddenChecks(result) ? "after_published" : "visible";
  return [
    ...itemTests(shownNow, "visible", result),
    ...findingsOf({ checks: [], deductions: result.deductions }).faults.map((it) => deductionTest(it, result)),
    ...itemTests(hidden, "after_published", result),
    ...(remarks.length > 0
      ? [{ name: "Remarks", visibility, output: joinBlocks(remarks.map(verbatim)) } as const]
      : []),
  ];
}

function itemTests(checks: CheckResult[], visibility: Visibility, result: Result): GradescopeTest[] {
  return [...byItem(checks)].flatMap(([item, parts]): GradescopeTest[] => {
    const { faults, notes, undecided } = findingsOf({ checks: parts, deductions: [] });
    const told = [...faults, ...notes, ...undecided];
    const [score, maxScore] = [totalOf(parts, "score"), totalOf(parts, "maxScore")];
    const name = visibility === "visible" ? item : `${item} (hidden checks)`;
    const output = told.length > 0 ? joinBlocks(told.map((it) => findingLines(it, result))) : "";
    if (maxScore === 0) return told.length > 0 ? [{ name: `Note: ${name}`, visibility, output }] : [];
    const pending = totalOf(parts.filter(isPending), "maxScore");
    const status = faults.length > 0 ? "failed" : "passed";
    if (pending === 0) return [{ name, visibility, output, score, max_score: maxScore, status }];
    // Gradescope shows a test below its maximum as failed, so the points that wait are left out of the maximum.
    const title = `${name} (${count(pending, "point")} waiting for a person)`;
    const judged = maxScore > pending && { score, max_score: roundPoints(maxScore - pending) };
    return [{ name: title, visibility, output, ...judged }];
  });
}

function deductionTest(deduction: Finding, result: Result): GradescopeTest {
  const output = joinBlocks([findingLines(deduction, result)]);
  return {
    name: deduction.title,
    visibility: "visible",
    output,
    score: -deduction.lost,
    max_score: 0,
    status: "failed",
  };
}

function findingLines(finding: Finding, { sources }: Result): string[] {
  const place = placeOf(finding);
  const heading = place ? `${finding.title}, at ${fileAndLine(place)}` : finding.title;
  return [...verbatim(heading), ...explanationLines(finding, sources, paintFor(false), DEFAULT_WIDTH)];
}
