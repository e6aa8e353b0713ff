import { expect, test } from "vitest";
import * as sample from "../../test/sample-results.ts";
import { lostNothing } from "../model/result.ts";
import { gradesCsv } from "./grades-csv.ts";
import { gradescopeReport } from "./gradescope.ts";
import { studentPage } from "./html/index.ts";
import { junitReport } from "./junit.ts";
import { classSummary } from "./summary.ts";
import { textReport } from "./text.ts";

const text = (result) => textReport(result, { colour: false });
const REPORTS = Object.entries({ text, studentPage, junitReport, gradescopeReport });

test.each(REPORTS)("%s gives the line and standard error, and the fix only if the spec allows", (_, report) => {
  const told = report(sample.located());
  expect(told).toContain("The fault is on line 13, in smallStraight.");
  expect(told).toContain("start is 2");
  expect(told).not.toMatch(/(<|&lt;)= 2/);
  const { fix, suspect } = sample.located().checks.find((check) => check.fix);
  const allowed = report(sample.located({ fix: { ...fix, forStudent: true }, suspect: { ...suspect, guess: true } }));
  expect(allowed).toMatch(/(<|&lt;)= 2/);
  expect(allowed).toContain("A guess: the fault may be on line 13");
});

test.each(REPORTS)("%s gives the salvaged mark and the points that a person will mark", (_, report) => {
  expect(report(sample.salvageable())).toContain("It would earn 57 points once line 15 has its semicolon.");
  expect(report(sample.withStyle(sample.perfect()))).toContain("A person will mark 5 more points");
});

test.each(REPORTS)("%s keeps the staff's own doubts from the student", (_, report) => {
  const doubts = sample.doubting({ kind: "stale-decision", message: "Old." }, { kind: "other", message: "Look." });
  expect(report(sample.perfect(doubts)).match(/Old\.|Look\./g)).toEqual(["Look."]);
});

test("the terminal marks the suspect line", () => {
  expect(text(sample.located())).toContain("> 13 | for (int start = 0; start < 2; start++) {");
});

test("a marker's remarks reach the plain text, which is what Canvas gives back", () => {
  const comments = [{ text: "Neat." }, { text: "Name it.", location: { file: "YahtzeeGame.java", line: 3 } }];
  expect(text(sample.perfect({ comments }))).toContain(
    "Your marker: Neat.\nYour marker, at YahtzeeGame.java:3: Name it.",
  );
});

test("unmarked work looks like a low mark nowhere", () => {
  const result = sample.withStyle(sample.perfect());
  expect(text(result)).toMatch(/^60\/60 \+ 5 to mark .*nothing to fix/);
  expect(classSummary([result], { colour: false })).toMatch(/Mean 60 and median 60 of 60.*To mark: 1 submission/s);
  expect(gradesCsv([result])).toMatch(/graded,,65,.*,3,,0,0,/);
  expect(JSON.parse(gradescopeReport(result)).tests.filter(({ status }) => status === "failed")).toEqual([]);
  expect(junitReport(result)).toContain('failures="0"');
  expect([lostNothing(result), lostNothing(sample.withStyle(sample.faulty()))]).toEqual([true, false]);
});

test("a feedback page is pure ASCII", () => {
  const page = studentPage(sample.faulty({ name: "Łódź 🎲" }));
  expect(page).toMatch(/^\p{ASCII}+$/u);
  expect(page).toContain("&#321;&#243;d&#378; &#127922;");
});

test.each(REPORTS)("%s says how many points wait and why, and never that they are earned or lost", (_, report) => {
  const told = report(sample.undecided());
  expect(told).toContain("A person will decide 2 more points, which the grader could not judge: sort.");
  expect(told).toContain("Its swaps could not be watched.");
  expect(told).not.toMatch(/full marks|nothing to fix|[-−]2 points|"failed"|<failure/i);
});

test("undecided points are in no mark and no figure", () => {
  const result = sample.undecided();
  expect([lostNothing(result), JSON.parse(gradescopeReport(result)).score]).toEqual([false, 58]);
  expect(text(result)).toMatch(/^58\/60, and 2 more undecided /);
  expect(gradesCsv([result])).toMatch(/graded,,60,.*,6,,7,/);
  expect(junitReport(result)).toMatch(/errors="1".*name="pendingPoints" value="2"/s);
  expect(classSummary([result, sample.faulty()], { colour: false })).toContain("Mean 51");
});

test.each(REPORTS)("%s gives work in the wrong language no zero, and says which to use", (_, report) => {
  const told = report(sample.missing({ status: "unreadable", message: "This is JavaScript. Write it in Java." }));
  expect(told).toContain("Write it in Java.");
  expect(told).not.toMatch(/0\/60|0<small>/);
});

test("a hidden check's input and answer reach a student's page only if the instructor asks", () => {
  const doubts = sample.doubting({ kind: "wording", message: "It printed Roll #0.", checks: ["flow/goodbye"] });
  const secret = { ...sample.ROLL_NUMBER, hidden: true, errorOutput: "dice 3 3 3 3 6" };
  const result = sample.resultWith({ "flow/goodbye": secret }, { ...doubts, sources: [] });
  expect(studentPage(result)).toMatch(/flow\/goodbye.*1 point.*This check is hidden/s);
  expect(studentPage(result)).not.toMatch(/3 3 3 3 6|Roll #/);
  expect(studentPage(result, { showHidden: true })).toContain("3 3 3 3 6");
});

test("code is coloured, also in a comment of several lines, and stays text", () => {
  const sources = [{ path: "a.py", text: 'def f():\n    """One\n    <b>two"""\n' }];
  const page = studentPage(sample.perfect({ sources }));
  expect(page).toContain('<span class="hljs-keyword">def</span>');
  expect(page).toContain('<li><span class="hljs-string">    &lt;b&gt;two&quot;&quot;&quot;</span></li>');
});

test.each([text, studentPage])(
  "one error in two items, and the reason for undecided points, are each told once (%#)",
  (report) => {
    const broken = { message: "Helper does not compile.", location: { file: "Helper.java", line: 1 } };
    const waiting = {
      status: "undecided",
      score: 0,
      message: "It needs sum.",
      location: { file: "Sound.java", line: 2 },
    };
    const doubts = sample.doubting({ kind: "undecided", message: waiting.message, checks: ["chance"] });
    const told = report(sample.resultWith({ roll: broken, sum: broken, chance: waiting }, doubts));
    expect(told.match(/Helper does not compile|It needs sum|Sound\.java/g)).toEqual([
      "Helper does not compile",
      "It needs sum",
    ]);
    expect(told).toMatch(/Fix the faults below first.*roll, sum.*6 points/s);
  },
);
