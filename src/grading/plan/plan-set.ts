import { callName } from "../../model/call-name.ts";
import { caseCount, inputsAt, range, spread } from "../../model/domains.ts";
import { levelFor } from "../../model/levels.ts";
import type { PlannedCase, PlannedEffect, PlannedSet } from "../../model/plan.ts";
import { type Answer, type CaseSetup, type Observation, parseObservation, type Traced } from "../../model/protocol.ts";
import type { CaseSet, Spec } from "../../model/spec.ts";
import { reword } from "../../model/transcript.ts";
import type { Request, Run, Session } from "../../sandbox/session.ts";
import { isSameRun } from "../cases/same-run.ts";
import { mixedSteps, withoutSteps } from "../cases/sequences.ts";
import { isPlayed, setupOf } from "../cases/setup.ts";
import { disagreement, unrepresentable, withExceptions } from "./agreement.ts";
import { ReferenceFault, type Running } from "./reference.ts";
import { rollsIn } from "./rolls.ts";

/** Larger sets compare pairs, whose answers no other method asks for. */
const MAX_TRACED_CASES = 10_000;
const FRESH_SAMPLE = 6;
/** Each generated case that stops the reference ends a batch. After this many, the larger cases are left out too. */
const MAX_STOPS = 3;
const CAREFUL_ROUNDS = 10;

/** Runs the reference on one set of cases. */
export async function planSet(
  spec: Spec,
  whole: CaseSet,
  { program, session }: Running,
): Promise<{ planned: PlannedSet; traced: Traced[] }> {
  const leftOut = await stepsThatCrash(spec, whole, session);
  const set = withoutSteps(whole, leftOut);
  const count = caseCount(set.domains);
  const setups = isPlayed(set) ? range(count).map((at) => referenceSetup(spec, set, at)) : undefined;
  const { steps, domains, keepGoing } = set;
  const trace = count <= MAX_TRACED_CASES && !set.distribution && set.mixedFrom === undefined;
  const request = { steps, domains, keepGoing, cases: setups, showDraws: true, trace };
  const run = await (set.generated ? runPastLimits(session, request) : runFresh(session, request));
  const [lines, traced = []] = [await asAtHome(run.lines, request, session), run.traced];

  const isPlain = !setups && set.literal.values.length === 0 && !set.literal.throws && set.literal.prints === undefined;
  const cases: PlannedCase[] = [];
  let assumesFormula: true | undefined;
  const expected = lines.map((line, at) => {
    if (isPlain && !/"(problems|draws|out|err|opaque|object)"/.test(line)) return line;
    const seen = withExceptions(parseObservation(line), set);
    seen.out &&= reword(seen.out, spec.output.reword);
    const setup = setups?.[at];
    const isLeftOut = set.generated && (!line || seen.problems);
    const fault = isLeftOut
      ? undefined
      : (disagreement(seen, { spec, set, at, program }) ?? unrepresentable(seen, spec));
    if (fault) throw new ReferenceFault(`${set.place}: ${fault}`);
    if (setup) cases.push(plannedCase(spec, set, seen, setup));
    if (seen.draws && !set.distribution && !spec.dice?.randomMethods.length) assumesFormula = true;
    const { values, after, out, read, sawEnd, exit, exitText, files } = seen;
    return isLeftOut
      ? ""
      : JSON.stringify({ values, after, out, read, sawEnd, exit, exitText, files } satisfies Observation);
  });
  const changesArguments = expected.some((line) => line.includes('"after":'));
  return { planned: { expected, cases: setups && cases, changesArguments, assumesFormula, leftOut }, traced };
}

/**
 * The steps of a sequence that the assignment does not allow at that point, such as a pop from an empty stack. A crash
 * may leave the object damaged, so the run is made again without the step, until the reference gets through.
 */
async function stepsThatCrash(spec: Spec, set: CaseSet, session: Session): Promise<number[] | undefined> {
  const { mixedFrom, mayThrow } = set;
  if (mixedFrom === undefined || mayThrow) return undefined;
  const leftOut: number[] = [];
  const cases = isPlayed(set) ? [referenceSetup(spec, set, 0)] : undefined;
  for (let round = 0; ; round++) {
    const { lines } = await session.run({
      steps: withoutSteps(set, leftOut).steps,
      domains: [],
      cases,
      keepGoing: true,
    });
    const { problems = [] } = parseObservation(lines[0]);
    const crashed = problems.flatMap(({ kind, step }) => (kind === "crash" && step >= mixedFrom ? [step] : []));
    if (crashed.length === 0) return leftOut;
    // Damage can make later steps crash too, so the first rounds trust only the crashes that come in one row.
    const inOneRow = mixedSteps(withoutSteps(set, leftOut)).filter((step) => step >= (crashed[0] ?? 0));
    leftOut.push(...(round < CAREFUL_ROUNDS ? crashed.filter((step, at) => step === inOneRow[at]) : crashed));
  }
}

/** What a stand-in needs of a traced call. An argument that the call left alone is null. */
export function answerOf({ call, value, after, out }: Traced, spec: Spec, keepsArguments = false): Answer {
  const changed = after?.map((arg, at) =>
    !keepsArguments && JSON.stringify(arg) === JSON.stringify(call.args[at]) ? null : arg,
  );
  return {
    value,
    after: changed?.some((arg) => arg !== null) ? changed : undefined,
    out: out && reword(out, spec.output.reword),
  };
}

function referenceSetup({ dice }: Spec, set: CaseSet, at: number): CaseSetup {
  const levels = set.faces && [set.faces.map((face) => levelFor(face, dice?.faces ?? 1))];
  return { ...setupOf(set, at, inputsAt(set.domains, at)), thenEnd: set.endOfInput ?? false, levels };
}

function plannedCase(spec: Spec, set: CaseSet, seen: Observation, setup: CaseSetup): PlannedCase {
  const effects = (seen.effects ?? []).map(
    (effect): PlannedEffect => ({
      ...answerOf(effect, spec, true),
      method: effect.call.method,
      before: callName(effect.call, spec.givenCalls),
      lines: effect.lines,
      draws: effect.draws,
    }),
  );
  // A generated script may be longer than its game, since its author cannot know when that ends.
  const input = (set.endOfInput ? setup.input : setup.input?.slice(0, seen.read ?? 0)) ?? [];
  return { input, seed: setup.seed ?? 0, rolls: set.distribution ? [] : rollsIn(spec, seen, setup), effects };
}

/**
 * Fresh static state for each of thousands of cases is slow in some languages, and few references keep any. So the
 * cases share it unless a sample of them goes otherwise when fresh. `verify` grades with fresh state throughout.
 */
async function runFresh(session: Session, request: Request): Promise<Run> {
  const count = caseCount(request.domains);
  if (request.cases || count <= FRESH_SAMPLE) return session.run(request);
  const run = await session.run({ ...request, state: "mayShare" });
  if (!run.shared) return run;
  const cases = spread(range(count), FRESH_SAMPLE + 1)
    .slice(1)
    .map((at) => ({ at }));
  const { lines } = await session.run({ ...request, cases, trace: false });
  return cases.every(({ at }, n) => lines[n] === run.lines[at]) ? run : session.run(request);
}

/** For each session of a reference, whether its runner was seen to agree with a plain run. */
const agreements = new WeakMap<Session, boolean>();

/** The runner's lines, unless the reference does otherwise when it is started as at home. One case is taken to show that. */
async function asAtHome(lines: string[], request: Request, session: Session): Promise<string[]> {
  const isSteered = (): boolean => lines.some((line) => parseObservation(line).draws);
  if (agreements.get(session) || !session.hasRunner || !session.canRunPlainly(request) || isSteered()) return lines;
  const [first] = await session.observe({ ...request, cases: request.cases?.slice(0, 1) ?? [{ at: 0 }], plain: true });
  agreements.set(session, !agreements.has(session) && isSameRun(parseObservation(lines[0]), first ?? { values: [] }));
  if (agreements.get(session)) return lines;
  const plain = await session.run({ ...request, plain: true });
  return lines.map((_, at) => plain.lines[at] ?? "");
}

/** Gives a line for every case: an empty one for those that were never reached. */
async function runPastLimits(session: Session, request: Request): Promise<Run> {
  const count = caseCount(request.domains);
  const all = request.cases ?? range(count).map((at) => ({ at }));
  const run = await runFresh(session, request);
  for (let stops = 1; run.lines.length < count && stops < (session.overruns.count > 0 ? MAX_STOPS : count); stops++) {
    const { lines, traced = [] } = await session.run({ ...request, cases: all.slice(run.lines.length) });
    Object.assign(run, { lines: run.lines.concat(lines), traced: (run.traced ?? []).concat(traced) });
  }
  session.overruns.count = 0;
  return { ...run, lines: range(count).map((at) => run.lines[at] ?? "") };
}
