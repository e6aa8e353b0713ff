import { spread } from "../../../model/domains.ts";
import type { Observation } from "../../../model/protocol.ts";
import { type Check, subjectsOf, type View, viewsOf } from "../../../model/spec.ts";
import type { Effort, FurtherCases, FurtherSet } from "../../../spec/further-cases/further-cases.ts";
import { STRANGENESS } from "../../../spec/further-cases/likeness.ts";
import type { Modes } from "../../cases/modes.ts";
import { caseNumbers, type Reference, type Testbed } from "../../cases/testbed.ts";
import { type CaseFailure, type CasePick, CasesTrial } from "../../observe/cases-trial.ts";
import { furtherCasesOf } from "../../observe/further-cases.ts";
import type { Attempt } from "../../observe/trial.ts";
import type { Runnable } from "./builds.ts";
import type { Target } from "./target.ts";

/**
 * What inputs beyond the spec's show of an edit, from the worst to the best.
 * - `harmful`: the program now gets an input wrong that it got right.
 * - `untried`: there is no reference to ask, or no input to vary.
 * - `doubtful`: it turns wrong answers into other wrong answers, as an answer that is written in does.
 * - `partial`: each answer that it changes is now right, but others are as wrong as before.
 * - `right`: the program now agrees with the reference.
 */
export const PROOFS = ["harmful", "untried", "doubtful", "partial", "right"] as const;
export type Proof = (typeof PROOFS)[number];

const EFFORT: Effort = { calls: 600, scripts: 400, draws: 40, sequences: 24 };
const MAX_SETS = 10;
/** A stand-in asks the reference at each call, and a program without a runner is started anew for each case. */
const MAX_CASES = { usual: 1000, withStandIns: 16, withoutRunner: 120 };
const MAX_TARGETS = 4;
/** So many of the cases that the edited program fails are put to the unedited one too. */
const MAX_COMPARED = 120;
/** Made-up inputs may be larger than the spec's, so a loop may turn this many times as often. */
const MORE_PASSES = 30;

const furtherCases = new WeakMap<Reference, Promise<FurtherCases>>();

/** Holds an edit to the reference on generated inputs, for each method whose checks it seems to mend. */
export async function proofOf(edited: Runnable, unedited: Runnable, targets: Target[], bed: Testbed): Promise<Proof> {
  const { reference } = bed;
  if (!reference) return "untried";
  const further = furtherCases.get(reference) ?? furtherCasesOf(bed, reference, EFFORT);
  furtherCases.set(reference, further);
  const byTopic = new Map(targets.toReversed().map((target) => [topicsOf(target.check).join(), target]));
  const mended = targets.flatMap(({ check }) => subjectsOf(check));
  const proofs: Proof[] = [];
  for (const target of [...byTopic.values()].slice(-MAX_TARGETS)) {
    // Random numbers have no inputs. The exam itself draws hundreds of them.
    if (target.check.test.kind === "reach") proofs.push("right");
    const topics = topicsOf(target.check);
    const isRead = ({ view }: { view: View }): boolean => topics.includes(topicOf(view));
    // Only the methods whose faults remain are stood in for.
    const modes = new Map([...target.modes].filter(([key]) => !mended.includes(key)));
    let sets = 0;
    for (const set of (await further).readBy(isRead)) {
      if (++sets > MAX_SETS || proofs.includes("harmful")) break;
      const views = set.readers.filter(isRead).map(({ view }) => view);
      proofs.push(...(await proofsOn(set, views, target, { edited, unedited, modes })));
    }
  }
  return PROOFS.find((proof) => proofs.includes(proof)) ?? "untried";
}

/** What a check is about: its methods or, of a method that returns several results, one of them. */
export function topicsOf(check: Check): string[] {
  return check.test.kind === "reach" ? [check.test.randomMethod] : [...new Set(viewsOf(check).map(topicOf))];
}

function topicOf({ subject, element }: View): string {
  return element === undefined ? subject : `${subject} ${element}`;
}

/** Empty if the reference answers none of the set's cases. */
async function proofsOn(
  further: FurtherSet,
  readers: View[],
  target: Target,
  { edited, unedited, modes }: { edited: Runnable; unedited: Runnable; modes: Modes },
): Promise<Proof[]> {
  const planned = await further.planned();
  if (!planned?.expected.some(Boolean)) return [];
  const { spec, plan } = target.bed;
  const withSet = {
    spec: { ...spec, caseSets: [...spec.caseSets, further.set] },
    plan: { ...plan, sets: [...plan.sets, planned] },
  };
  const views = readers.map((view) => ({ ...view, set: spec.caseSets.length }));
  const attemptOf = (runnable: Runnable, only: CasePick[] | undefined): Promise<Attempt<CaseFailure>> =>
    new CasesTrial(target.runnerOf(runnable, MORE_PASSES * target.maxPasses, withSet), views).attemptOn(only, modes);
  const sure = ({ failures }: Attempt<CaseFailure>): CaseFailure[] => failures.filter(({ unsure }) => !unsure[0]);
  const failuresOf = (runnable: Runnable, only: CasePick[] | undefined): Promise<CaseFailure[]> =>
    attemptOf(runnable, only).then(sure);
  const strangeness = (failure: CaseFailure): number => further.strangenessAt(failure.case.at);
  const likeliestFirst = (some: CaseFailure[]): CaseFailure[] =>
    some.toSorted((a, b) => strangeness(a) - strangeness(b));

  const all = caseNumbers(planned);
  const sampleOf = (count: number): CasePick[] | undefined =>
    count < all.length ? views.flatMap((view) => spread(all, count).map((at) => ({ view, case: { at } }))) : undefined;
  const few = modes.size > 0 ? await attemptOf(edited, sampleOf(MAX_CASES.withStandIns)) : undefined;
  const most = target.bed.session.hasRunner ? MAX_CASES.usual : MAX_CASES.withoutRunner;
  // A limit ends a batch, so the cases behind a strange input that reaches one get a second turn.
  const first = few?.entered.some((key) => modes.has(key)) ? sure(few) : await failuresOf(edited, sampleOf(most));
  const unrun = first.filter((failure) => !failure.case.seen);
  const second = unrun.length > 0 ? await failuresOf(edited, likeliestFirst(unrun)) : [];
  const left = spread(likeliestFirst([...first, ...second].filter((failure) => failure.case.seen)), MAX_COMPARED);
  const before = left.length > 0 ? await failuresOf(unedited, left) : [];

  const proofs = left.map((failure) => {
    const old = before.find(({ id, view }) => id === failure.id && view === failure.view);
    const isSame = old && answerIn(old.case.seen) === answerIn(failure.case.seen);
    return proofBy(strangeness(failure), !old ? "broken" : isSame ? "same" : "changed");
  });
  return ["right", ...proofs];
}

/** What one case that the edited program fails counts for. The assignment may well leave a strange input open. */
function proofBy(strangeness: number, change: "broken" | "changed" | "same"): Proof {
  if (strangeness === STRANGENESS.ofAnotherKind) return change === "broken" ? "doubtful" : "right";
  if (change === "same") return strangeness === STRANGENESS.within ? "partial" : "right";
  return change === "broken" ? "harmful" : "doubtful";
}

function answerIn(seen: Observation | undefined): string {
  const { values, after, out, files, exit, problems } = seen ?? {};
  return JSON.stringify([values, after, out, files, exit, problems?.map(({ kind }) => kind)]);
}
