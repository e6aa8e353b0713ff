import type { Program } from "../../languages/language.ts";
import { caseCount, inputsAt } from "../../model/domains.ts";
import { UsageError } from "../../model/errors.ts";
import { faceAt, levelFor, seededLevel } from "../../model/levels.ts";
import type { Plan, PlannedCase, PlannedSet, Throw } from "../../model/plan.ts";
import type { CaseSetup, Observation } from "../../model/protocol.ts";
import type { CaseSet, Spec } from "../../model/spec.ts";
import { reword } from "../../model/transcript.ts";
import type { Request, Run, Session } from "../../sandbox/session.ts";
import { describeProblem } from "../compare/problems.ts";
import { showValue } from "../compare/show.ts";
import { compareText } from "../compare/text.ts";
import { sameValue } from "../compare/values.ts";

/** The reference disagrees with its own spec. For `verify` that is a failure; for grading, a mistake in the spec. */
export class ReferenceFault extends UsageError {}

/** Larger sets compare pairs, whose answers no other method asks for. */
const MAX_TRACED_CASES = 10_000;
const FRESH_SAMPLE = 6;

/** Runs the reference on every case, and holds it to what the spec's author wrote down. */
export async function makePlan(spec: Spec, reference: Program, session: Session): Promise<Plan> {
  const plan: Plan = { sets: [], answers: {}, throwers: {} };
  for (const set of spec.caseSets) {
    const count = caseCount(set.domains);
    const isPlayed = set.input || set.faces || set.seed !== undefined;
    const cases = isPlayed ? Array.from({ length: count }, (_, at) => setupFor(spec, set, at)) : undefined;
    const { steps, domains, keepGoing } = set;
    const run = await runFresh(session, {
      steps,
      domains,
      keepGoing,
      cases,
      showDraws: true,
      trace: count <= MAX_TRACED_CASES,
    });
    for (const [method, answers] of Object.entries(run.answers ?? {})) {
      for (const answer of Object.values(answers)) answer.out &&= reword(answer.out, spec.output.reword);
      plan.answers[method] = Object.assign(plan.answers[method] ?? {}, answers);
    }
    plan.sets.push(planSet(spec, set, run.lines, cases, reference));
  }

  for (const { key, set, shows } of spec.dice?.throwers ?? []) {
    const planned = plan.sets[set];
    const { values, after } = JSON.parse(planned?.expected[0] ?? "{}") as Observation;
    const count = planned?.cases?.[0]?.throws[0]?.faces.length ?? 0;
    const into = after?.findIndex(Array.isArray) ?? -1;
    if (count === 0 || (into < 0 && values.at(-1) === null && !shows)) {
      const fix = 'It must draw at random, and return the faces, put them in its argument or print them after "shows".';
      throw new ReferenceFault(`${spec.caseSets[set]?.place}: The reference throws no dice in this call. ${fix}`);
    }
    plan.throwers[key] = { count, into, single: typeof values.at(-1) === "number" };
  }
  return plan;
}

/**
 * Fresh static state for each of thousands of cases is slow in Node, and few references keep any. So the cases share
 * it unless a sample of them goes otherwise when fresh. `verify` grades the reference with fresh state throughout.
 */
async function runFresh(session: Session, request: Request): Promise<Run> {
  const count = caseCount(request.domains);
  if (request.cases || count <= FRESH_SAMPLE) return session.run(request);
  const run = await session.run({ ...request, mayShare: true });
  if (!run.shared) return run;
  const cases = Array.from({ length: FRESH_SAMPLE }, (_, n) => ({
    at: count - 1 - Math.floor((n * count) / FRESH_SAMPLE),
  }));
  const { lines } = await session.run({ ...request, cases, trace: false });
  return cases.every(({ at }, n) => lines[n] === run.lines[at]) ? run : session.run(request);
}

function setupFor({ dice }: Spec, { input = [], domains, faces, seed = 1 }: CaseSet, at: number): CaseSetup {
  const inputs = inputsAt(domains, at);
  const lines = input.flatMap((line) => (typeof line === "string" ? line : [inputs[line.input]].flat().map(String)));
  return {
    at,
    input: lines,
    thenEnd: false,
    seed: seed + at,
    stream: faces?.map((face) => levelFor(face, dice?.faces ?? 1)),
  };
}

function planSet(
  spec: Spec,
  set: CaseSet,
  lines: string[],
  setups: CaseSetup[] | undefined,
  reference: Program,
): PlannedSet {
  const isPlain = (line: string): boolean =>
    !setups && set.literal.values.length === 0 && !/"(problems|draws|out)"/.test(line);
  const cases: PlannedCase[] = [];
  const expected = lines.map((line, at) => {
    if (isPlain(line)) return line;
    const seen = JSON.parse(line) as Observation;
    for (const printed of [seen, ...(seen.effects ?? [])]) printed.out &&= reword(printed.out, spec.output.reword);
    const setup = setups?.[at];
    const fault = disagreement(spec, set, seen, setup, reference);
    if (fault) throw new ReferenceFault(`${set.place}: ${fault}`);
    // A generated script may be longer than its game, since its author cannot know when that ends.
    const input = setup?.input?.slice(0, seen.read ?? 0) ?? [];
    if (setup)
      cases.push({ input, seed: setup.seed ?? 0, throws: throwsIn(spec, seen, setup), effects: seen.effects ?? [] });
    return JSON.stringify({
      values: seen.values,
      after: seen.after,
      out: seen.out,
      read: seen.read,
    } satisfies Observation);
  });
  return { expected, cases: setups && cases, changesArguments: lines.some((line) => line.includes('"after"')) };
}

function disagreement(
  spec: Spec,
  set: CaseSet,
  seen: Observation,
  setup: CaseSetup | undefined,
  reference: Program,
): string | undefined {
  const { transcript, values } = set.literal;
  const [problem] = seen.problems ?? [];
  const text =
    transcript === undefined ? undefined : compareText(reword(transcript, spec.output.reword), seen.out ?? "", []);
  if (text && text.verdict !== "same" && problem?.kind !== "crash") {
    const [wanted, printed] = [text.expectedLine, text.actualLine].map((line) =>
      line === undefined ? "nothing more" : JSON.stringify(line),
    );
    return `The transcript has ${wanted} where the reference prints ${printed}. Correct the transcript, its rolls or the reference.`;
  }
  if (problem) {
    const fix = problem.kind === "starved" ? "Add answers to the input" : "Correct the case";
    return `The reference ${describeProblem(problem, spec.limits, reference.locate(problem.frames ?? []))}. ${fix}, or the reference.`;
  }
  if (seen.draws && spec.dice && !setup) return 'The reference throws dice here. Give the case "rolls" or a "seed".';
  const wrong = values.find(([step, value]) => !sameValue(value, seen.values[step] ?? null));
  return (
    wrong &&
    `This expects ${showValue(wrong[1])}, but the reference returns ${showValue(seen.values[wrong[0]] ?? null)}. Correct one of them.`
  );
}

/** The reference draws once for each die, so its draws are the faces. They are grouped by the call that made them. */
function throwsIn({ dice }: Spec, { draws = [], effects = [] }: Observation, { stream, seed = 0 }: CaseSetup): Throw[] {
  if (!dice) return [];
  const calls = effects.filter(({ method }) => dice.throwers.some(({ key }) => key === method));
  const throws = new Map<unknown, Throw>();
  draws
    .flatMap((count, line) => new Array<number>(count).fill(line))
    .forEach((line, index) => {
      // Effects are listed as their calls end, so the last that holds a draw is the outermost.
      const call = calls.findLast((effect) => effect.draws[0] <= index && index < effect.draws[1]);
      const group = `${call?.draws[0]} ${line}`;
      const made = throws.get(group) ?? { faces: [], by: call?.method, lines: [call?.lines[0] ?? line, line] };
      made.faces.push(faceAt(stream?.[index % stream.length] ?? seededLevel(seed, index), dice.faces));
      throws.set(group, made);
    });
  return [...throws.values()];
}
