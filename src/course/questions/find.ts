import { type CheckResult, itemOf, type Result, type WrongAnswer } from "../../model/result.ts";
import type { Dispute, SpecQuestion } from "../../model/spec-question.ts";
import { printable } from "../../report/printable.ts";
import { clipped } from "../../report/terminal.ts";
import { firstLine, STATUS_WORDS } from "../../report/wording.ts";
import { digest } from "../../support/digest.ts";
import { firstFew } from "../../support/file-names.ts";
import { groupBy } from "../../support/group-by.ts";
import { answerKey } from "./disputes.ts";

/** Two students who agree are a coincidence, or partners. */
const MIN_STUDENTS = 3;
/** The very same failure is strong evidence, so most of a class is enough. A loss of the same kind needs nearly all. */
const NEARLY_ALL = 0.8;
const CASES_SHOWN = 3;
const MAX_QUOTED = 160;

/** One student's failure of one check. */
interface Failure {
  student: string;
  check: CheckResult;
}

interface Found {
  dispute: Dispute;
  title: string;
  lines: string[];
  /** Disputes that share one of these have one cause, and become one question. */
  causes: string[];
}

/** The questions that a class raises about its spec. What the `settled` ones dispute is not asked again. */
export function findQuestions(results: readonly Result[], settled: readonly SpecQuestion[] = []): SpecQuestion[] {
  const graded = results.filter(({ status }) => status === "graded");
  const known = new Set(settled.flatMap(({ disputes }) => disputes.flatMap(keysOf)));
  const failures = graded.flatMap(({ id, checks }) =>
    checks
      .filter(({ status, score, maxScore, causes }) => status === "failed" && score < maxScore && !causes?.length)
      .map((check): Failure => ({ student: id, check })),
  );
  const found = [
    ...commonStatuses(results),
    ...[...groupBy(failures, ({ check }) => check.id)].flatMap(([id, own]) => [
      ...commonAnswers(id, own, graded.length, known),
      ...commonCharge(id, own, graded.length),
    ]),
    ...commonDeductions(graded),
  ];
  return byCause(found.filter(({ dispute }) => keysOf(dispute).some((key) => !known.has(key)))).map(questionOf);
}

function keysOf(dispute: Dispute): string[] {
  if (dispute.kind !== "answers") return [JSON.stringify(dispute)];
  return dispute.cases.map((wrong) => `${dispute.check} ${answerKey(wrong)}`);
}

function isMost(students: number, classSize: number): boolean {
  return students >= MIN_STUDENTS && students > classSize / 2;
}

function isNearlyAll(students: number, classSize: number): boolean {
  return students >= MIN_STUDENTS && students >= classSize * NEARLY_ALL;
}

function commonAnswers(check: string, failures: Failure[], classSize: number, known: Set<string>): Found[] {
  const answers = failures.flatMap(({ student, check }) => {
    const byKey = new Map(check.wrongAnswers?.cases.map((wrong) => [answerKey(wrong), wrong]));
    return [...byKey].map(([key, wrong]) => ({ student, key, wrong }));
  });
  const common = [...groupBy(answers, ({ key }) => key)]
    .filter(([key, alike]) => isMost(alike.length, classSize) && !known.has(`${check} ${key}`))
    .map(([, alike]) => ({ wrong: alike[0]?.wrong as WrongAnswer, students: new Set(alike.map((it) => it.student)) }));
  if (common.length === 0) return [];
  const sharing = failures.filter(({ student }) => common.every(({ students }) => students.has(student)));
  const usual = largest(sharing, ({ check }) => check.wrongAnswers?.digest ?? "");
  const whole = isMost(usual.length, classSize) ? usual[0]?.check.wrongAnswers : undefined;
  const cases = common.map(({ wrong }) => wrong);
  const lines = common.slice(0, CASES_SHOWN).map(({ wrong: { input, expected, actual }, students }) => {
    const [wanted, given] = fromFirstDifference(expected, actual);
    return `${clipped(printable(input), MAX_QUOTED)}: the spec expects ${wanted}, and ${students.size} of ${classSize} students give ${given}.`;
  });
  const more = (whole?.count ?? cases.length) - lines.length;
  return [
    {
      dispute: { kind: "answers", check, cases, digest: whole?.digest, inputsDigest: whole?.inputsDigest },
      title: itemOf(check),
      lines: more > 0 ? [...lines, `They agree against the spec on ${more} more of the cases of ${check}.`] : lines,
      causes: [`answers ${itemOf(check)}`, ...sameMethod(sharing)],
    },
  ];
}

/** Two answers for one line of text. Long ones are quoted from shortly before the place where they differ. */
function fromFirstDifference(expected: string, actual: string): string[] {
  let shared = 0;
  while (shared < expected.length && expected[shared] === actual[shared]) shared++;
  const start = Math.max(shared - MAX_QUOTED / 2, 0);
  return [expected, actual].map((answer) =>
    clipped(printable((start > 0 ? "…" : "") + answer.slice(start)), MAX_QUOTED),
  );
}

/** Items that the same students fail in the same method have one cause. */
function sameMethod(failures: Failure[]): string[] {
  const places = failures.map(({ student, check: { location } }) => location && [student, location]);
  return places.length > 0 && places.every(Boolean) ? [digest(places)] : [];
}

/** A loss that no wrong answer explains: a declaration, a rule about the source, or a test of the instructor's. */
function commonCharge(check: string, failures: Failure[], classSize: number): Found[] {
  const charged = failures.filter(({ check }) => !check.wrongAnswers && (check.declaration || check.mistake));
  const alike = largest(charged, ({ check }) => (check.declaration ? "" : (check.mistake ?? "")));
  const example = alike[0]?.check;
  if (!example || !(example.declaration ? isNearlyAll : isMost)(alike.length, classSize)) return [];
  const told = firstLine(example.message);
  return [
    {
      dispute: { kind: "check", check, mistake: example.declaration ? undefined : example.mistake },
      title: itemOf(check),
      lines: [`${alike.length} of ${classSize} students are charged as this one is: ${told}`],
      causes: [`charge ${itemOf(check)}`, `told ${example.mistake ?? told}`],
    },
  ];
}

function commonDeductions(graded: Result[]): Found[] {
  const made = graded.flatMap(({ deductions }) => deductions.filter(({ id }) => id !== "compile"));
  return [...groupBy(made, ({ id }) => id)]
    .filter(([, alike]) => isNearlyAll(alike.length, graded.length))
    .map(([id, alike]) => ({
      dispute: { kind: "deduction", id },
      title: `${id} (deduction)`,
      lines: [`${alike.length} of ${graded.length} students are charged as this one is: ${alike[0]?.message}`],
      causes: [],
    }));
}

function commonStatuses(results: readonly Result[]): Found[] {
  const notRun = results.filter(({ status }) => status !== "graded" && status !== "grader-error");
  const alike = largest(notRun, ({ status }) => status);
  const [example] = alike;
  if (!example || !isNearlyAll(alike.length, results.length)) return [];
  const lines = [
    `${alike.length} of ${results.length} hand-ins did not run, as this one: ${firstLine(example.message ?? "")}`,
    "If the spec lacks a file or a language that the handout allows, mend it and grade again.",
  ];
  return [
    { dispute: { kind: "status", status: example.status }, title: STATUS_WORDS[example.status], lines, causes: [] },
  ];
}

function largest<T>(values: readonly T[], keyOf: (value: T) => string): T[] {
  return [...groupBy(values, keyOf).values()].reduce((most, next) => (next.length > most.length ? next : most), []);
}

function byCause(all: Found[]): Found[][] {
  let groups: Found[][] = [];
  for (const found of all) {
    const related = groups.filter((group) =>
      group.some(({ causes }) => causes.some((it) => found.causes.includes(it))),
    );
    groups = [...groups.filter((group) => !related.includes(group)), [...related.flat(), found]];
  }
  return groups;
}

function questionOf(group: Found[]): SpecQuestion {
  const disputes = group.map(({ dispute }) => dispute);
  const lines = [...new Set(group.flatMap(({ lines }) => lines))];
  const shown = lines.slice(0, CASES_SHOWN + 1);
  const title = firstFew([...new Set(group.map(({ title }) => title))]);
  const rest = lines.length > shown.length ? ["More of its checks go the same way."] : [];
  return {
    id: `${group[0]?.title.replace(/\W.*/, "")}-${digest(disputes.flatMap(keysOf).sort()).slice(0, 6)}`,
    title,
    message: [`${title}:`, ...shown, ...rest].join("\n"),
    disputes,
  };
}
