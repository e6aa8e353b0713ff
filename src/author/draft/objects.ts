import { observersOf } from "../../languages/match/links.ts";
import { range } from "../../model/domains.ts";
import { parseKey, type Signature } from "../../model/signature.ts";
import { methodsOf } from "../../model/spec.ts";
import { kindOf, typeInside, type ValueType } from "../../model/value-type.ts";
import type { Value } from "../../model/values.ts";
import { fit } from "../../spec/conform.ts";
import { cluesTo } from "./clues.ts";
import type { Declarations } from "./declarations.ts";
import { literal } from "./step-text.ts";
import type { Tryout } from "./tryout.ts";
import { everyday, isPlainType } from "./values.ts";
import { variedRows } from "./varied-calls.ts";

/** How many sets of everyday arguments a constructor is offered. */
const OFFERS = 12;
const VARIED_OBJECTS = 10;
/** The size that a grid is given, and some places that it has whether they count from 0 or from 1. */
export const GRID_SIZE = 5;
const PLACES = [
  [1, 1],
  [2, 1],
  [2, 2],
  [1, 2],
];

/** Finds calls of the reference's constructors that work. */
export class Objects {
  private readonly tryout: Tryout;
  private readonly declarations: Declarations;
  /** The methods that take a place in their object, such as a row and a column. */
  readonly takingPlaces = new Set<Signature>();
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

  /** The same for trying these methods. If they refuse everyday numbers and take small ones, the objects are kept small. */
  async samplesFor(className: string, methods: Signature[]): Promise<string[]> {
    const samples = await this.samplesOf(className);
    const worksOn = async (method: Signature): Promise<boolean> => {
      for (const nth of range(PLACES.length)) {
        const call = `it.${method.name}(${(await this.argumentsFor(method, nth))?.join(", ")})`;
        if ((await this.tryout.runOne({ setup: `it = ${samples[0]}`, call })).ending !== "fine") return false;
      }
      return true;
    };
    for (const method of samples.length > 0 ? methods : []) {
      if (method.takes.filter((type) => kindOf(type) === "whole").length < 2 || (await worksOn(method))) continue;
      this.takingPlaces.add(method);
      if (!(await worksOn(method))) this.takingPlaces.delete(method);
    }
    if (!methods.some((method) => this.takingPlaces.has(method))) return samples;
    return [...new Set(samples.map((sample) => sample.replace(/\b\d{3,}\b/g, String(GRID_SIZE))))];
  }

  /** First two objects that differ in everything, then those that differ from the first in one argument. */
  async madeBy(maker: Signature): Promise<string[]> {
    const known = this.made.get(maker);
    if (known) return known;
    // A constructor that needs an object of its own class finds none yet.
    this.made.set(maker, []);
    const write = (args: string[]): string =>
      `${this.tryout.notation.construct}${parseKey(maker.key).className}(${args.join(", ")})`;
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
    // Arguments from two examples may not go together, so there the examples are varied instead.
    const varied = await this.variedArguments(maker, write);
    for (const args of varied ?? second.map((other, at) => first.with(at, other)))
      if (await works(args)) rows.push(args);
    const samples = [...new Set(rows.map(write))];
    this.made.set(maker, samples);
    return samples;
  }

  /** The nth set of arguments: from the examples if there are any, or else everyday ones. Undefined if one cannot be made. */
  async argumentsFor(method: Signature, nth: number): Promise<string[] | undefined> {
    const examples = this.examplesOf(method);
    // A method is called several times in a row, and the same arguments each time would hide their order.
    const isRepeat =
      nth >= examples.length &&
      method.name !== "new" &&
      method.takes.every((type, at) => isNumberOrTruth(type) || typeof examples[0]?.[at] === "number");
    const row = [...((isRepeat ? undefined : examples[nth % examples.length]) ?? [])];
    const args: (string | undefined)[] = [];
    for (const [at, type] of method.takes.entries()) {
      const example = isPlainType(type, this.declarations.enums) ? row.shift() : undefined;
      const isPlace = this.takingPlaces.has(method) && kindOf(type) === "whole";
      const shown = isPlace ? PLACES[nth % PLACES.length]?.[at % 2] : example;
      args.push(
        shown === undefined ? await this.valueOf(type, nth + 2 * at) : literal(shown, this.tryout.notation, type),
      );
    }
    return args.every((arg) => arg !== undefined) ? args : undefined;
  }

  /** For each call of the method that an example makes, the values of its plain arguments. */
  examplesOf({ key, name, takes }: Signature): Value[][] {
    const { enums, material } = this.declarations;
    const rows = material.examples
      .of(name === "new" ? parseKey(key).className : this.tryout.notation.method(name))
      .filter((args) => args.length === takes.length)
      .map((args) =>
        takes.flatMap((type, at) => {
          const { value } = args[at] ?? {};
          return isPlainType(type, enums) ? [value === undefined ? undefined : fit(value, type)] : [];
        }),
      )
      .filter((row): row is Value[] => row.length > 0 && !row.includes(undefined));
    return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
  }

  /** Arguments like those of a constructor's examples, which take every path through it and through its getters. */
  private async variedArguments(maker: Signature, write: (args: string[]) => string): Promise<string[][] | undefined> {
    const { tryout } = this;
    const examples = this.examplesOf(maker);
    if (examples[0]?.length !== maker.takes.length) return undefined;
    const texts = (row: Value[]): string[] => row.map((value, at) => literal(value, tryout.notation, maker.takes[at]));
    const variables = maker.takes.map((type, at) => ({ name: `value${at + 1}`, type }));
    const call = [`it = ${write(variables.map(({ name }) => name))}`];
    const getters = observersOf(parseKey(maker.key).className, tryout.spec);
    for (const { name } of getters) {
      const { ending } = await tryout.runOne({ setup: `it = ${write(texts(examples[0]))}`, call: `it.${name}()` });
      if (ending === "fine") call.push(`it.${name}()`);
    }
    const clues = cluesTo(
      [maker, ...getters].map(({ key }) => key),
      tryout.reference.program,
    );
    const runs = await variedRows({ call, variables, clues, examples }, [], VARIED_OBJECTS, tryout, async () => false);
    return runs.map(({ input }) => texts(input));
  }

  async valueOf(type: ValueType, nth: number): Promise<string | undefined> {
    const { enums } = this.declarations;
    if (isPlainType(type, enums)) return literal(everyday(type, nth, enums), this.tryout.notation, type);
    if (kindOf(type) === "named") {
      const samples = await this.samplesOf(type.name);
      return samples[nth % samples.length] ?? (this.concrete(type.name).length > 0 ? "null" : undefined);
    }
    const elements: (string | undefined)[] = [];
    for (const more of kindOf(type) === "list" ? range(3) : [])
      elements.push(await this.valueOf(typeInside(type), nth + more));
    const [open, close] = this.tryout.notation.listBrackets;
    return elements.length > 0 && !elements.includes(undefined) ? `${open}${elements.join(", ")}${close}` : undefined;
  }
}

export function isNumberOrTruth(type: ValueType): boolean {
  return ["whole", "real", "boolean"].includes(kindOf(type));
}
