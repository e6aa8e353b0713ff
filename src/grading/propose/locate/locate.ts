import { languageOfAll } from "../../../languages/choose.ts";
import { listed } from "../../../model/notation.ts";
import { itemOf } from "../../../model/result.ts";
import { type Check, isExamined, type Spec } from "../../../model/spec.ts";
import { type Constants, changedLines, constantsOf } from "../../../syntax/edits/index.ts";
import { type CheckEvidence, type Repair, type Sighting, showsFault } from "../../observe/evidence.ts";
import { referenceFiles } from "../../plan/reference.ts";
import type { Exam } from "../exam.ts";
import { holdsFaults } from "../fault-log.ts";
import { Budget } from "./budget.ts";
import { FaultyLines } from "./faulty-lines.ts";
import { type Revision, revisionOf, type Tools } from "./revision.ts";
import { type Fix, searchFor } from "./search.ts";
import { hasUndecided, mayChangeMark, searchable } from "./worth.ts";

/** The parts of an item mostly fail for one reason, so after a vain search for one part, the others get a short one. */
const UNITS = { all: 3000, afterVainSearch: 150 };

/**
 * Looks for the edits that mend a program, one failed check after another, and gives what they show of each check.
 * With `onlyForMark`, it names no lines, and stops as soon as it is plain that no edit can change the mark.
 */
export async function locateFaults(
  exam: Exam,
  given: Omit<Tools, "proves">,
  onlyForMark: boolean,
): Promise<Map<Check, CheckEvidence>> {
  const tools = { ...given, proves: !onlyForMark };
  const budget = new Budget(UNITS.all);
  let revision = await revisionOf(exam, tools, budget);
  const changesMark = revision !== undefined && mayChangeMark(exam) && (hasUndecided(exam) || sharesCode(revision));
  if (onlyForMark && !changesMark) return new Map();

  const lines = new FaultyLines(exam);
  const sightings = new EditSightings();
  const searched = new Set<Check>();
  const searchedInVain = new Set<string>();
  while (revision) {
    const covered = revision.coverage.failed.find(({ target }) => !searched.has(target.check));
    if (!covered) break;
    const { check } = covered.target;
    searched.add(check);
    const allowed = searchedInVain.has(itemOf(check.id)) ? budget.part(UNITS.afterVainSearch) : budget;
    const found = await searchFor(covered, revision, allowed);
    lines.add(covered, revision, found);
    // Where marks may rest on the search, it goes the same way whether or not anything is proven.
    const fix = changesMark ? found.fix : (found.shown ?? found.fix);
    if (!fix) {
      searchedInVain.add(itemOf(check.id));
      continue;
    }
    // Edits count only where a search for the mark alone would have found them too.
    if (changesMark) sightings.add(fix, revision.exam);
    const goesOn = !budget.isSpent && searchable(fix.exam).some((other) => !searched.has(other));
    revision = goesOn ? await revisionOf(fix.exam, tools, budget) : undefined;
  }
  const failed = exam.runner.bed.spec.checks.filter((check) => !exam.log.holds(check));
  return new Map(
    failed.map((check) => [check, { sightings: sightings.of(check), ...(!onlyForMark && lines.of(check)) }]),
  );
}

/** A student pack has no reference, and so no constants. */
export async function referenceConstants(spec: Spec): Promise<Constants> {
  const files = referenceFiles(spec);
  const grammar = files.length > 0 && (await languageOfAll(files, spec).grammar?.());
  return grammar ? constantsOf(files, grammar) : { numbers: [], texts: [] };
}

function sharesCode({ candidates, coverage }: Revision): boolean {
  return candidates.some(({ sites }) => coverage.itemsFailedThrough(sites) > 1);
}

/** What the edits show of each check, on top of the exam of the program as it was handed in. */
class EditSightings {
  private readonly seen = new Map<Check, Sighting[]>();

  of(check: Check): Sighting[] {
    return this.seen.get(check) ?? [];
  }

  /** `before` is the exam of the program that the fix was made in. */
  add({ candidates, exam: after }: Fix, before: Exam): void {
    const paid = before.runner.bed.spec.checks.filter((check) => check.points > 0 && isExamined(check));
    const mended = paid.filter(
      (check) => holdsFaults(check) && showsFault(before.log.seen(check)) && after.log.holds(check),
    );
    if (mended.length === 0) return;
    const edits = candidates.flatMap(({ file, edit }) => changedLines(file.source, [edit]));
    const lines = new Set(edits.map(({ file, line }) => `${file} ${line}`)).size;
    const paidBy = mended.map(({ id }) => id);
    const repair: Repair = { kind: "edit", name: listed([...new Set(paidBy.map(itemOf))]), paidBy };
    for (const check of mended) this.see(check, after, { ...repair, lines });
    // A check that needed a faulty constructor or mutator can be seen once that is mended.
    for (const check of paid.filter((one) => before.log.isUnseen(one) && !after.log.isUnseen(one)))
      this.see(check, after, repair);
  }

  private see(check: Check, { log }: Exam, edit: Repair): void {
    const sighting = log.seen(check) as Sighting;
    this.seen.set(check, [...this.of(check), { ...sighting, repairs: [edit, ...sighting.repairs] }]);
  }
}
