import { levelFor } from "../../model/levels.ts";
import type { PlannedCase, PlannedSet } from "../../model/plan.ts";
import { type CaseSetup, calledIn, type MethodKey, type Observation, type Step } from "../../model/protocol.ts";
import type { CaseSet, Habit } from "../../model/spec.ts";
import { reword, typedIn } from "../../model/transcript.ts";
import type { Request, Run } from "../../sandbox/session.ts";
import { compareText } from "../compare/text.ts";
import { Probe } from "../randomness/probe.ts";
import { Steering } from "../randomness/steering.ts";
import { methodsAfterLeftover } from "./leftover.ts";
import type { Paper } from "./paper.ts";
import { type Remedy, remedyKey, standInsFor } from "./remedy.ts";

export interface SetRun {
  entered: MethodKey[];
  /** The cases that did not go exactly as the reference's did. Without `seen`, a limit came before their turn. */
  differing: Differing[];
}

export interface Differing {
  at: number;
  expected: Observation;
  seen?: Observation;
  setup: CaseSetup;
}

/** Puts a spec's cases to one submission, with the dice steered in the way that it draws them. Each run is made once. */
export class Sitting {
  /** The habits that this submission has. */
  readonly habits: Habit[] = [];
  private readonly paper: Paper;
  private readonly runs = new Map<string, SetRun>();
  private readonly steerings = new Map<string, Steering>();
  private afterLeftover = new Set<MethodKey>();

  constructor(paper: Paper) {
    this.paper = paper;
  }

  /** A method has a habit if it begins with that exchange. Its cases then begin with it too. */
  async findHabits(): Promise<void> {
    const { spec, plan } = this.paper;
    this.afterLeftover = await methodsAfterLeftover(this.paper);
    for (const habit of spec.habits) {
      const index = spec.caseSets.findIndex((set) => calledIn(set.steps.at(-1)) === habit.method);
      const set = spec.caseSets[index];
      if (!set) continue;
      const input = [...typedIn(habit.first), ...(plan.sets[index]?.cases?.[0]?.input ?? [])];
      const [line = "{}"] = (await this.put({ steps: set.steps, domains: set.domains, cases: [{ at: 0, input }] }))
        .lines;
      const first = reword(habit.first, spec.output.reword);
      const text = compareText(first, (JSON.parse(line) as Observation).out ?? "", []);
      if (text.verdict !== "different" || text.expectedLine === undefined) this.habits.push({ ...habit, first });
    }
  }

  async steeringOf(key: MethodKey, remedy: Remedy): Promise<Steering> {
    const { spec, plan } = this.paper;
    const name = `${key} ${remedyKey(remedy)}`;
    const known = this.steerings.get(name);
    if (known) return known;
    const thrower = spec.dice?.throwers.find((other) => other.key === key);
    const [throwing, set] = [plan.throwers[key], spec.caseSets[thrower?.set ?? -1]];
    if (!thrower || !throwing || !set) throw new Error(`${key} is not a thrower of this spec`);
    const standIns = standInsFor(remedy, this.paper);
    const probe = new Probe(
      thrower,
      throwing,
      set,
      (request) => this.put({ ...request, standIns }),
      typedIn(this.openingOf(key)),
    );
    const steering = await Steering.learn(probe, spec.dice?.faces ?? 1);
    this.steerings.set(name, steering);
    return steering;
  }

  /** Runs a whole set or, with `only`, those of its cases. */
  async run(index: number, remedy: Remedy, only?: number[]): Promise<SetRun> {
    const name = `${index} ${remedyKey(remedy)} ${only?.join()}`;
    const run = this.runs.get(name) ?? (await this.runAfresh(index, remedy, only));
    this.runs.set(name, run);
    return run;
  }

  /** Runs cases of a set with draws of the caller's choosing. */
  async replay(index: number, remedy: Remedy, cases: CaseSetup[]): Promise<Observation[]> {
    const { spec } = this.paper;
    const { steps, domains } = spec.caseSets[index] as CaseSet;
    const { lines } = await this.put({ steps, domains, cases, standIns: standInsFor(remedy, this.paper) });
    return lines.map((line) => JSON.parse(line) as Observation);
  }

  private put(request: Request, usual?: string[]): Promise<Run> {
    const leftover = this.afterLeftover.has(calledIn(request.steps.at(-1)) ?? "");
    const cases = leftover ? request.cases?.map((setup) => ({ ...setup, leftover })) : request.cases;
    return this.paper.session.run({ ...request, cases }, usual);
  }

  private async runAfresh(index: number, remedy: Remedy, only: number[] | undefined): Promise<SetRun> {
    const { spec, plan, isReference } = this.paper;
    const set = spec.caseSets[index] as CaseSet;
    const planned = plan.sets[index] as PlannedSet;
    const opening = this.openingOf(calledIn(set.steps.at(-1)));
    const ats = only ?? everyCase(planned);
    const cases = planned.cases
      ? await this.setUp(planned.cases, ats, typedIn(opening), remedy)
      : only?.map((at) => ({ at }));
    const mayShare = !cases && !isReference && ats.length > 1;
    const request = {
      steps: this.stepsOf(set),
      domains: set.domains,
      keepGoing: set.keepGoing,
      standIns: standInsFor(remedy, this.paper),
    };
    const { lines, entered, shared } = await this.put(
      { ...request, cases, mayShare },
      only ? undefined : planned.expected,
    );
    if (lines === planned.expected && !opening) return { entered, differing: [] };

    // A case that went as the reference's did is right. Any other may have suffered from what an earlier one left behind.
    const doubtful = shared ? ats.filter((at) => lines[at] !== planned.expected[at]) : [];
    if (doubtful.length > 0 && lines.length > 1) {
      const fresh = await this.run(index, remedy, doubtful);
      return { ...fresh, entered: [...entered, ...fresh.entered] };
    }

    const differing: Differing[] = [];
    ats.forEach((at, n) => {
      const [line, wanted = "{}"] = [lines[n], planned.expected[at]];
      if (line === wanted && !opening) return;
      const expected = JSON.parse(wanted) as Observation;
      const seen = line === undefined ? undefined : (JSON.parse(line) as Observation);
      if (opening)
        Object.assign(expected, {
          out: opening + (expected.out ?? ""),
          read: typedIn(opening).length + (expected.read ?? 0),
        });
      if (isReference && seen?.out) seen.out = reword(seen.out, spec.output.reword);
      differing.push({ at, expected, seen, setup: cases?.[n] ?? { at } });
    });
    return { entered, differing };
  }

  /** A missing method that is called only to set the scene is no fault of the method being checked. */
  private stepsOf({ steps, keepGoing }: CaseSet): Step[] {
    const isMissing = ({ save, expression }: Step): boolean =>
      !save && "call" in expression && !this.paper.program.bindings[expression.call];
    return steps.map((step, at) =>
      !keepGoing && at < steps.length - 1 && isMissing(step) ? { expression: { value: null } } : step,
    );
  }

  private async setUp(
    planned: PlannedCase[],
    ats: number[],
    firstAnswers: string[],
    remedy: Remedy,
  ): Promise<CaseSetup[]> {
    const { dice } = this.paper.spec;
    const cases = ats.map((at) => {
      const { input, throws, ...rest } = planned[at] as PlannedCase;
      return {
        ...rest,
        at,
        input,
        throws: throws.map((made) => ({
          made,
          answer: made.lines[1] > made.lines[0] ? input[made.lines[1] - 1] : undefined,
        })),
      };
    });
    const all = cases.flatMap(({ throws }) => throws);
    const steerings = new Map<MethodKey | undefined, Steering>();
    for (const by of new Set(all.map(({ made }) => made.by))) {
      const key = by ?? dice?.throwers[0]?.key;
      // A stand-in that follows the reference's own call needs no draws.
      if (!key || (remedy.has(key) && all.some(({ made, answer }) => made.by === by && answer !== undefined))) continue;
      const steering = await this.steeringOf(key, remedy);
      if (by) await steering.prepare(all.filter(({ made }) => made.by === by));
      steerings.set(by, steering);
    }

    return cases.map(({ at, input, seed, effects, throws: planned }) => {
      const throws: number[][] = Array.from({ length: firstAnswers.length + input.length + 1 }, () => []);
      for (const { made, answer } of planned) {
        const steering = steerings.get(made.by);
        const plain = steering?.inOrder(made.faces) ?? made.faces.map((face) => levelFor(face, dice?.faces ?? 1));
        const { early, late } = made.by && steering ? steering.recipe(made.faces, answer) : { early: [], late: plain };
        const end = firstAnswers.length + made.lines[1];
        for (let line = made.lines[0]; line < end; line++) throws[line]?.push(...early);
        throws[end]?.push(...late);
      }
      return {
        at,
        seed,
        throws,
        input: [...firstAnswers, ...input],
        effects: effects.filter(({ method }) => remedy.has(method)),
      };
    });
  }

  private openingOf(key: MethodKey | undefined): string {
    return this.habits.find(({ method }) => method === key)?.first ?? "";
  }
}

const numbered = new WeakMap<PlannedSet, number[]>();

function everyCase(planned: PlannedSet): number[] {
  const ats = numbered.get(planned) ?? planned.expected.map((_, at) => at);
  numbered.set(planned, ats);
  return ats;
}
