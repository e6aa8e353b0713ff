import { isPlayed, setupOf } from "../../grading/cases/setup.ts";
import { unrepresentable } from "../../grading/plan/agreement.ts";
import type { Running } from "../../grading/plan/reference.ts";
import { caseCount, inputsAt, range } from "../../model/domains.ts";
import { type CaseSetup, LIMITS, type Observation, type Problem } from "../../model/protocol.ts";
import { type CaseSet, type Spec, signatureOf, viewsOf } from "../../model/spec.ts";
import { calledIn, type MethodKey } from "../../model/steps.ts";
import { withoutTyping } from "../../model/transcript.ts";
import { kindOf, typeInside } from "../../model/value-type.ts";
import { findValue, numberIn, type Value } from "../../model/values.ts";
import { specIn } from "../../spec/read.ts";
import type { WrittenCase, WrittenSpec } from "../../spec/schema.ts";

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
}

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
  private readonly head: Partial<WrittenSpec>;

  constructor(head: Partial<WrittenSpec>, spec: Spec, reference: Running) {
    this.head = head;
    this.spec = spec;
    this.reference = reference;
  }

  /** The whole path of the reference's first file. */
  get firstFile(): string {
    return this.head.reference?.[0] ?? "";
  }

  setOf(written: WrittenCase): CaseSet {
    const rubric = { tried: { points: 1, ...written } };
    const spec = specIn({ path: this.firstFile, value: { ...this.head, rubric } });
    return spec.caseSets[spec.checks.flatMap(viewsOf)[0]?.set ?? 0] as CaseSet;
  }

  /** Runs every combination of the case's variables, up to the first that reaches a limit. */
  run(written: WrittenCase): Promise<Tried[]> {
    const set = this.setOf(written);
    const ats = range(caseCount(set.domains));
    return this.runWith(set, isPlayed(set) ? ats.map((at) => setupOf(set, at, inputsAt(set.domains, at))) : undefined);
  }

  async runOne(written: WrittenCase): Promise<Tried> {
    return (await this.run(written))[0] as Tried;
  }

  async runWith(set: CaseSet, setups: CaseSetup[] | undefined, trace = false): Promise<Tried[]> {
    const { session } = this.reference;
    const cases = setups?.map((setup) => ({ ...setup, thenEnd: setup.thenEnd ?? false }));
    const all = await session.observe({ steps: set.steps, domains: set.domains, cases, showDraws: true, trace });
    session.overruns.count = 0;
    return all.map((seen, n) => {
      const ending = this.endingOf(seen, set);
      if (ending === "fine") this.remember(seen, set);
      return { inputs: inputsAt(set.domains, setups?.[n]?.at ?? n), seen, ending };
    });
  }

  private endingOf(seen: Observation, set: CaseSet): Ending {
    const [problem] = seen.problems ?? [];
    if (problem?.kind === "starved") return "asks";
    if (problem) return LIMITS.includes(problem.kind) ? "huge" : this.isOnPurpose(problem) ? "refused" : "crashed";
    const printed = withoutTyping(seen.out ?? "");
    if (NONSENSE.test(JSON.stringify(seen.values) + printed)) return "nonsense";
    const isLarge = (value: Value, step: number): boolean => {
      const type = signatureOf(this.spec, calledIn(set.steps[step]))?.returnType;
      const element = type && kindOf(type) === "list" ? typeInside(type) : type;
      if (element && kindOf(element) === "real") return false;
      const largest = /^(long|BigInteger)$/i.test(element?.name ?? "") ? Number.MAX_SAFE_INTEGER : LARGEST_INT;
      return findValue(value, (part) => Math.abs(numberIn(part) ?? 0) > largest) !== undefined;
    };
    const wholeNumbers = printed.match(/(?<![\d.])\d{9,}(?![\d.])/g) ?? [];
    if (seen.values.some(isLarge) || wholeNumbers.some((digits) => Number(digits) > LARGEST_INT)) return "huge";
    if (printed.length > LONGEST_OUTPUT || JSON.stringify(seen.values).length > LONGEST_OUTPUT) return "huge";
    return unrepresentable(seen, this.spec) ? "opaque" : "fine";
  }

  /** An exception is part of the assignment if the reference throws it itself. */
  private isOnPurpose({ thrown, frames = [] }: Problem): boolean {
    const { program } = this.reference;
    const place = program.locate(frames);
    const line = program.sources.find(({ path }) => path === place?.file)?.text.split("\n")[(place?.line ?? 0) - 1];
    const name = thrown?.thrown[0];
    return Boolean(name && (thrown?.own || (/\b(throw|raise)\b/.test(line ?? "") && line?.includes(name))));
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
