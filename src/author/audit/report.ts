import { listed } from "../../model/notation.ts";
import { withoutRepeats, yamlOf } from "./add-cases.ts";
import type { Audit, ClassAudit, Loser, MissingCase, StubGain, Survivor } from "./findings.ts";

/** An audit as text, with what the author must act on last, where a terminal leaves it in view. */
export function auditReport(name: string, found: Audit): string {
  const { survivors, stubEarns, uncalled, hasNoPoints } = found;
  const [differing, harmless] = [
    survivors.filter(({ differs }) => differs),
    survivors.filter(({ differs }) => !differs),
  ];
  return paragraphs([
    section(
      "Probably harmless, since no input was found on which they differ from the reference:",
      harmless.flatMap(editLines),
    ),
    section("A program whose methods are empty earns:", stubEarns.map(stubLine)),
    uncalled.length > 0 ? [`No case with points calls ${listed(uncalled, "or")}.`] : [],
    section("These keep full marks, and differ from the reference:", differing.flatMap(editLines)),
    casesToAdd(withoutRepeats(survivors.flatMap((survivor) => survivor.missing ?? [])), found.added),
    hasNoPoints
      ? ["The spec gives no points, so no program can lose any. Each check was counted as one point here."]
      : [],
    [summary(name, found, differing.length)],
  ]);
}

/** The same, for an audit with a class's programs. */
export function classAuditReport(name: string, found: ClassAudit): string {
  const { students, fullMarks, ungraded, cases, losers, leftOpen, added } = found;
  const differing = new Set(cases.flatMap(({ catches }) => catches));
  return paragraphs([
    ungraded.length > 0 ? [`Not searched, since the grader failed on them: ${listed(ungraded)}.`] : [],
    section(
      "Most programs differ on inputs like these, so the assignment probably leaves them open. They are not added:",
      leftOpen.length > 0
        ? yamlOf(leftOpen.map(({ missing }) => missing))
            .trimEnd()
            .split("\n")
        : [],
    ),
    section(
      "These keep full marks, and differ from the reference:",
      losers.filter(({ hadFullMarks }) => hadFullMarks).flatMap(loserLines),
    ),
    section(
      "These have lost points already, and would lose more:",
      losers.filter(({ hadFullMarks }) => !hadFullMarks).flatMap(loserLines),
    ),
    casesToAdd(
      cases.map(({ missing }) => missing),
      added,
    ),
    [`${name}: ${fullMarks} of ${students} students have full marks. Of those, ${differing.size} shown to differ.`],
  ]);
}

function loserLines({ id, name, points, checks, difference }: Loser): string[] {
  const who = name && name !== id ? `${name} (${id})` : id;
  const where = checks.length > 0 ? ` in ${listed(checks)}` : "";
  return [`${who} would lose ${points} ${points === 1 ? "point" : "points"}${where}.`, `  ${difference}`];
}

function paragraphs(sections: string[][]): string {
  return sections
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
}

function editLines({ also, difference, ...own }: Survivor): string[] {
  return [
    ...[own, ...(also ? [also] : [])].flatMap(({ file, line, before, after }) => [
      `${file}:${line}`,
      `  - ${before}`,
      `  + ${after}`.trimEnd(),
    ]),
    ...(difference ? [`  ${difference}`] : []),
  ];
}

function stubLine({ item, points, maxPoints, checks, bySourceRule }: StubGain): string {
  const parts = points < maxPoints ? ` (${checks.join(", ")})` : "";
  const why = bySourceRule ? "An empty method breaks no rule about the source." : "Add a case with another answer.";
  return `${item}: ${points} of ${maxPoints}${parts}. ${why}`;
}

function casesToAdd(missing: MissingCase[], added: number | undefined): string[] {
  if (missing.length === 0) return [];
  return [
    added ? "These cases catch them, and have been added to the spec:" : "These cases catch them. --write adds them:",
    "",
    yamlOf(missing),
    'If the assignment rules out an input of theirs, leave the case out and say so under "audit" in the spec.',
  ];
}

function summary(name: string, { mutants, caught, survivors, sampledFrom }: Audit, differing: number): string {
  const sample = sampledFrom ? ` (a sample of ${sampledFrom} edits)` : "";
  const rest =
    survivors.length > 0
      ? ` Of the rest, ${differing} shown to differ and ${survivors.length - differing} probably harmless.`
      : "";
  return `${name}: caught ${caught} of ${mutants} mutants${sample}.${rest}`;
}
