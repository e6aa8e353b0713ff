import { observersOf } from "../../languages/match/links.ts";
import { range } from "../../model/domains.ts";
import { drawCount } from "../../model/protocol.ts";
import { isOverloadOf, isSameMember, parseKey, type Signature } from "../../model/signature.ts";
import { methodsOf } from "../../model/spec.ts";
import { kindOf } from "../../model/value-type.ts";
import { type Behaviour, behaviourOf } from "./behaviour.ts";
import type { Calls } from "./calls.ts";
import { cluesTo } from "./clues.ts";
import type { Declarations } from "./declarations.ts";
import type { Objects } from "./objects.ts";
import { pairsFor } from "./pairs.ts";
import { sequenceFor } from "./sequences.ts";
import { callOnIt } from "./step-text.ts";
import type { Tryout } from "./tryout.ts";
import { isPlainType } from "./values.ts";

/** A step reads these names as something else than a variable. */
const TAKEN = ["it", "result", "output", "input", "expected", "new"];
const MAX_SETUPS = 16;

/** Writes the calls that try a method: the objects that it needs, and the getters that show what it did. */
export class CallWriter {
  private readonly tryout: Tryout;
  private readonly declarations: Declarations;
  private readonly objects: Objects;
  private readonly behaviours = new Map<string, Behaviour>();

  constructor(tryout: Tryout, declarations: Declarations, objects: Objects) {
    this.tryout = tryout;
    this.declarations = declarations;
    this.objects = objects;
  }

  /** Undefined if the method needs an object that could not be made. */
  callsOf(method: Signature): Promise<Calls | undefined> {
    return method.modifiers.includes("static") ? this.staticCalls(method) : this.callsOnObjects(method);
  }

  /** Plain arguments become variables. Objects are made in the setup, and looked at afterwards if they may change. */
  async withArguments(
    method: Signature,
    starts: string[][],
    callsWith: (args: string) => string[],
  ): Promise<Calls | undefined> {
    const { spec, reference } = this.tryout;
    const { className } = parseKey(method.key);
    const isEquals = method.name === "equals" && method.takes.length === 1;
    const takesOwn =
      isEquals || (method.takes.length === 1 && (method.name === "compareTo" || method.takes[0]?.name === className));
    const parameters = method.takes.map((type, at) => {
      const name = method.parameters[at]?.name ?? "";
      return {
        name: /^[\p{L}_]/u.test(name) && !TAKEN.includes(name) ? name : `value${at + 1}`,
        type: takesOwn && !method.modifiers.includes("static") ? { name: className, args: [] } : type,
      };
    });
    const made = parameters.filter(({ type }) => !isPlainType(type, this.declarations.enums));
    const setups: string[][] = [];
    for (const nth of range(made.length === 0 ? 1 : takesOwn ? MAX_SETUPS / 2 : 2)) {
      const steps = [];
      for (const [at, { name, type }] of made.entries()) {
        const value = await this.objects.valueOf(type, nth + at);
        if (value === undefined) return undefined;
        steps.push(`${name} = ${value}`);
      }
      // Each object of the class meets the first one, and the one that comes after it.
      const meeting = takesOwn ? [starts[0], starts[(nth + 1) % starts.length]] : starts;
      for (const start of meeting) setups.push([...(start ?? []), ...steps]);
    }
    const theirLooks: string[] = [];
    for (const { name, type } of /^(void|boolean)$/.test(method.returns) && !takesOwn ? made : []) {
      const theirs = this.objects.concrete(type.name).includes(type.name) && (await this.behaviourOf(type.name));
      if (theirs && theirs.changers.size > 0)
        theirLooks.push(...theirs.looks.map((look) => look.replace(/\bit\b/, name)));
    }
    const variables = parameters.filter((parameter) => !made.includes(parameter));
    const callWith = (args: string[]): string[] => [
      ...callsWith(parameters.map((one) => args[variables.indexOf(one)] ?? one.name).join(", ")),
      ...theirLooks,
    ];
    return {
      setups: [...new Map(setups.map((setup) => [setup.join(), setup])).values()].slice(0, MAX_SETUPS),
      call: callWith([]),
      callWith,
      variables,
      examples: this.objects.examplesOf(method),
      clues: cluesTo(method.key, reference.program),
      isOnObject: !method.modifiers.includes("static"),
      isOverloaded: spec.methods.some(({ key }) => key !== method.key && isOverloadOf(key, method.key)),
    };
  }

  async everydayCall(method: Signature, nth: number): Promise<string> {
    const args = (await this.objects.argumentsFor(method, nth)) ?? [];
    // Two whole numbers may be the ends of a range.
    const ordered = args.every((arg) => /^\d+$/.test(arg)) ? args.toSorted((a, b) => Number(a) - Number(b)) : args;
    return `${this.nameOf(method)}(${ordered.join(", ")})`;
  }

  async behaviourOf(className: string): Promise<Behaviour> {
    const { classes, material } = this.declarations;
    const type = classes.find(({ name }) => name === className);
    const taken = this.objects.mainConstructor(className)?.parameters.map(({ name }) => name) ?? [];
    // Students may name a field as they like, unless an example reads it or nothing else shows what an object holds.
    const isOnlyView = observersOf(className, this.tryout.spec).length === 0 && type?.methods.length === 1;
    const attributes = (type?.attributes ?? []).filter(
      (name) => material.examples.attributes.has(name) || (isOnlyView && taken.includes(name)),
    );
    const behaviour =
      this.behaviours.get(className) ?? (await behaviourOf(className, attributes, this.objects, this.tryout));
    this.behaviours.set(className, behaviour);
    return behaviour;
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
      const { ending, seen } = await this.tryout.runOne({ call });
      if (ending === "fine" && drawCount(seen) === 0) looks.push(call);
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
   * on new objects and after a single change, and on filled ones in the item of the method that fills them.
   */
  private async callsOnObjects(method: Signature): Promise<Calls | undefined> {
    const { spec } = this.tryout;
    const className = this.objects
      .concrete(parseKey(method.key).className)
      .find((name) => methodsOf(name, spec).find(({ key }) => isSameMember(key, method.key)) === method);
    const behaviour = className && (await this.behaviourOf(className));
    if (!behaviour || behaviour.fresh.length === 0) return undefined;
    const { fresh, varied, filled, begun, filler, getters, looks, filledLooks, changers } = behaviour;
    const plain = `it.${method.name}()`;
    const isSeenFresh =
      getters.includes(method) &&
      (await this.tryout.runOne({ setup: fresh[0], call: plain })).ending.match(/fine|refused/);
    const takesValues = method.takes.some((type) => isPlainType(type, this.declarations.enums));
    const starts = takesValues && method.name !== "equals" ? fresh : varied.slice(0, MAX_SETUPS - filled.length);
    const setups = isSeenFresh ? [...starts, ...begun] : [...starts, ...filled];
    const after = method === filler ? filledLooks : looks;
    const calls = await this.withArguments(method, setups, (args) => {
      const call = callOnIt(method.name, args.split(", ").filter(Boolean), this.tryout.notation);
      if (changers.has(method)) return [call, ...(args && !filled.length ? [] : [call]), ...after];
      // An operator must leave its object as it was.
      return method.returns === className || /^__(add|sub|mul)__$/.test(method.name) ? [call, ...looks] : [call];
    });
    const members = this.declarations.classes.flatMap((type) => type.methods);
    const fillerText = members.find(({ name }) => name === filler?.name)?.text ?? "";
    const takesObjects = calls && method !== filler && calls.variables.length < method.takes.length;
    const further = takesObjects
      ? await pairsFor(calls, varied, this.tryout)
      : await sequenceFor(method, behaviour, fillerText, this.objects, this.tryout);
    return calls && { ...calls, further, filled: filled[0], takesPlaces: this.objects.takingPlaces.has(method) };
  }

  private nameOf({ key, name, modifiers }: Signature): string {
    const { className } = parseKey(key);
    if (!modifiers.includes("static")) return `it.${name}`;
    return className === this.tryout.spec.className ? name : `${className}.${name}`;
  }
}
