import { type CheckResult, itemOf, type LineEdit } from "../../../model/result.ts";
import type { Check } from "../../../model/spec.ts";
import { changedLines, differingLines } from "../../../syntax/edits/index.ts";
import type { Exam } from "../exam.ts";
import type { Covered } from "./coverage.ts";
import { crashOf, guessFor, placeOf } from "./guess.ts";
import { type Proof, topicsOf } from "./proof.ts";
import type { Revision } from "./revision.ts";
import type { Fix, Found } from "./search.ts";

type Shown = Pick<CheckResult, "suspect" | "fix">;

/** A fix with the checks that it mends. Each is made in the program as the one before it left that. */
interface Step extends Fix {
  proof: Proof;
  mended: Check[];
  topics: string[];
}

/** Decides what a student is told of each search: a proven fix with its line, a guess, or nothing. */
export class FaultyLines {
  private readonly handedIn: Exam;
  private readonly steps: Step[] = [];
  private readonly guesses = new Map<Check, Shown["suspect"]>();

  constructor(handedIn: Exam) {
    this.handedIn = handedIn;
  }

  add(covered: Covered, revision: Revision, { shown: fix, nearest }: Found): void {
    const failed = revision.coverage.failed.map(({ target }) => target.check);
    const isMended = (check: Check): boolean =>
      fix !== undefined && !revision.exam.log.holds(check) && fix.exam.log.holds(check);
    const mended = revision.exam.runner.bed.spec.checks.filter((check) => check.points > 0 && isMended(check));
    if (fix)
      this.steps.push({ ...fix, mended, topics: mended.filter((one) => failed.includes(one)).flatMap(topicsOf) });
    const guess = guessFor(covered, revision, fix && fix.proof !== "harmful" ? fix.candidates[0] : nearest);
    for (const check of fix ? mended : [covered.target.check]) this.guesses.set(check, guess);
  }

  of(check: Check): Shown {
    const own = this.steps.find(({ mended }) => mended.includes(check));
    // Faults in one method may be mended one after another, and only the last step shows that it is then right.
    const related = this.steps.filter(({ topics }) => topics.some((topic) => own?.topics.includes(topic)));
    const last = own && related.findLast((step, at) => at >= related.indexOf(own) && isProven(step));
    const [first] = own?.candidates ?? [];
    if (last && first) {
      const edits = this.editsOf(related.slice(0, related.indexOf(last) + 1), last.exam);
      return { suspect: placeOf(first), fix: { edits } };
    }
    const suspect = crashOf(check, this.handedIn) ?? this.guesses.get(check);
    return suspect ? { suspect } : {};
  }

  /** The lines that these steps changed, as they were handed in and as they read in the end. */
  private editsOf(steps: Step[], { runner }: Exam): LineEdit[] {
    const changed = steps.flatMap(({ candidates }) =>
      candidates.flatMap(({ file, edit }) => changedLines(file.source, [edit])),
    );
    const isChanged = ({ file, line }: LineEdit): boolean =>
      changed.some((one) => one.file === file && one.line === line);
    return this.handedIn.runner.bed.program.sources.flatMap((source) => {
      const edited = runner.bed.program.sources.find(({ path }) => path === source.path);
      return differingLines(source, edited?.text ?? source.text).filter(isChanged);
    });
  }
}

/** A fix may leave wrong answers only where another item still fails on the same method, and so shows a second fault. */
function isProven({ proof, exam, mended, topics }: Step): boolean {
  const isSecondFault = (check: Check): boolean =>
    check.points > 0 &&
    !exam.log.holds(check) &&
    !mended.some(({ id }) => itemOf(id) === itemOf(check.id)) &&
    topicsOf(check).some((topic) => topics.includes(topic));
  return proof === "right" || (proof === "partial" && exam.runner.bed.spec.checks.some(isSecondFault));
}
