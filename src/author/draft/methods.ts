import { range } from "../../model/domains.ts";
import { drawCount } from "../../model/protocol.ts";
import { isConstructor, isProgram, parseKey, type Signature } from "../../model/signature.ts";
import { calledIn } from "../../model/steps.ts";
import type { WrittenCase, WrittenItem } from "../../spec/schema.ts";
import { CallWriter } from "./call-writer.ts";
import { type Calls, itemFor, oneOrMore, refusalsOf, settle, triedIn } from "./calls.ts";
import { cluesTo } from "./clues.ts";
import type { Declarations } from "./declarations.ts";
import { isFileName } from "./first-runs.ts";
import { isNumberOrTruth, Objects } from "./objects.ts";
import { type Drafted, draftProgram, type ProgramContext, toleranceFor } from "./programs.ts";
import { RandomSources } from "./randomness.ts";
import { SIGN_CHECKER } from "./sign-checker.ts";
import { literal } from "./step-text.ts";
import type { Ask, Tried, Tryout } from "./tryout.ts";
import { variedRows } from "./varied-calls.ts";

const RANDOM_OFFERS = 4;
const VARIED_CALLS = 24;

/** Drafts the item of each method, by trying calls of it on the reference. */
export class MethodDrafter {
  readonly sources = new RandomSources();
  private readonly tryout: Tryout;
  private readonly declarations: Declarations;
  private readonly objects: Objects;
  private readonly writer: CallWriter;
  private readonly ask: Ask;

  constructor(tryout: Tryout, declarations: Declarations, ask: Ask) {
    this.ask = ask;
    this.tryout = tryout;
    this.declarations = declarations;
    this.objects = new Objects(tryout, declarations);
    this.writer = new CallWriter(tryout, declarations, this.objects);
  }

  /** Gives neither an item nor a gap for a method that the items of others cover. */
  async draft(method: Signature): Promise<Drafted> {
    const { key, name } = method;
    const { className } = parseKey(key);
    if (isProgram(key)) {
      const start = { program: this.tryout.spec.classes.length > 1 ? className : undefined };
      const samples = this.declarations.material.runs;
      return draftProgram(start, samples, { ...this.context, clues: cluesTo(key, this.tryout.reference.program) });
    }
    const type = this.declarations.classes.find((one) => one.name === className);
    // A signature that is written as in Python does not say that its method is abstract.
    const isAbstract = type?.methods.some((own) => own.name === name && own.modifiers.includes("abstract"));
    if (type?.interface || isAbstract) return {};
    if (name === "hashCode") return { gap: "may return anything, so only its signature is checked." };
    if (isConstructor(key)) return this.draftConstructor(method);
    const calls = await this.writer.callsOf(method);
    if (!calls) return { gap: "needs an object that could not be made. Write its calls by hand." };
    return this.draftCalls(method, calls);
  }

  private get context(): Omit<ProgramContext, "clues"> {
    return { tryout: this.tryout, sources: this.sources, ask: this.ask };
  }

  /** Cases that are like the method's examples. Undefined where there are none, or where generated ones serve better. */
  private async draftVaried(
    method: Signature,
    calls: Calls,
  ): Promise<{ item: WrittenItem; tried: Tried[] } | undefined> {
    const { tryout } = this;
    const name = isConstructor(method.key) ? parseKey(method.key).className : tryout.notation.method(method.name);
    // The few numbers of a try-out block say less than the code does. So do any that are given to an object.
    const showsRange = !calls.isOnObject && this.declarations.material.handout.of(name).length > 0;
    if (calls.examples.length === 0 || (!showsRange && calls.variables.every(({ type }) => isNumberOrTruth(type))))
      return undefined;
    const cases: WrittenCase[] = [];
    const tried: Tried[] = [];
    const setups = calls.setups.slice(0, 3);
    for (const setup of setups)
      for (const run of await variedRows(calls, setup, Math.ceil(VARIED_CALLS / setups.length), tryout, this.ask)) {
        const args = run.input.map((value, at) => literal(value, tryout.notation, calls.variables[at]?.type));
        if (isConstructor(method.key) && run.tried.ending === "fine") continue;
        cases.push({ setup, call: calls.callWith(args) });
        tried.push(run.tried);
      }
    const mayThrow = tried.some(({ ending }) => ending === "refused") || undefined;
    return cases.length > 0 ? { item: { mayThrow, ...oneOrMore(cases) }, tried } : undefined;
  }

  private async draftCalls(method: Signature, calls: Calls): Promise<Drafted> {
    const { tryout } = this;
    const { usesFiles, writesFiles } = calls.clues;
    if (usesFiles && !calls.isOnObject && (writesFiles || calls.variables.length === 0)) {
      // What varies here is the data, and what counts may be a file, just as for a program.
      const call = await this.writer.everydayCall(method, 0);
      const named = calls.examples[0]?.filter((value) => typeof value === "string") ?? [];
      const clues = { ...calls.clues, fileNames: [...calls.clues.fileNames, ...named.filter(isFileName)] };
      return draftProgram({ call }, [{ name: call, input: [] }], { ...this.context, clues }).then(
        ({ conflicts, ...drafted }) => drafted,
      );
    }
    const varied = await this.draftVaried(method, calls);
    if (varied) return { ...this.withRules(method, calls, varied.item, varied.tried), admits: async () => false };
    const settled = await settle(calls, tryout, this.declarations.enums, this.ask);
    const tried = triedIn(settled);
    const [setup = []] = calls.setups;
    const called = tryout.setOf({ setup, call: calls.call, for: settled.variables }).steps.map(calledIn);
    if (calls.isOverloaded && !called.includes(method.key))
      return { gap: "could not be told from its overloads. Write its calls by hand, with arguments such as 3L." };
    const endings = new Set(tried.map(({ ending }) => ending));
    if (endings.has("asks")) {
      const call = await this.writer.everydayCall(method, 0);
      return draftProgram({ setup, call }, [], { ...this.context, clues: calls.clues });
    }
    if (tried.some(({ seen }) => drawCount(seen) > 0)) return this.draftRandom(method, calls);
    if (endings.has("opaque"))
      return { gap: "returns what the grader cannot compare. Save it in a variable, and call its methods." };
    if (usesFiles) return { gap: "uses files. Put them, and a call that names them, into the folder of --samples." };
    const item = itemFor(calls, settled);
    if (!item) return { gap: "fails on all the arguments that were tried. Show a call of it in --samples." };
    return this.withRules(method, calls, item, tried);
  }

  /** Adds the keys that say how the results are compared. */
  private withRules(method: Signature, calls: Calls, item: WrittenItem, tried: Tried[]): Drafted {
    const shows = tried.some(
      ({ seen }) => seen.out || seen.after || seen.problems || seen.values.some((value) => value !== null),
    );
    if (!shows && !calls.isOnObject && method.takes.length === 0)
      return { gap: "does nothing that can be seen, so students need not write it.", isIdle: true };
    if (!shows)
      return { gap: "returns, prints and changes nothing that can be seen. Write a case that shows what it does." };
    const output = toleranceFor(tried, calls.clues);
    // In text that a function returns, capitals and spaces are usually the point.
    const exact =
      !calls.isOnObject && tried.some(({ seen }) => typeof seen.values.at(-1) === "string") ? true : undefined;
    // If the reference disturbs an argument on the way to its result, so may a student.
    const usesUp = method.returns !== "void" && tried.some(({ seen }) => seen.after);
    const { className } = parseKey(method.key);
    const judges = this.tryout.spec.classes.length > 1 ? `${className}.${method.name}` : method.name;
    const checker = /^compare(To)?$/.test(method.name) ? SIGN_CHECKER : undefined;
    return {
      item: {
        ...item,
        also: calls.further && [
          { ...calls.further, judges, output, checker, arguments: usesUp ? "ignore" : undefined },
        ],
        output,
        exact,
        arguments: usesUp ? "ignore" : undefined,
        checker,
      },
    };
  }

  private async draftRandom(
    method: Signature,
    { setups: [fresh = []], filled: setup = fresh, call: [, ...later], isOnObject }: Calls,
  ): Promise<Drafted> {
    const first = await this.writer.everydayCall(method, 0);
    const isSource =
      !isOnObject && method.takes.length === 0 && (await this.sources.add(method.key, first, this.tryout));
    if (isSource) return { item: { reaches: method.name, evenly: true } };
    const looks = later.filter((step) => step.endsWith("()") && step !== first);
    for (const nth of range(RANDOM_OFFERS)) {
      // A real number that a random method takes is most often a probability.
      const call = (await this.writer.everydayCall(method, nth)).replace(/\b\d+\.\d+/g, "0.25");
      const one = { setup, call: [call, ...looks] };
      const tried = await this.tryout.run({ ...one, seed: 1, repeat: 200 });
      // Each case costs thousands of runs, so one is enough.
      if (tried.every(({ ending }) => ending === "fine")) return { item: { ...one, distribution: true } };
    }
    return {
      gap: 'draws random numbers, and fails on the arguments that were tried. Give it a call with "distribution".',
    };
  }

  /** The main constructor is seen in every other item, so only its exceptions get one. */
  private async draftConstructor(method: Signature): Promise<Drafted> {
    const { className } = parseKey(method.key);
    if (!this.objects.concrete(className).includes(className)) return {};
    const { looks } = await this.writer.behaviourOf(className);
    const isMain = this.objects.mainConstructor(className) === method;
    const attributes = looks.filter((look) => !look.includes("("));
    const shown = isMain ? attributes : looks;
    const samples = shown.length === 0 ? [] : (await this.objects.madeBy(method)).slice(0, isMain ? 4 : 2);
    const makes =
      samples.length > 0
        ? { call: shown, ...oneOrMore(samples.map((sample) => ({ setup: `it = ${sample}` }))) }
        : undefined;
    const { construct } = this.tryout.notation;
    const calls = await this.writer.withArguments(method, [[]], (args) => [`it = ${construct}${className}(${args})`]);
    const throws =
      calls &&
      ((await this.draftVaried(method, calls))?.item ??
        refusalsOf(calls, await settle(calls, this.tryout, this.declarations.enums, async () => true)));
    const item: WrittenItem | undefined = makes && throws ? { parts: { makes, throws } } : (makes ?? throws);
    return item || isMain ? { item } : { gap: "has no getter that would show what it did." };
  }
}
