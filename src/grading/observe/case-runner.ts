import { inputsAt } from "../../model/domains.ts";
import { type CaseSetup, type Observation, parseObservation } from "../../model/protocol.ts";
import { sameValue } from "../../model/same-value.ts";
import type { CaseSet, RandomMethod } from "../../model/spec.ts";
import { calledIn, type MethodKey, type Step } from "../../model/steps.ts";
import { reword, typedIn } from "../../model/transcript.ts";
import { sorted } from "../../model/values.ts";
import type { Request, Run } from "../../sandbox/session.ts";
import { type Modes, nameOfModes } from "../cases/modes.ts";
import { setupOf } from "../cases/setup.ts";
import { type Cases, caseNumbers, type Testbed } from "../cases/testbed.ts";
import { drawsFor, inOneList } from "./randomness/draws.ts";
import { Probe } from "./randomness/probe.ts";
import { Steering } from "./randomness/steering.ts";
import type { ReadingStyle } from "./reading-style.ts";
import { StandIns } from "./stand-ins/stand-ins.ts";

export interface SetRun {
  entered: MethodKey[];
  /** The cases that did not go exactly as the reference's did. */
  differing: Differing[];
}

export interface Differing {
  at: number;
  expected: Observation;
  /** Absent if a limit came before its turn. */
  seen?: Observation;
  setup: CaseSetup;
}

export interface Selection {
  /** These cases, and not the whole set. */
  only?: number[];
  /** Report a case even if it went exactly as planned. */
  everyCase?: boolean;
}

const MAX_LIMITS_PASSED = 20;

/** Runs the cases of one submission, with the dice steered in the way that it draws them. Each run is made once. */
export class CaseRunner {
  readonly bed: Testbed;
  readonly readingStyle: ReadingStyle;
  private readonly standIns: StandIns;
  private readonly runs = new WeakMap<Cases, Map<string, SetRun>>();
  private readonly steerings = new Map<string, Steering>();
  /** For each random method that has given outcomes of its own, whether they were always in order. */
  private readonly seenInOrder = new Map<MethodKey, boolean>();

  constructor(bed: Testbed, readingStyle: ReadingStyle) {
    this.bed = bed;
    this.readingStyle = readingStyle;
    this.standIns = new StandIns(bed, (method) => this.leavesInOrder(method));
  }

  /** The runner whose outputs show what this program's prompts look like. */
  get promptSource(): CaseRunner {
    return this;
  }

  async run(cases: Cases, modes: Modes, selection: Selection = {}): Promise<SetRun> {
    const name = `${nameOfModes(modes)} ${selection.only?.join()} ${selection.everyCase}`;
    const known = this.runs.get(cases) ?? new Map<string, SetRun>();
    const run = known.get(name) ?? (await this.runAfresh(cases, modes, selection));
    this.runs.set(cases, known.set(name, run));
    return run;
  }

  /** A limit ends a batch. This goes on with the cases after it, for a check in which each earns points of its own. */
  async runPastLimits(cases: Cases, modes: Modes, selection: Selection): Promise<SetRun> {
    const run = await this.run(cases, modes, selection);
    let { differing } = run;
    for (let turn = 0; turn < MAX_LIMITS_PASSED; turn++) {
      const from = differing.findIndex(({ seen }) => !seen);
      if (from < 0) break;
      const rest = await this.run(cases, modes, { ...selection, only: differing.slice(from).map(({ at }) => at) });
      differing = [...differing.slice(0, from), ...rest.differing];
    }
    return { ...run, differing };
  }

  /** Runs cases of a set in a way of the caller's choosing. */
  async replay(cases: Cases, modes: Modes, request: Partial<Request>): Promise<Observation[]> {
    return (await this.put(cases, modes, request)).lines.map(parseObservation);
  }

  /** The same, with the observations still as JSON. If they are exactly `usual`, that very array comes back. */
  put(cases: Cases, modes: Modes, more: Partial<Request>, usual?: string[]): Promise<Run> {
    const { set } = cases;
    const request = { steps: this.stepsOf(set), domains: set.domains, keepGoing: set.keepGoing, ...more };
    return this.bed.session.run({ ...this.withLeftover(request), ...this.standIns.for(modes, cases) }, usual);
  }

  async steeringOf(randomMethod: RandomMethod, modes: Modes): Promise<Steering> {
    const name = `${randomMethod.set} ${nameOfModes(modes)}`;
    const known = this.steerings.get(name);
    if (known) return known;
    const steering = await Steering.learn(this.probeOf(randomMethod, modes));
    this.steerings.set(name, steering);
    const given = modes.has(randomMethod.key) ? [] : steering.survey.trials.filter(({ problem }) => !problem);
    // It may sort by a faulty method, and so be in order only once that is stood in for.
    if (given.length > 0 && !this.seenInOrder.get(randomMethod.key))
      this.seenInOrder.set(
        randomMethod.key,
        given.every(({ shown }) => sameValue(shown, sorted(shown))),
      );
    return steering;
  }

  /** Where arguments may be sorted, a random method is taken to sort its own until it has been seen not to. */
  leavesInOrder(method: MethodKey): boolean {
    const { spec, plan } = this.bed;
    return spec.maySortArguments && method in plan.randomMethods && (this.seenInOrder.get(method) ?? true);
  }

  probeOf(randomMethod: RandomMethod, modes: Modes): Probe {
    const { spec, plan, session } = this.bed;
    const [shape, set] = [plan.randomMethods[randomMethod.key], spec.caseSets[randomMethod.set]];
    if (!shape || !set) throw new Error(`${randomMethod.key} is not a random method of this spec`);
    const run = (request: Request): Promise<Run> =>
      session.run({ ...this.withLeftover(request), ...this.standIns.for(modes) });
    return new Probe(randomMethod, shape, set, run, typedIn(this.readingStyle.openingOf(randomMethod.key)));
  }

  /** The surroundings of some of a set's cases, with this submission's draws. Undefined if they need none. */
  async setUp({ set, planned }: Cases, ats: number[], modes: Modes): Promise<CaseSetup[] | undefined> {
    if (!planned.cases) return undefined;
    const firstAnswers = typedIn(this.readingStyle.openingOf(calledIn(set.steps.at(-1))));
    const chosen = ats.flatMap((at) => planned.cases?.[at] ?? []);
    const draws = await drawsFor(chosen, {
      spec: this.bed.spec,
      modes,
      skipped: firstAnswers.length,
      steeringOf: (randomMethod) => this.steeringOf(randomMethod, modes),
    });
    return chosen.map(({ input, seed }, n) => {
      const at = ats[n] ?? 0;
      return { ...setupOf(set, at, inputsAt(set.domains, at)), input: [...firstAnswers, ...input], seed, ...draws[n] };
    });
  }

  private async runAfresh(cases: Cases, modes: Modes, { only, everyCase }: Selection): Promise<SetRun> {
    const { set, planned } = cases;
    const { spec, isReference } = this.bed;
    const ats = only ?? caseNumbers(planned);
    if (ats.length === 0) return { entered: [], differing: [] };
    const isWhole = !only && ats.length === planned.expected.length;
    const setups = (await this.setUp(cases, ats, modes)) ?? (isWhole ? undefined : ats.map((at) => ({ at })));
    const state = !planned.cases && !only && !isReference && ats.length > 1 ? "mayShare" : undefined;
    const { lines, entered, shared } = await this.put(
      cases,
      modes,
      { cases: setups, state },
      isWhole ? planned.expected : undefined,
    );
    const opening = this.readingStyle.openingOf(calledIn(set.steps.at(-1)));
    const mustReport = Boolean(opening || everyCase);
    if (lines === planned.expected && !mustReport) return { entered, differing: [] };

    // A case that went as the reference's did is right. Any other may have suffered from what an earlier one left behind.
    const doubtful =
      shared && lines.length > 1 ? ats.filter((at, n) => mustReport || lines[n] !== planned.expected[at]) : [];
    if (doubtful.length > 0) {
      const fresh = await this.run(cases, modes, { only: doubtful, everyCase });
      return { ...fresh, entered: [...entered, ...fresh.entered] };
    }

    const differing = ats.flatMap((at, n): Differing[] => {
      const line = lines[n];
      if (line === planned.expected[at] && !mustReport) return [];
      const expected = parseObservation(planned.expected[at]);
      const seen = line === undefined ? undefined : parseObservation(line);
      if (opening)
        Object.assign(expected, {
          out: opening + (expected.out ?? ""),
          read: typedIn(opening).length + (expected.read ?? 0),
        });
      return [{ at, expected, seen, setup: setups?.[n] ?? { at } }];
    });
    await this.redoWithOneList(cases, modes, differing);
    for (const { seen } of isReference ? differing : []) if (seen?.out) seen.out = reword(seen.out, spec.output.reword);
    return { entered, differing };
  }

  /** A program that takes all of its input at once draws after the last line, so it needs all of the draws there. */
  private async redoWithOneList(cases: Cases, modes: Modes, differing: Differing[]): Promise<void> {
    const greedy = differing.filter(
      ({ seen, setup }) => seen?.sawEnd && setup.levels?.slice(0, -1).some(({ length }) => length > 0),
    );
    if (greedy.length === 0) return;
    for (const one of greedy) one.setup = inOneList(one.setup);
    const again = await this.replay(cases, modes, { cases: greedy.map(({ setup }) => setup) });
    for (const [n, one] of greedy.entries()) one.seen = again[n];
  }

  private withLeftover(request: Request): Request {
    const leftover = this.readingStyle.expectsLeftover(calledIn(request.steps.at(-1)));
    return leftover ? { ...request, cases: request.cases?.map((setup) => ({ ...setup, leftover })) } : request;
  }

  /** A missing method that is called only to set the scene is no fault of the method being checked. */
  private stepsOf({ steps, keepGoing }: CaseSet): Step[] {
    const isMissing = ({ save, expression }: Step): boolean =>
      !save && "call" in expression && !this.bed.program.bindings[expression.call];
    return steps.map((step, at) =>
      !keepGoing && at < steps.length - 1 && isMissing(step) ? { expression: { value: null } } : step,
    );
  }
}
