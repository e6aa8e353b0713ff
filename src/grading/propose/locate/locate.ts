import { languageOfAll } from "../../../languages/choose.ts";
import type { Doubt } from "../../../model/doubt.ts";
import { listed } from "../../../model/notation.ts";
import { itemOf } from "../../../model/result.ts";
import type { Check, Spec } from "../../../model/spec.ts";
import { type Constants, changedLines, constantsOf } from "../../../syntax/edits/index.ts";
import { referenceFiles } from "../../plan/reference.ts";
import type { Finding } from "../../score/findings.ts";
import type { Exam, ExamFindings } from "../exam.ts";
import { holdsFaults } from "../fault-log.ts";
import { Budget } from "./budget.ts";
import { FaultyLines } from "./faulty-lines.ts";
import { holds, type Revision, revisionOf, type Tools } from "./revision.ts";
import { type Fix, searchFor } from "./search.ts";
import { hasUndecided, mayChangeMark, searchable } from "./worth.ts";

/** The parts of an item mostly fail for one reason, so after a vain search for one part, the others get a short one. */
const UNITS = { all: 3000, afterVainSearch: 150 };

/**
 * Looks for the edits that mend a program, one failed check after another, and adds what they show to the findings.
 * With `onlyForMark`, it stops as soon as it is plain that no edit can change the mark.
 */
export async function locateFaults(exam: Exam, tools: Tools, onlyForMark: boolean): Promise<ExamFindings> {
  const budget = new Budget(UNITS.all);
  let revision = await revisionOf(exam, tools, budget);
  const changesMark = revision !== undefined && mayChangeMark(exam) && (hasUndecided(exam) || sharesCode(revision));
  if (onlyForMark && !changesMark) return exam.findings;

  const located = new Located(exam, changesMark);
  const searched = new Set<Check>();
  const searchedInVain = new Set<string>();
  while (revision) {
    const covered = revision.coverage.failed.find(({ target }) => !searched.has(target.check));
    if (!covered) break;
    const { check } = covered.target;
    searched.add(check);
    const allowed = searchedInVain.has(itemOf(check.id)) ? budget.part(UNITS.afterVainSearch) : budget;
    const found = await searchFor(covered, revision, allowed);
    located.lines.add(covered, revision, found);
    const { fix } = found;
    if (!fix) {
      searchedInVain.add(itemOf(check.id));
      continue;
    }
    located.addFix(fix, revision.exam);
    const goesOn = !budget.isSpent && searchable(fix.exam).some((other) => !searched.has(other));
    revision = goesOn ? await revisionOf(fix.exam, tools, budget) : undefined;
  }
  return located.findings();
}

/** A pack has no reference, and so no constants. */
export async function referenceConstants(spec: Spec): Promise<Constants> {
  const files = referenceFiles(spec);
  return files.length > 0 ? constantsOf(files, await languageOfAll(files).grammar()) : { numbers: [], texts: [] };
}

function sharesCode({ candidates, coverage }: Revision): boolean {
  return candidates.some(({ sites }) => coverage.itemsFailedThrough(sites) > 1);
}

/** The findings of the student's own program, as the fixes and guesses change them. */
class Located {
  readonly lines: FaultyLines;
  private readonly exam: Exam;
  private readonly changesMark: boolean;
  private readonly changed = new Map<Check, Finding>();
  private readonly mended = new Set<string>();
  private readonly decided = new Set<string>();
  private slips = 0;

  constructor(exam: Exam, changesMark: boolean) {
    this.exam = exam;
    this.lines = new FaultyLines(exam);
    this.changesMark = changesMark;
  }

  /** `before` is the exam of the program that the fix was made in. */
  addFix({ candidates, exam: after }: Fix, before: Exam): void {
    const { checks } = this.exam.runner.bed.spec;
    const edits = candidates.flatMap(({ file, edit }) => changedLines(file.source, [edit]));
    const slip = { number: this.slips++, lines: new Set(edits.map(({ file, line }) => `${file} ${line}`)).size };
    const mended = checks.filter((check) => statusIn(before, check) === "failed" && holds(check, after));
    for (const check of mended) {
      const isCharged = this.changesMark && holdsFaults(check);
      this.changed.set(check, {
        ...this.findingOf(check),
        slip: isCharged ? slip : undefined,
      });
      if (isCharged) this.mended.add(check.id);
    }
    const causes = [...new Set(mended.filter(holdsFaults).map(({ id }) => itemOf(id)))];
    if (!this.changesMark || causes.length === 0) return;
    for (const check of checks.filter((one) => one.points > 0 && statusIn(before, one) === "undecided"))
      this.decide(check, after, causes);
  }

  findings(): ExamFindings {
    const { findings, runner } = this.exam;
    const { checks, slips } = runner.bed.spec;
    return {
      ...findings,
      checks: checks.map((check) => {
        const finding = this.findingOf(check);
        return finding.status === "failed" ? { ...finding, ...this.lines.of(check) } : finding;
      }),
      doubts: findings.doubts.flatMap((doubt): Doubt[] => {
        const ids = doubt.checks ?? [];
        const isOfItems = new Set(ids.map(itemOf)).size > 1;
        if (doubt.kind === "charged-twice" && isOfItems && slips.chargeOnce)
          return ids.every((id) => this.mended.has(id)) ? [] : [doubt];
        const open = ids.filter((id) => !this.decided.has(id));
        if (doubt.kind !== "undecided" || open.length === ids.length) return [doubt];
        return open.length > 0 ? [{ ...doubt, checks: open }] : [];
      }),
    };
  }

  /** A check that depended on a faulty constructor or mutator can be judged once that is mended. */
  private decide(check: Check, after: Exam, causes: string[]): void {
    const finding = after.log.findings.get(check);
    if (!finding || finding.status === "undecided") return;
    this.decided.add(check.id);
    this.changed.set(
      check,
      finding.status === "failed"
        ? { ...finding, message: `${finding.message} That is with the fault under ${listed(causes)} mended.` }
        : { status: "consequence", message: `Goes wrong only because of ${listed(causes)}.`, causes },
    );
  }

  private findingOf(check: Check): Finding {
    const { findings, runner } = this.exam;
    return this.changed.get(check) ?? (findings.checks[runner.bed.spec.checks.indexOf(check)] as Finding);
  }
}

function statusIn({ log }: Exam, check: Check): Finding["status"] | undefined {
  return check.points > 0 ? log.findings.get(check)?.status : undefined;
}
