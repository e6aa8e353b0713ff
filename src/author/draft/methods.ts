import { range } from "../../model/domains.ts";
import { drawCount } from "../../model/protocol.ts";
import {
  isConstructor,
  isOverloadOf,
  isProgram,
  isSameMember,
  parseKey,
  type Signature,
} from "../../model/signature.ts";
import { methodsOf } from "../../model/spec.ts";
import { calledIn } from "../../model/steps.ts";
import { kindOf } from "../../model/value-type.ts";
import type { WrittenItem } from "../../spec/schema.ts";
import { type Behaviour, behaviourOf } from "./behaviour.ts";
import { type Calls, itemOf, oneOrMore, refusalsOf, settle, triedIn } from "./calls.ts";
import { cluesTo } from "./clues.ts";
import type { Declarations } from "./declarations.ts";
import { Objects } from "./objects.ts";
import { type Drafted, draftProgram, toleranceFor } from "./programs.ts";
import { RandomSources } from "./randomness.ts";
import { SIGN_CHECKER } from "./sign-checker.ts";
import type { Tryout } from "./tryout.ts";
import { isPlainType } from "./values.ts";

/** A step reads these names as something else than a variable. */
const TAKEN = ["it", "result", "output", "input", "expected", "new"];
const MAX_SETUPS = 6;
const RANDOM_OFFERS = 4;

/** Drafts the item of each method, by trying calls of it on the reference. */
export class MethodDrafter {
  readonly sources = new RandomSources();
  private readonly tryout: Tryout;
  private readonly declarations: Declarations;
  private readonly objects: Objects;
  private readonly behaviours = new Map<string, Behaviour>();

  constructor(tryout: Tryout, declarations: Declarations) {
    this.tryout = tryout;
    this.declarations = declarations;
    this.objects = new Objects(tryout, declarations);
  }

  /** Gives neither an item nor a gap for a method that the items of others cover. */
  async draft(method: Signature): Promise<Drafted> {
    const { key, name, modifiers } = method;
    const { className } = parseKey(key);
    if (isProgram(key)) {
      const start = { program: this.tryout.spec.classes.length > 1 ? className : undefined };
      return draftProgram(start, cluesTo(key, this.tryout.reference.program), this.tryout, this.sources);
    }
    const isInterface = this.declarations.classes.some((type) => type.name === className && type.interface);
    if (isInterface || modifiers.includes("abstract")) return {};
    if (name === "hashCode") return { gap: "may return anything, so only its signature is checked." };
    if (isConstructor(key)) return this.draftConstructor(method);
    const calls = modifiers.includes("static") ? await this.staticCalls(method) : await this.callsOnObjects(method);
    if (!calls) return { gap: "needs an object that could not be made. Write its calls by hand." };
    return this.draftCalls(method, calls);
  }

  private async draftCalls(method: Signature, calls: Calls): Promise<Drafted> {
    const { tryout } = this;
    const settled = await settle(calls, tryout, this.declarations.enums);
    const tried = triedIn(settled);
    const [setup = []] = calls.setups;
    const called = tryout.setOf({ setup, call: calls.call, for: settled.variables }).steps.map(calledIn);
    if (calls.isOverloaded && !called.includes(method.key))
      return { gap: "could not be told from its overloads. Write its calls by hand, with arguments such as 3L." };
    const goings = new Set(tried.map(({ going }) => going));
    if (goings.has("asks")) {
      const call = await this.everydayCall(method, 0);
      return draftProgram({ setup, call }, calls.clues, tryout, this.sources);
    }
    if (tried.some(({ seen }) => drawCount(seen) > 0)) return this.draftRandom(method, calls);
    if (goings.has("opaque"))
      return { gap: "returns what the grader cannot compare. Save it in a variable, and call its methods." };
    if (calls.clues.usesFiles) return { gap: 'uses files. Write its calls by hand, with "files" and "writes".' };
    const item = itemOf(calls, settled);
    if (!item) return { gap: "fails on all the arguments that were tried. Write its calls by hand." };
    const shows = tried.some(
      ({ seen }) => seen.out || seen.after || seen.problems || seen.values.some((value) => value !== null),
    );
    if (!shows)
      return { gap: "returns, prints and changes nothing that can be seen. Write a case that shows what it does." };
    const output = toleranceFor(tried);
    // In text that a function returns, capitals and spaces are usually the point.
    const exact =
      !calls.isOnObject && tried.some(({ seen }) => typeof seen.values.at(-1) === "string") ? true : undefined;
    // If the reference disturbs an argument on the way to its result, so may a student.
    const usesUp = method.returns !== "void" && tried.some(({ seen }) => seen.after);
    const onlySign = /^compare(To)?$/.test(method.name);
    return {
      item: {
        ...item,
        output,
        exact,
        arguments: usesUp ? "ignore" : undefined,
        checker: onlySign ? SIGN_CHECKER : undefined,
      },
    };
  }

  private async draftRandom(
    method: Signature,
    { setups: [setup = []], call: [, ...later], isOnObject }: Calls,
  ): Promise<Drafted> {
    const first = await this.everydayCall(method, 0);
    const isSource =
      !isOnObject && method.takes.length === 0 && (await this.sources.add(method.key, first, this.tryout));
    if (isSource) return { item: { reaches: method.name, evenly: true } };
    const looks = later.filter((step) => step.endsWith("()") && step !== first);
    for (const nth of range(RANDOM_OFFERS)) {
      // A real number that a random method takes is most often a probability.
      const call = (await this.everydayCall(method, nth)).replace(/\b\d+\.\d+/g, "0.25");
      const one = { setup, call: [call, ...looks] };
      const tried = await this.tryout.run({ ...one, seed: 1, repeat: 200 });
      // Each case costs thousands of runs, so one is enough.
      if (tried.every(({ going }) => going === "fine")) return { item: { ...one, distribution: true } };
    }
    return {
      gap: 'draws random numbers, and fails on the arguments that were tried. Give it a call with "distribution".',
    };
  }

  /** The main constructor is seen in every other item, so only its exceptions get one. */
  private async draftConstructor(method: Signature): Promise<Drafted> {
    const { className } = parseKey(method.key);
    if (!this.objects.concrete(className).includes(className)) return {};
    const { looks } = await this.behaviourOf(className);
    const isMain = this.objects.mainConstructor(className) === method;
    const samples = isMain || looks.length === 0 ? [] : (await this.objects.madeBy(method)).slice(0, 2);
    const makes =
      samples.length > 0
        ? { call: looks, ...oneOrMore(samples.map((sample) => ({ setup: `it = ${sample}` }))) }
        : undefined;
    const calls = await this.withArguments(method, [[]], (args) => [`it = new ${className}(${args})`]);
    const throws = calls && refusalsOf(calls, await settle(calls, this.tryout, this.declarations.enums));
    const item: WrittenItem | undefined = makes && throws ? { parts: { makes, throws } } : (makes ?? throws);
    return item || isMain ? { item } : { gap: "has no getter that would show what it did." };
  }

  private async staticCalls(method: Signature): Promise<Calls | undefined> {
    const { className } = parseKey(method.key);
    const { spec, reference } = this.tryout;
    // What a method does to static fields is seen through the static getters.
    const getters = methodsOf(className, spec).filter(
      ({ modifiers, takes, returns }) => modifiers.includes("static") && takes.length === 0 && returns !== "void",
    );
    const looks = [];
    for (const getter of method.returns === "void" && reference.program.keepsState ? getters : []) {
      const call = `${this.nameOf(getter)}()`;
      const { going, seen } = await this.tryout.runOne({ call });
      if (going === "fine" && drawCount(seen) === 0) looks.push(call);
    }
    const isForArguments = method.takes.some((type) => kindOf(type) === "list");
    const after = isForArguments ? [] : looks;
    // A static getter may count the objects that have been made.
    const samples =
      getters.includes(method) && reference.program.keepsState ? await this.objects.samplesOf(className) : [];
    const made = samples.length > 0 ? [range(3).map((nth) => `made${nth + 1} = ${samples[nth % samples.length]}`)] : [];
    return this.withArguments(method, [[], ...made], (args) => [
      ...range(after.length > 0 ? 2 : 1).map(() => `${this.nameOf(method)}(${args})`),
      ...after,
    ]);
  }

  /**
   * A fault must cost one item, so two items must not each depend on the other's method. Getters are therefore tried
   * on new objects only, and on filled ones in the item of the method that fills them.
   */
  private async callsOnObjects(method: Signature): Promise<Calls | undefined> {
    const { spec } = this.tryout;
    const className = this.objects
      .concrete(parseKey(method.key).className)
      .find((name) => methodsOf(name, spec).find(({ key }) => isSameMember(key, method.key)) === method);
    const behaviour = className && (await this.behaviourOf(className));
    if (!behaviour || behaviour.fresh.length === 0) return undefined;
    const { fresh, filled, filler, getters, looks, filledLooks, changers } = behaviour;
    const plain = `it.${method.name}()`;
    const isSeenFresh =
      getters.includes(method) &&
      (await this.tryout.runOne({ setup: fresh[0], call: plain })).going.match(/fine|refused/);
    const setups = isSeenFresh ? fresh : [...fresh, ...filled];
    const after = method === filler ? filledLooks : looks;
    return this.withArguments(method, setups, (args) => {
      const call = `it.${method.name}(${args})`;
      if (changers.has(method)) return [call, ...(args && !filled.length ? [] : [call]), ...after];
      return method.returns === className ? [call, ...looks] : [call];
    });
  }

  /** Plain arguments become variables. Objects are made in the setup, and looked at afterwards if they may change. */
  private async withArguments(
    method: Signature,
    starts: string[][],
    callsWith: (args: string) => string[],
  ): Promise<Calls | undefined> {
    const { spec, reference } = this.tryout;
    const { className } = parseKey(method.key);
    const isEquals = method.name === "equals" && method.takes.length === 1;
    const takesOwn = isEquals || (method.name === "compareTo" && method.takes.length === 1);
    const parameters = method.takes.map((type, at) => {
      const name = method.parameters[at]?.name ?? "";
      return {
        name: /^[\p{L}_]/u.test(name) && !TAKEN.includes(name) ? name : `value${at + 1}`,
        type: takesOwn && !method.modifiers.includes("static") ? { name: className, args: [] } : type,
      };
    });
    const made = parameters.filter(({ type }) => !isPlainType(type, this.declarations.enums));
    const setups: string[][] = [];
    for (const nth of range(made.length === 0 ? 1 : takesOwn ? MAX_SETUPS : 2)) {
      const steps = [];
      for (const [at, { name, type }] of made.entries()) {
        const value = await this.objects.valueOf(type, nth + at);
        if (value === undefined) return undefined;
        steps.push(`${name} = ${value}`);
      }
      for (const start of takesOwn ? starts.slice(0, 1) : starts) setups.push([...start, ...steps]);
    }
    const theirLooks = [];
    for (const { name, type } of /^(void|boolean)$/.test(method.returns) && !takesOwn ? made : []) {
      const theirs = this.objects.concrete(type.name).includes(type.name) && (await this.behaviourOf(type.name));
      if (theirs && theirs.changers.size > 0)
        theirLooks.push(...theirs.looks.map((look) => look.replace("it.", `${name}.`)));
    }
    return {
      setups: [...new Map(setups.map((setup) => [setup.join(), setup])).values()].slice(0, MAX_SETUPS),
      call: [...callsWith(parameters.map(({ name }) => name).join(", ")), ...theirLooks],
      variables: parameters.filter((parameter) => !made.includes(parameter)),
      clues: cluesTo(method.key, reference.program),
      isOnObject: !method.modifiers.includes("static"),
      isOverloaded: spec.methods.some(({ key }) => key !== method.key && isOverloadOf(key, method.key)),
    };
  }

  private async everydayCall(method: Signature, nth: number): Promise<string> {
    const args = (await this.objects.argumentsFor(method, nth)) ?? [];
    // Two whole numbers may be the ends of a range.
    const ordered = args.every((arg) => /^\d+$/.test(arg)) ? args.toSorted((a, b) => Number(a) - Number(b)) : args;
    return `${this.nameOf(method)}(${ordered.join(", ")})`;
  }

  private nameOf({ key, name, modifiers }: Signature): string {
    const { className } = parseKey(key);
    if (!modifiers.includes("static")) return `it.${name}`;
    return className === this.tryout.spec.className ? name : `${className}.${name}`;
  }

  private async behaviourOf(className: string): Promise<Behaviour> {
    const behaviour = this.behaviours.get(className) ?? (await behaviourOf(className, this.objects, this.tryout));
    this.behaviours.set(className, behaviour);
    return behaviour;
  }
}
