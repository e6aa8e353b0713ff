import type { Allowed } from "../../model/allowed.ts";
import { inputsAt, range, spread } from "../../model/domains.ts";
import type { PlannedSet } from "../../model/plan.ts";
import { isProgram } from "../../model/signature.ts";
import type { CaseSet } from "../../model/spec.ts";
import { calledIn } from "../../model/steps.ts";
import { type Candidate, candidateArguments } from "./arguments.ts";
import { type Form, formsOfCases, type Planned, type Reader, type Slot } from "./form.ts";
import { freeWordingOf } from "./free-wording.ts";
import { STRANGENESS } from "./likeness.ts";
import { isMeantAnswer } from "./meant.ts";
import { candidateScripts } from "./scripts.ts";
import { formsOfSignatures } from "./sequences.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Cases that the spec does not have: the same steps, run on every combination of some new values. */
export interface FurtherSet {
  set: CaseSet;
  /** The ways in which checks look at it. */
  readers: Reader[];
  /** How far one of its cases lies from the spec's own, as one of STRANGENESS. */
  strangenessAt(at: number): number;
  /** What the reference does in them. It is asked once, when first needed. Undefined if no spec could hold them. */
  planned(): Promise<PlannedSet | undefined>;
}

/** About how many cases a set may have: one of plain calls, one that reads input, and one that draws at random. */
export interface Effort {
  calls: number;
  scripts: number;
  draws: number;
  /** The same for a set that is made from the signatures alone. There are many of those. */
  sequences: number;
}

export interface Answerer {
  vocabulary: Vocabulary;
  /** Its static methods answer otherwise after other calls. */
  keepsStaticState: boolean;
  /** Undefined where it cannot answer such cases, as when it draws numbers that cannot be steered. */
  plan(set: CaseSet): Promise<PlannedSet | undefined>;
}

/** Where each case holds much, such as a data file, there are fewer. */
const MAX_COMBINED_CHARS = 2_000_000;
/** The same where each case is a long run of steps. */
const MAX_COMBINED_STEPS = 20_000;
const MAX_VARIED_CHARS = 4000;
const SEEDS = 200;

/** Makes up cases beyond a spec's own. They show what an audit's mutants get wrong, and whether a fix is true. */
export class FurtherCases {
  private readonly forms: Map<Form, number>;
  private readonly sets = new Map<Form, FurtherSet[]>();
  private readonly candidates = new Map<string, Candidate[]>();
  private readonly reference: Answerer;
  private readonly allowed: Allowed | undefined;
  private readonly effort: Effort;
  private readonly hasFreeWording: (observation: string) => boolean;

  constructor(planned: Planned, reference: Answerer, effort: Effort) {
    const own = formsOfCases(planned);
    const others = formsOfSignatures(planned, own, reference.keepsStaticState);
    this.forms = new Map([
      ...own.map((form) => [form, effort.calls] as const),
      ...others.map((form) => [form, effort.sequences] as const),
    ]);
    this.reference = reference;
    this.allowed = planned.spec.allowed;
    this.effort = effort;
    this.hasFreeWording = freeWordingOf(planned);
  }

  /** The sets that have such a reader, those made from the spec's own cases first. Each is made when it is reached. */
  *readBy(isWanted: (reader: Reader) => boolean = () => true): Generator<FurtherSet> {
    for (const [form, cases] of this.forms) {
      if (!form.readers.some(isWanted)) continue;
      const sets = this.sets.get(form) ?? this.combinationsOf(form, cases).map((one) => this.setOf(form, one));
      this.sets.set(form, sets);
      yield* sets;
    }
  }

  /** Each slot in turn takes all of its candidates while the others take a few. Then all take some together. */
  private combinationsOf({ set, slots, draws }: Form, cases: number): Candidate[][][] {
    const chars = slots.reduce((sum, { seen }) => sum + JSON.stringify(seen.at(-1) ?? 0).length, 1);
    const kind = draws ? "draws" : slots.some((slot) => slot.kind === "script") ? "scripts" : "calls";
    const most = Math.min(
      this.effort[kind],
      Math.ceil(MAX_COMBINED_CHARS / chars),
      Math.ceil(MAX_COMBINED_STEPS / set.steps.length),
    );
    const budget = Math.min(cases, most);
    const all = slots.map((slot) => likeliest(this.candidatesFor(slot), most));
    const usual = slots.map(({ seen }, at) => (seen.length > 0 ? seen.map(asUsual) : (all[at] ?? [])));
    const share = (count: number, among: number): number => Math.max(1, Math.floor(count ** (1 / among)));
    const alone = all.map((own, at) => {
      const each = share(budget / own.length, all.length - 1);
      return usual.map((others, place) => (place === at ? own : middling(others, each)));
    });
    const together = all.map((own) => spread(own.slice(0, 4 * share(budget, all.length)), share(budget, all.length)));
    const seeds = range(Math.min(SEEDS, budget)).map(asUsual);
    const reseeded = [...usual.map((own) => spread(own, share(budget / SEEDS, all.length))), seeds];
    return [...alone, ...(all.length === 1 ? [] : [together]), ...(draws ? [reseeded] : [])].filter((candidates) =>
      candidates.every(({ length }) => length > 0),
    );
  }

  private candidatesFor(slot: Slot): Candidate[] {
    if (slot.kind === "fixed" || slot.seen.some((value) => JSON.stringify(value).length > MAX_VARIED_CHARS))
      return slot.seen.map(asUsual);
    const identity = JSON.stringify(slot);
    const make = slot.kind === "script" ? candidateScripts : candidateArguments;
    const candidates = this.candidates.get(identity) ?? make(slot, this.reference.vocabulary, this.allowed);
    this.candidates.set(identity, candidates);
    return candidates;
  }

  private setOf(form: Form, candidates: Candidate[][]): FurtherSet {
    const domains = candidates.map((own) => own.map(({ value }) => value));
    const strangeness = candidates.map((own) => own.map((one) => one.strangeness));
    const set = { ...form.set, domains, mayThrow: !form.set.steps.some((step) => isProgram(calledIn(step))) };
    let planned: Promise<PlannedSet | undefined> | undefined;
    return {
      set,
      readers: form.readers,
      strangenessAt: (at) => Math.max(STRANGENESS.within, ...(inputsAt(strangeness, at) as number[])),
      planned: () => {
        planned ??= this.plan(set, form);
        return planned;
      },
    };
  }

  /** Leaves out the cases in which the reference does something by accident. */
  private async plan(set: CaseSet, { draws, readers }: Form): Promise<PlannedSet | undefined> {
    const planned = await this.reference.plan(set);
    if (!planned || (planned.assumesFormula && !draws)) return undefined;
    const isStrict = readers.some(({ view }) => view.output?.compare !== "numbers" && !view.checker);
    const isMeant = (line: string): boolean =>
      isMeantAnswer(line, this.reference.vocabulary) && !(isStrict && this.hasFreeWording(line));
    return { ...planned, expected: planned.expected.map((line) => (isMeant(line) ? line : "")) };
  }
}

function asUsual(value: Candidate["value"]): Candidate {
  return { value, strangeness: STRANGENESS.within };
}

/** Where there are too many, those of another kind than the spec's own get a fifth of the places at most. */
function likeliest(candidates: Candidate[], count: number): Candidate[] {
  const strange = candidates.filter(({ strangeness }) => strangeness === STRANGENESS.ofAnotherKind);
  const alike = candidates.filter(({ strangeness }) => strangeness !== STRANGENESS.ofAnotherKind);
  const kept = spread(alike, count - Math.min(strange.length, Math.floor(count / 5)));
  return [...kept, ...spread(strange, count - kept.length)];
}

/** The first of a spec's values are often edge cases, with which no other argument matters. */
function middling(candidates: Candidate[], count: number): Candidate[] {
  return count === 1 ? candidates.slice(candidates.length >> 1).slice(0, 1) : spread(candidates, count);
}
