import { range } from "../../model/domains.ts";
import { parseKey, type Signature } from "../../model/signature.ts";
import { methodsOf } from "../../model/spec.ts";
import { kindOf, typeInside, type ValueType } from "../../model/value-type.ts";
import type { Declarations } from "./declarations.ts";
import type { Tryout } from "./tryout.ts";
import { everyday, isPlainType } from "./values.ts";

/** How many sets of everyday arguments a constructor is offered. */
const OFFERS = 12;

/** Finds calls of the reference's constructors that work. */
export class Objects {
  private readonly tryout: Tryout;
  private readonly declarations: Declarations;
  private readonly made = new Map<Signature, string[]>();

  constructor(tryout: Tryout, declarations: Declarations) {
    this.tryout = tryout;
    this.declarations = declarations;
  }

  /** The classes whose objects can stand for this one: itself, or else those that extend or implement it. */
  concrete(name: string): string[] {
    const { classes } = this.declarations;
    const own = classes.find((type) => type.name === name);
    if (!own?.isAbstract) return own ? [name] : [];
    return classes
      .filter((type) => [type.extends, ...(type.implements ?? [])].includes(name))
      .flatMap((type) => this.concrete(type.name));
  }

  /** Of those that take no object of the class itself, the constructor that takes most. */
  mainConstructor(className: string): Signature | undefined {
    const weight = ({ takes }: Signature): number => (takes.some(({ name }) => name === className) ? -1 : takes.length);
    return methodsOf(className, this.tryout.spec)
      .filter(({ name }) => name === "new")
      .sort((a, b) => weight(b) - weight(a))[0];
  }

  /** Objects of a class, or of each that can stand for it in turn. */
  async samplesOf(name: string): Promise<string[]> {
    const lists: string[][] = [];
    for (const className of this.concrete(name)) {
      const maker = this.mainConstructor(className);
      if (maker) lists.push(await this.madeBy(maker));
    }
    return range(OFFERS).flatMap((nth) => lists.flatMap((list) => list[nth] ?? []));
  }

  /** First two objects that differ in everything, then those that differ from the first in one argument. */
  async madeBy(maker: Signature): Promise<string[]> {
    const known = this.made.get(maker);
    if (known) return known;
    // A constructor that needs an object of its own class finds none yet.
    this.made.set(maker, []);
    const write = (args: string[]): string => `new ${parseKey(maker.key).className}(${args.join(", ")})`;
    const works = async (args: string[]): Promise<boolean> =>
      (await this.tryout.runOne({ call: `it = ${write(args)}` })).ending === "fine";
    const working: string[][] = [];
    for (const nth of range(OFFERS)) {
      const args = await this.argumentsFor(maker, nth);
      if (args && (await works(args))) working.push(args);
    }
    const [first = []] = working;
    const likeness = (args: string[]): number => args.filter((arg, at) => arg === first[at]).length;
    const [second = []] = working.toSorted((a, b) => likeness(a) - likeness(b));
    const rows = working.length > 0 ? [first, second] : [];
    for (const args of second.map((other, at) => first.with(at, other))) if (await works(args)) rows.push(args);
    const samples = [...new Set(rows.map(write))];
    this.made.set(maker, samples);
    return samples;
  }

  /** The nth set of everyday arguments. Undefined if one of them cannot be made. */
  async argumentsFor({ takes }: Signature, nth: number): Promise<string[] | undefined> {
    const args: (string | undefined)[] = [];
    for (const [at, type] of takes.entries()) args.push(await this.valueOf(type, nth + 2 * at));
    return args.every((arg) => arg !== undefined) ? args : undefined;
  }

  async valueOf(type: ValueType, nth: number): Promise<string | undefined> {
    const { enums } = this.declarations;
    if (isPlainType(type, enums)) return everyday(type, nth, enums);
    if (kindOf(type) === "named") {
      const samples = await this.samplesOf(type.name);
      return samples[nth % samples.length] ?? (this.concrete(type.name).length > 0 ? "null" : undefined);
    }
    const elements: (string | undefined)[] = [];
    for (const more of kindOf(type) === "list" ? range(3) : [])
      elements.push(await this.valueOf(typeInside(type), nth + more));
    return elements.length > 0 && !elements.includes(undefined) ? `{${elements.join(", ")}}` : undefined;
  }
}
