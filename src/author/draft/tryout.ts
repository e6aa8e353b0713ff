import { isPlayed, setupOf } from "../../grading/cases/setup.ts";
import { stretchesOf } from "../../grading/compare/prompts/stretches.ts";
import { unrepresentable } from "../../grading/plan/agreement.ts";
import { type Running, withReference } from "../../grading/plan/reference.ts";
import type { Toolchains } from "../../grading/toolchains.ts";
import type { Program } from "../../languages/language.ts";
import { caseCount, inputsAt, range } from "../../model/domains.ts";
import type { Notation } from "../../model/notation.ts";
import { type CaseSetup, LIMITS, type Observation, type Problem } from "../../model/protocol.ts";
import { parseKey } from "../../model/signature.ts";
import { type CaseSet, type Spec, signatureOf, viewsOf } from "../../model/spec.ts";
import { calledIn, type MethodKey } from "../../model/steps.ts";
import { typedIn, withoutTyping } from "../../model/transcript.ts";
import { kindOf, typeInside } from "../../model/value-type.ts";
import { findValue, numberIn, type Value } from "../../model/values.ts";
import type { Request } from "../../sandbox/session.ts";
import { specIn } from "../../spec/read.ts";
import type { WrittenCase, WrittenSpec } from "../../spec/schema.ts";
import { Coverage, MAX_PASSES } from "./coverage.ts";
import { Chance } from "./search/chance.ts";

/** How a case ended. Only `fine` ones, and those that the reference `refused` on purpose, are fair to ask for. */
export type Ending =
  | "fine"
  | "refused"
  | "crashed"
  /** It wants another line of input. */
  | "asks"
  /** It reached a limit, or gave a number so large that it may have overflowed. */
  | "huge"
  /** It gave NaN or the like, which is how this reference happens to meet an input that has no answer. */
  | "nonsense"
  /** Its result cannot be compared. */
  | "opaque";

export interface Tried {
  inputs: Value[];
  seen: Observation;
  ending: Ending;
  /** The sites of the reference that it reached, where that was followed. */
  sites?: number[];
}

/** Puts a question that only the handout can answer. Each is worded so that no is the lenient reading. */
export type Ask = (question: string) => Promise<boolean>;

/** Nearly all overflows of an int land beyond this. */
const LARGEST_INT = 2 ** 29;
const LONGEST_OUTPUT = 4000;
const NONSENSE = /\b(NaN|nan|Infinity|inf|undefined|214748364[78]|922337203685477580[78])\b|[eE][-+]?3(08|24)\b/;

/** Tries cases, written as in a spec, on the reference. */
export class Tryout {
  /** The spec so far: it has the classes and their methods. */
  readonly spec: Spec;
  readonly reference: Running;
  /** Some of what each method has returned. */
  readonly results = new Map<MethodKey, Value[]>();
  readonly chance = new Chance();
  readonly coverage: Coverage | undefined;
  private readonly head: Partial<WrittenSpec>;

  private constructor(head: Partial<WrittenSpec>, spec: Spec, reference: Running, coverage: Coverage | undefined) {
    this.head = head;
    this.spec = spec;
    this.reference = reference;
    this.coverage = coverage;
  }

  /** Lends `use` the spec's reference. Cases that it writes are read as part of `head`. */
  static with<T>(
    spec: Spec,
    head: Partial<WrittenSpec>,
    toolchains: Toolchains,
    use: (tryout: Tryout) => Promise<T>,
  ): Promise<T> {
    return withReference(spec, toolchains, async (program, session) => {
      const coverage = await Coverage.start(program, spec, toolchains);
      return use(new Tryout(head, spec, { program, session }, coverage)).finally(() =>
        coverage?.running.session.close(),
      );
    });
  }

  get notation(): Notation {
    return this.reference.program.notation;
  }

  /** The whole path of the reference's first file. */
  get firstFile(): string {
    return this.head.reference?.[0] ?? "";
  }

  setOf(written: WrittenCase): CaseSet {
    const [{ key = "", name = "" } = {}] = this.spec.methods;
    // Nothing is charged here, but a case that only reads attributes must still name a method.
    const rubric = { tried: { points: 1, judges: `${parseKey(key).className}.${name}`, ...written } };
    const spec = specIn({ path: this.firstFile, value: { ...this.head, rubric } });
    return spec.caseSets[spec.checks.flatMap(viewsOf)[0]?.set ?? 0] as CaseSet;
  }

  /** Runs every combination of the case's variables, up to the first that reaches a limit. */
  run(written: WrittenCase): Promise<Tried[]> {
    const set = this.setOf(written);
    return this.runWith(set, isPlayed(set) ? setupsOf(set) : undefined);
  }

  async runOne(written: WrittenCase): Promise<Tried> {
    return (await this.run(written))[0] as Tried;
  }

  async runWith(set: CaseSet, setups: CaseSetup[] | undefined, trace = false): Promise<Tried[]> {
    const { session } = this.reference;
    const all = await session.observe({ ...requestFor(set, setups), trace });
    session.overruns.count = 0;
    return all.map((seen, n) => this.triedOf(seen, set, setups?.[n]?.at ?? n, this.reference.program));
  }

  /** Runs one case, and finds out which of the reference's code it reaches. */
  async follow(set: CaseSet, setup = setupOf(set, 0, inputsAt(set.domains, 0))): Promise<Tried> {
    if (!this.coverage) return (await this.runWith(set, [setup]))[0] as Tried;
    const { all, sites } = await this.coverage.observe(requestFor(set, [setup]), MAX_PASSES);
    return { ...this.triedOf(all[0] as Observation, set, setup.at, this.coverage.running.program), sites };
  }

  /** The sites that these cases reach between them. */
  async sitesOf(set: CaseSet, setups: CaseSetup[]): Promise<number[]> {
    return (await this.coverage?.observe(requestFor(set, setups), 2 ** 30))?.sites ?? [];
  }

  private triedOf(seen: Observation, set: CaseSet, at: number, program: Program): Tried {
    const ending = this.endingOf(seen, set, program);
    if (ending === "fine") this.remember(seen, set);
    return { inputs: inputsAt(set.domains, at), seen, ending };
  }

  private endingOf(seen: Observation, set: CaseSet, program: Program): Ending {
    const [problem] = seen.problems ?? [];
    if (problem?.kind === "starved") return "asks";
    if (problem) return LIMITS.includes(problem.kind) ? "huge" : isOnPurpose(problem, program) ? "refused" : "crashed";
    const printed = withoutTyping(seen.out ?? "");
    if (NONSENSE.test(JSON.stringify(seen.values) + printed)) return "nonsense";
    const isLarge = (value: Value, step: number): boolean => {
      const type = signatureOf(this.spec, calledIn(set.steps[step]))?.returnType;
      const element = type && kindOf(type) === "list" ? typeInside(type) : type;
      if (element && kindOf(element) === "real") return false;
      const largest = /^(long|BigInteger)$/i.test(element?.name ?? "") ? Number.MAX_SAFE_INTEGER : LARGEST_INT;
      return findValue(value, (part) => Math.abs(numberIn(part) ?? 0) > largest) !== undefined;
    };
    // A long number that was typed and is only repeated, such as an account's, has not overflowed.
    const typed = typedIn(seen.out ?? "").join(" ");
    const wholeNumbers = (printed.match(/(?<![\d.])\d{9,}(?![\d.])/g) ?? []).filter((one) => !typed.includes(one));
    if (seen.values.some(isLarge) || wholeNumbers.some((digits) => Number(digits) > LARGEST_INT)) return "huge";
    if (printed.length > LONGEST_OUTPUT || JSON.stringify(seen.values).length > LONGEST_OUTPUT) return "huge";
    return unrepresentable(seen, this.spec) ? "opaque" : "fine";
  }

  private remember({ values }: Observation, { steps }: CaseSet): void {
    values.forEach((value, step) => {
      const key = calledIn(steps[step]) ?? "";
      const known = this.results.get(key) ?? [];
      if (value !== null && known.length < 2000) known.push(value);
      this.results.set(key, known);
    });
  }
}

export function setupsOf(set: CaseSet): CaseSetup[] {
  return range(caseCount(set.domains)).map((at) => setupOf(set, at, inputsAt(set.domains, at)));
}

/** Whether a run gave no answer: it printed nothing after its last read, and returned nothing or an empty text. */
export function isBlank({ seen, ending }: Tried): boolean {
  const printed = stretchesOf(seen.out ?? "").at(-1) ?? "";
  return ending === "fine" && !printed.trim() && !seen.after && !seen.files && (seen.values.at(-1) ?? "") === "";
}

function requestFor({ steps, domains, keepGoing, mixedFrom }: CaseSet, setups: CaseSetup[] | undefined): Request {
  const cases = setups?.map((setup) => ({ ...setup, thenEnd: setup.thenEnd ?? false }));
  return { steps, domains, cases, showDraws: true, keepGoing: keepGoing || mixedFrom !== undefined };
}

/** An exception is part of the assignment if the reference throws it itself. */
function isOnPurpose({ thrown, frames = [] }: Problem, program: Program): boolean {
  const place = program.locate(frames);
  const line = program.sources.find(({ path }) => path === place?.file)?.text.split("\n")[(place?.line ?? 0) - 1];
  const name = thrown?.thrown[0];
  return Boolean(name && (thrown?.own || (/\b(throw|raise)\b/.test(line ?? "") && line?.includes(name))));
}
