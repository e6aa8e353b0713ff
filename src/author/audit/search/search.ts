import type { Cases } from "../../../grading/cases/testbed.ts";
import type { Mismatch, Pair } from "../../../grading/compare/comparison.ts";
import { explain } from "../../../grading/describe/explain.ts";
import type { CaseRunner } from "../../../grading/observe/case-runner.ts";
import type { LiveReference } from "../../../grading/plan/live-reference.ts";
import { ReferenceFault } from "../../../grading/plan/reference.ts";
import { inputsAt, range, spread } from "../../../model/domains.ts";
import { isProgram } from "../../../model/signature.ts";
import type { CaseSet } from "../../../model/spec.ts";
import { calledIn } from "../../../model/steps.ts";
import { boundsOf } from "../../../spec/inputs/generated.ts";
import type { MissingCase } from "../findings.ts";
import { costlyMismatch, pairsThatDiffer } from "../screen.ts";
import { writtenCase } from "../written-case.ts";
import type { Allowed } from "./allowed.ts";
import { type Candidate, candidateArguments } from "./arguments.ts";
import { type Form, formsOfCases, type Planned, type Reader, type Slot } from "./form.ts";
import { freeWordingOf } from "./free-wording.ts";
import { STRANGENESS } from "./likeness.ts";
import { isMeantAnswer } from "./meant.ts";
import { candidateScripts } from "./scripts.ts";
import { formsOfSignatures } from "./sequences.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface Difference {
  difference: string;
  missing: MissingCase;
}

/** Cases that the spec does not have: every combination of these candidates in a form. */
interface Combinations {
  form: Form;
  candidates: Candidate[][];
  /** What the reference does in them. It is asked when the first survivor gets this far. */
  cases?: Promise<Cases | undefined>;
}

/** About so many cases are made for each slot of a form. */
const CASES = { ofSpec: 1500, ofSignatures: 200 };
/** Where each case holds much, such as a data file, there are fewer. */
const MAX_COMBINED_CHARS = 2_000_000;
const MAX_VARIED_CHARS = 4000;
const SEEDS = 200;

/** Looks beyond a spec's own cases for one in which a mutant would lose a point. */
export class Search {
  private readonly planned: Planned;
  private readonly reference: LiveReference;
  private readonly vocabulary: Vocabulary;
  private readonly allowed: Allowed;
  private readonly candidates = new Map<string, Candidate[]>();
  private readonly hasFreeWording: (observation: string) => boolean;
  private combinations: Combinations[] | undefined;

  constructor(planned: Planned, reference: LiveReference, vocabulary: Vocabulary, allowed: Allowed) {
    this.planned = planned;
    this.reference = reference;
    this.vocabulary = vocabulary;
    this.allowed = allowed;
    this.hasFreeWording = freeWordingOf(planned);
  }

  /** Of the cases that tell the mutant from the reference, the first of those most like the spec's own. */
  async differenceOf(runner: CaseRunner): Promise<Difference | undefined> {
    this.combinations ??= this.makeCombinations();
    let best: { strangeness: number; pair: Pair; mismatch: Mismatch; reader: Reader } | undefined;
    for (const one of this.combinations) {
      one.cases ??= this.plan(one);
      const cases = await one.cases;
      for (const reader of cases ? one.form.readers : []) {
        for (const pair of await pairsThatDiffer(runner, cases as Cases, reader.view)) {
          const strangeness = strangenessAt(one, pair.at);
          const mismatch = strangeness < (best?.strangeness ?? Infinity) && (await fairMismatch(pair));
          if (mismatch) best = { strangeness, pair, mismatch, reader };
        }
      }
      // Each further overrun would cost as much again.
      if (best && (best.strangeness === STRANGENESS.within || runner.bed.session.overruns.count > 0)) break;
    }
    if (!best) return undefined;
    const { view, ...place } = best.reader;
    return {
      difference: explain(best.mismatch, { ...best.pair, seen: best.pair.actual }).text,
      missing: { ...place, case: writtenCase(best.pair, place.check) },
    };
  }

  private makeCombinations(): Combinations[] {
    const own = formsOfCases(this.planned, hasChosenBounds);
    return [
      ...own.flatMap((form) => this.combinationsOf(form, CASES.ofSpec)),
      ...formsOfSignatures(this.planned, own).flatMap((form) => this.combinationsOf(form, CASES.ofSignatures)),
    ];
  }

  /** Each slot in turn takes all of its candidates while the others take a few. Then all take some together. */
  private combinationsOf(form: Form, usualBudget: number): Combinations[] {
    const chars = form.slots.reduce((sum, { seen }) => sum + JSON.stringify(seen.at(-1) ?? 0).length, 1);
    const most = Math.ceil(MAX_COMBINED_CHARS / chars);
    const budget = Math.min(usualBudget, most);
    const all = form.slots.map((slot) => spread(this.candidatesFor(slot), most));
    const usual = form.slots.map(({ seen }, at) =>
      seen.length > 0 ? seen.map((value) => ({ value, strangeness: STRANGENESS.within })) : (all[at] ?? []),
    );
    const share = (cases: number, slots: number): number => Math.max(1, Math.floor(cases ** (1 / slots)));
    const alone = all.map((own, at) => {
      const each = share(budget / own.length, all.length - 1);
      return usual.map((others, place) => (place === at ? own : middling(others, each)));
    });
    const together = all.map((own) => spread(own.slice(0, 4 * share(budget, all.length)), share(budget, all.length)));
    const seeds = range(SEEDS).map((value) => ({ value, strangeness: STRANGENESS.within }));
    const reseeded = [...usual.map((own) => spread(own, share(budget / SEEDS, all.length))), seeds];
    return [...alone, ...(all.length === 1 ? [] : [together]), ...(form.draws ? [reseeded] : [])]
      .filter((candidates) => form.readers.length > 0 && candidates.every(({ length }) => length > 0))
      .map((candidates) => ({ form, candidates }));
  }

  private candidatesFor(slot: Slot): Candidate[] {
    if (slot.kind === "fixed" || slot.seen.some((value) => JSON.stringify(value).length > MAX_VARIED_CHARS))
      return slot.seen.map((value) => ({ value, strangeness: STRANGENESS.within }));
    const identity = JSON.stringify(slot);
    const make = slot.kind === "script" ? candidateScripts : candidateArguments;
    const candidates = this.candidates.get(identity) ?? make(slot, this.vocabulary, this.allowed);
    this.candidates.set(identity, candidates);
    return candidates;
  }

  /** Undefined where no spec could hold these cases, as when the reference draws numbers that cannot be steered. */
  private async plan({ form, candidates }: Combinations): Promise<Cases | undefined> {
    const domains = candidates.map((own) => own.map(({ value }) => value));
    const mayThrow = !form.set.steps.some((step) => isProgram(calledIn(step)));
    try {
      const { set, planned } = await this.reference.plan({ ...form.set, domains, mayThrow });
      if (planned.assumesFormula && !form.draws) return undefined;
      const isStrict = form.readers.some(({ view }) => view.output?.compare !== "numbers" && !view.checker);
      const isMeant = (line: string): boolean =>
        isMeantAnswer(line, this.vocabulary) && !(isStrict && this.hasFreeWording(line));
      return { set, planned: { ...planned, expected: planned.expected.map((line) => (isMeant(line) ? line : "")) } };
    } catch (error) {
      if (error instanceof ReferenceFault) return undefined;
      throw error;
    }
  }
}

/** The first of a spec's values are often edge cases, with which no other argument matters. */
function middling(candidates: Candidate[], count: number): Candidate[] {
  return count === 1 ? candidates.slice(candidates.length >> 1).slice(0, 1) : spread(candidates, count);
}

function strangenessAt({ candidates }: Combinations, at: number): number {
  const all = candidates.map((own) => own.map(({ strangeness }) => strangeness));
  return Math.max(STRANGENESS.within, ...(inputsAt(all, at) as number[]));
}

/** A mismatch that a case of its own would show again, and that the reference itself does not have. */
async function fairMismatch(pair: Pair): Promise<Mismatch | undefined> {
  const mismatch = await costlyMismatch(pair);
  if (!mismatch || (mismatch.kind === "problem" && mismatch.problem.kind === "slow")) return undefined;
  return (await costlyMismatch({ ...pair, actual: pair.expected })) ? undefined : mismatch;
}

function hasChosenBounds({ generated }: CaseSet, domain: number): boolean {
  const bounds = generated?.find((one) => one.domain === domain)?.bounds;
  return bounds !== undefined && JSON.stringify(bounds) !== JSON.stringify(boundsOf({}));
}
