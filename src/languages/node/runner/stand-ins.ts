import type { Answer, Batch, BatchEnd, Binding, Effect, MethodKey, StandIn, Value } from "../../../model/protocol.ts";
import { Case } from "./case.ts";
import { copy, fieldName, json, plain } from "./values.ts";

export type Method = (this: unknown, ...args: unknown[]) => unknown;

interface Call {
  key: MethodKey;
  args: unknown[];
  /** Names the call by its arguments after those that its object was constructed from and the steps done to it. */
  before: string | undefined;
  /** The same, had nothing been done to the object. */
  fresh: string | undefined;
  /** The arguments, as JSON. */
  was: string;
  runOwn(): unknown;
}

/** Sits in front of each of the spec's methods, to answer in its place or to record what it answers. */
export class StandIns {
  readonly entered = new Set<MethodKey>();
  traced: BatchEnd["answers"];
  private standIns: Record<MethodKey, StandIn> = {};
  private onEntry: (key: MethodKey) => void = () => {};
  private readonly answers = new Map<MethodKey, StandIn["answers"]>();
  private readonly bindings: Record<MethodKey, Binding>;

  constructor(bindings: Record<MethodKey, Binding>) {
    this.bindings = bindings;
  }

  begin({ standIns = {}, trace }: Batch, onEntry: (key: MethodKey) => void): void {
    this.onEntry = onEntry;
    this.entered.clear();
    this.standIns = standIns;
    for (const [key, standIn] of Object.entries(standIns)) {
      standIn.answers ??= this.answers.get(key);
      this.answers.set(key, standIn.answers);
    }
    this.traced = trace ? {} : undefined;
  }

  wrap(key: MethodKey, own: Method): Method {
    const binding = this.bindings[key];
    if (!binding || binding.isProgram) return own;
    const hooks = this;
    return function (...all) {
      hooks.enter(key);
      const standIn = hooks.standIns[key];
      if (!standIn && !hooks.traced) return Reflect.apply(own, this, all);
      const args = all.slice(0, binding.order.length);
      const object = Case.now.constructed.get(this);
      const was = json(args);
      const keyWith = (history = ""): string | undefined =>
        binding.isStatic ? was : object && object.made + history + argumentsKey(args);
      const call = {
        key,
        args,
        was,
        before: keyWith(object?.history),
        fresh: keyWith(),
        runOwn: () => Reflect.apply(own, this, all),
      };
      const result = standIn ? answerFor(call, standIn, binding) : hooks.trace(call);
      return own.constructor.name === "AsyncFunction" ? Promise.resolve(result) : result;
    };
  }

  /** A stand-in stores a second copy of the argument, since the constructor may spoil its own. */
  construct(key: MethodKey, type: new (...args: unknown[]) => object, makeArguments: () => unknown[]): object {
    const args = makeArguments();
    this.enter(key);
    const field = this.standIns[key]?.field;
    const made = this.traced || Object.keys(this.standIns).length > 0 ? json(args) : "";
    let object: object;
    try {
      object = new type(...args);
    } catch (crash) {
      if (!field) throw crash;
      object = new type();
    }
    if (field) {
      Reflect.set(
        object,
        Object.keys(object).length > 0 || `#${field}` in object ? fieldName(object, field) : field,
        makeArguments()[0],
      );
      Case.now.corrected.push(key);
    }
    if (made) Case.now.constructed.set(object, { made, history: "" });
    return object;
  }

  /** What an object answers may depend on the steps that it has taken part in. */
  noteStep(key: MethodKey, self: unknown, args: unknown[]): void {
    for (const [object, known] of Case.now.constructed) {
      if (object === self || args.includes(object))
        known.history += (args.includes(object) ? "<" : ">") + key + argumentsKey(args);
    }
  }

  private enter(key: MethodKey): void {
    if (this.entered.has(key)) return;
    this.entered.add(key);
    this.onEntry(key);
  }

  private trace({ key, args, was, before, runOwn }: Call): unknown {
    if (before === undefined || this.traced?.[key]?.[before]) return runOwn();
    const { terminal, dice, effects } = Case.now;
    const [lines, draws, printed] = [terminal.linesRead, dice.total, terminal.screen.length];
    return whenSettled(runOwn(), (value) => {
      if (!this.traced) return value;
      const answer: Answer = { value: plain(value) };
      const isPure = terminal.linesRead === lines && dice.total === draws;
      if (!isPure || json(args) !== was) answer.after = args.map((arg) => plain(arg));
      if (terminal.screen.length > printed) answer.out = terminal.screen.slice(printed);
      if (isPure) {
        this.traced[key] ??= {};
        this.traced[key][before] ??= answer;
      } else
        effects.push({
          ...answer,
          method: key,
          before,
          lines: [lines, terminal.linesRead],
          draws: [draws, dice.total],
        });
      return value;
    });
  }
}

function answerFor(call: Call, standIn: StandIn, binding: Binding): unknown {
  const { dice } = Case.now;
  const known = recorded(call, standIn);
  if (!standIn.runOwn) {
    const answer = standIn.dice ? thrown(standIn.dice) : (known ?? effectOf(call, 0));
    return answer ? give(call, inOrder(answer, standIn), binding) : call.runOwn();
  }
  const wasAside = dice.aside;
  dice.aside ||= Boolean(standIn.dice);
  return whenSettled(call.runOwn(), (value) => {
    dice.aside = wasAside;
    const answer = standIn.dice ? thrown(standIn.dice) : (known ?? effectOf(call, 1));
    return answer ? give(call, inOrder(answer, standIn), binding, { value }) : value;
  });
}

function give({ key, args }: Call, answer: Answer | Effect, { isVoid }: Binding, own?: { value: unknown }): unknown {
  const { terminal, corrected } = Case.now;
  const was = json(args);
  answer.after?.forEach((contents, at) => {
    const argument = args[at];
    if (Array.isArray(argument) && Array.isArray(contents)) argument.splice(0, argument.length, ...contents);
  });
  if (!own && answer.out) terminal.replay(answer.out, "lines" in answer ? answer.lines[1] : terminal.linesRead);
  const same = own && was === json(args) && (isVoid || json(own.value) === json(answer.value));
  if (!same && !corrected.includes(key)) corrected.push(key);
  // The student's method may return something although the spec's does not.
  return isVoid ? (own ? own.value : args[0]) : copy(answer.value);
}

function recorded({ args, before, fresh = "" }: Call, { answers, anyOrder }: StandIn): Answer | undefined {
  if (!answers || before === undefined) return undefined;

  return answers[before] ?? answers[fresh] ?? (anyOrder ? answers[json(args.map(sortedIfArray))] : undefined);
}

/** What the reference's method did with these arguments, beginning (0) or ending (1) at this line of input. */
function effectOf({ key, before }: Call, end: 0 | 1): Effect | undefined {
  const { setup, terminal } = Case.now;
  return setup.effects?.find(
    (effect) => effect.method === key && effect.before === before && effect.lines[end] === terminal.linesRead,
  );
}

function thrown({ faces, count, into }: NonNullable<StandIn["dice"]>): Answer {
  const dice = Array.from({ length: Math.max(1, count) }, () => Math.floor(Case.now.dice.draw() * faces) + 1);
  if (into < 0) return { value: count === 0 ? (dice[0] ?? null) : dice };
  return { value: null, after: [...new Array<Value>(into).fill(null), dice] };
}

/** An object among the arguments goes by how it was constructed, since its fields are the student's own. */
function argumentsKey(args: unknown[]): string {
  return json(args.map((arg) => Case.now.constructed.get(arg)?.made ?? arg));
}

function inOrder(answer: Answer, { sorts }: StandIn): Answer {
  return sorts ? { ...answer, after: answer.after?.map(sortedIfArray) as Value[] } : answer;
}

function sortedIfArray(value: unknown): unknown {
  return Array.isArray(value) ? value.toSorted((a, b) => a - b) : value;
}

function whenSettled(result: unknown, then: (value: unknown) => unknown): unknown {
  return result instanceof Promise ? result.then(then) : then(result);
}
