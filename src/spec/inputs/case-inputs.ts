import { caseCount, range, spread } from "../../model/domains.ts";
import { Mistake } from "../../model/errors.ts";
import type { CaseSet } from "../../model/spec.ts";
import { showType, type ValueType } from "../../model/value-type.ts";
import type { Value } from "../../model/values.ts";
import { didYouMean } from "../../support/nearest.ts";
import { conform } from "../conform.ts";
import type { WrittenInput } from "../schema.ts";
import { parseType } from "../signature.ts";
import { dialogues } from "./dialogues.ts";
import { boundsOf, generateValues } from "./generated.ts";
import { listValues, MAX_CASES } from "./listed.ts";

/** Generated values are cut down so that all of their combinations come to about this many. */
const GENERATED_CASES = 1500;

/** The same values serve every case that names the same input, so that they are made and sent only once. */
export type InputCache = Map<string, Value[]>;

/** The variables of one case's `for`. Their values take the types of the parameters that they are passed to. */
export class CaseInputs {
  readonly names: string[];
  private readonly written: WrittenInput[];
  private readonly uses: ({ type: ValueType; what: string } | undefined)[] = [];
  private readonly cache: InputCache;

  constructor(variables: [name: string, written: WrittenInput][], cache: InputCache = new Map()) {
    this.names = variables.map(([name]) => name);
    this.written = variables.map(([, written]) => written);
    this.cache = cache;
  }

  /** A variable's values, as far as they are known before it has been given a type. */
  peek(at: number): Value[] {
    const input = this.written[at];
    return !input || input.any === true ? [] : this.valuesOf(at);
  }

  useAs(at: number, type: ValueType, what: string): void {
    if (at >= this.written.length) return;
    if (this.uses[at]) for (const value of this.valuesOf(at)) conform(value, type, what);
    this.uses[at] ??= { type, what };
    this.valuesOf(at);
  }

  /** Each variable's values, for a sequence, which draws from them and so never runs all of their combinations. */
  all(): Value[][] {
    return this.names.map((_, at) => this.valuesOf(at));
  }

  /** `repeat` adds a last domain that counts the runs. */
  finish(repeat: number | undefined): Pick<CaseSet, "domains" | "generated"> {
    const open = this.written.flatMap(({ any, sample }, at) => (any && !sample ? [at] : []));
    const fixed = caseCount(this.names.flatMap((_, at) => (open.includes(at) ? [] : [this.valuesOf(at)])));
    const most = Math.max(3, Math.floor((GENERATED_CASES / fixed) ** (1 / open.length)));
    const domains = this.names.map((_, at) => (open.includes(at) ? this.valuesOf(at, most) : this.valuesOf(at)));
    if (repeat) domains.push(range(repeat));
    if (caseCount(domains) > MAX_CASES)
      throw new Mistake(`This makes ${caseCount(domains)} cases; the limit is ${MAX_CASES}. Use "sample".`);
    const generated = this.written.flatMap((input, domain) =>
      input.any ? [{ domain, bounds: input.order ? undefined : boundsOf(input) }] : input.good ? [{ domain }] : [],
    );
    return { domains, generated: generated.length > 0 ? generated : undefined };
  }

  private valuesOf(at: number, most?: number): Value[] {
    const [input = {}, use] = [this.written[at], this.uses[at]];
    const type = typeof input.any === "string" ? parseType(input.any) : use?.type;
    const name = JSON.stringify([input, type && showType(type), use && showType(use.type), most]);
    const values =
      this.cache.get(name) ??
      this.make(input, type, most).map((value) => (use ? conform(value, use.type, use.what) : value));
    this.cache.set(name, values);
    return values;
  }

  private make(input: WrittenInput, type: ValueType | undefined, most: number | undefined): Value[] {
    if (input.good) return spread(dialogues(input), input.sample ?? Number.POSITIVE_INFINITY);
    if (!input.any) return listValues(input);
    if (type) return generateValues(type, input, most);
    throw new Mistake(
      'A variable is "any", but is passed to no method that gives it a type. Name one, as in { any: int }.',
    );
  }
}

/** The input that a variable is given by its name, or in one of the short forms. */
export function inputFor(
  input: string | unknown[] | WrittenInput,
  named: Record<string, WrittenInput> = {},
): WrittenInput {
  if (Array.isArray(input)) return { of: input };
  if (typeof input !== "string") return input;
  if (Object.hasOwn(named, input)) return named[input] ?? {};
  if (input === "any") return { any: true };
  if (input.includes("..")) return { of: input };
  throw new Mistake(`${input} is not under "inputs". ${didYouMean(input, [...Object.keys(named), "any"])}`);
}
