import { caseCount, range } from "../model/domains.ts";
import { Mistake } from "../model/errors.ts";
import { isProgram, parseKey } from "../model/signature.ts";
import { type CaseSet, CHECKER_INPUTS, signatureOf, type View } from "../model/spec.ts";
import { calledIn, callsIn, type MethodKey, type Step } from "../model/steps.ts";
import { ANY, kindOf, showType } from "../model/value-type.ts";
import type { Value } from "../model/values.ts";
import { didYouMean } from "../support/nearest.ts";
import { type KeyPath, placeOf, type YamlFile } from "../support/yaml.ts";
import { asTyped, readSetting } from "./case-setting.ts";
import { conform, fromYaml } from "./conform.ts";
import { CaseInputs, type InputCache, inputFor } from "./inputs/case-inputs.ts";
import { flatten, type Layer, pathTo, placed } from "./layers.ts";
import type { WrittenCase, WrittenInput, WrittenSpec } from "./schema.ts";
import type { Scope } from "./scope.ts";
import { drawSequences } from "./sequences.ts";
import { parseStep } from "./steps.ts";
import { parseLines } from "./templates.ts";
import type { ListedTest } from "./unit-tests.ts";

/** A distribution is sampled this many times in all, but each combination of inputs at least `fewest` times. */
const DRAWN = { total: 10_000, fewest: 2500 };

type Layers = Layer<WrittenCase>[];

/** Turns the cases of a spec's YAML into case sets. Checks that would run the same cases share one set. */
export class CaseReader {
  readonly sets: CaseSet[] = [];
  readonly file: YamlFile;
  private readonly written: WrittenSpec;
  private readonly names: Omit<Scope, "inputs" | "variables"> & { checkerClasses: string[] };
  private readonly inputCache: InputCache = new Map();
  private readonly known = new Map<string, number>();

  constructor(file: YamlFile, written: WrittenSpec, names: CaseReader["names"]) {
    this.file = file;
    this.written = written;
    this.names = names;
  }

  at<T>(layers: Layer<object>[], key: KeyPath, read: () => T): T {
    return placed(this.file, layers, key, read);
  }

  /** By `name` or `Class.name`; a class's own name means its constructor. */
  methodNamed(wanted: string): MethodKey {
    const namesOf = (key: MethodKey): string[] => {
      const { className, name } = parseKey(key);
      return [name === "new" ? className : name, `${className}.${name}`, name];
    };
    const method = this.names.methods.find(({ key }) => namesOf(key).includes(wanted));
    if (method) return method.key;
    throw new Mistake(
      `${wanted} is not under "methods". ${didYouMean(
        wanted,
        this.names.methods.map(({ name }) => name),
      )}`,
    );
  }

  read(layers: Layers): View {
    return this.readInOrder([layers])[0] as View;
  }

  /** A case has one view, unless it is a `sequence`, which has one for each of its runs. */
  readAll(layers: Layers): View[] {
    const written = flatten(layers);
    const { sequence, judges, mayThrow } = written;
    if (!sequence) return [this.read(layers)];
    const { inputs, scope } = this.scopeOf(layers);
    const parsed = (key: KeyPath, texts: string[]): Step[] =>
      texts.map((text, at) => this.at(layers, [...key, at], () => parseStep(text, scope)));
    const [setup, mixed] = [parsed(["setup"], [written.setup ?? []].flat()), parsed(["sequence", "of"], sequence.of)];
    const item = String(layers[0]?.path[1]);
    // Any of the steps may hold the fault, so by default the sequence is a subject of its own, as a unit test is.
    const subject = judges
      ? this.at(layers, ["judges"], () => this.methodNamed(judges))
      : (callsIn(mixed).find((key) => parseKey(key).name === item) ??
        `${scope.className}.${item.replace(/\W/g, "_")}/0`);
    const { transcript: _, ...setting } = readSetting(this.file, this.written, layers, mixed, []);
    const { file, line } = placeOf(this.file, pathTo(layers, ["sequence"]));
    const domains = this.at(layers, ["for"], () => inputs.all());
    const mixture = { setup, steps: mixed, domains, length: sequence.length, seed: written.seed, runs: written.repeat };
    return drawSequences(mixture).map((steps) => {
      const set = {
        ...setting,
        place: `${file}:${line}`,
        noun: "sequences",
        steps,
        domains: [],
        mayThrow,
        keepGoing: mayThrow,
      };
      return {
        ...comparing(layers),
        set: this.sets.push({ ...set, mixedFrom: setup.length, literal: { values: [] } }) - 1,
        subject,
        steps: range(steps.length),
        compared: range(steps.length).filter((at) => at >= setup.length && !steps[at]?.save),
        anyOf: false,
        arguments: "ignore",
      };
    });
  }

  /** Cases whose steps follow each other in one run, with a view for each. */
  readInOrder(cases: Layers[]): View[] {
    const [first = []] = cases;
    const written = flatten(first);
    if (cases.some((layers) => flatten(layers).sequence))
      this.at(first, ["sequence"], () => {
        throw new Mistake(
          "A sequence cannot be an example, or share its run with other parts. Give it a check of its own.",
        );
      });
    const { variables, inputs, scope } = this.scopeOf(first);
    const growing: Pick<CaseSet, "steps" | "literal"> = { steps: [], literal: { values: [] } };
    const views = cases.map((layers) => this.addSteps(layers, growing, scope));
    const { transcript, ...setting } = readSetting(this.file, this.written, first, growing.steps, inputs.names);
    const { file, line } = placeOf(this.file, first.at(-1)?.path ?? []);
    const mayThrow = cases.map(flatten).some(({ throws, mayThrow: may }) => throws || may);
    const set: CaseSet = {
      name: written.name,
      place: `${file}:${line}`,
      noun: (variables.length === 1 && variables[0]?.[1].called) || "cases",
      ...growing,
      ...setting,
      ...this.at(first, ["for"], () =>
        inputs.finish(written.repeat ?? (written.distribution ? samplesFor(inputs) : undefined)),
      ),
      keepGoing: cases.length > 1 || mayThrow || views.some(({ anyOf }) => anyOf),
      mayThrow: mayThrow || undefined,
      distribution: written.distribution,
      literal: { ...growing.literal, transcript, prints: written.prints, exitCode: written.exitCode },
    };
    const identity = JSON.stringify({ ...set, place: "", domains: [variables, written.repeat] });
    if (!this.known.has(identity)) this.known.set(identity, this.sets.push(set) - 1);
    return views.map((view) => ({ ...view, set: this.known.get(identity) ?? 0 }));
  }

  /** One of the instructor's tests, which judges for itself what the program returns and prints. */
  readTest(layers: Layers, { key, name, title, place }: ListedTest): View {
    const written = flatten(layers);
    const steps = [{ expression: { call: key, args: [] } }];
    const { transcript: _, ...setting } = readSetting(this.file, this.written, layers, steps, []);
    const called = written.name ?? `The test ${title ? `"${title}"` : name}`;
    const set: CaseSet = {
      name: called,
      place,
      noun: "tests",
      steps,
      domains: [],
      ...setting,
      literal: { values: [[0, null]] },
    };
    const { judges } = written;
    return {
      set: this.sets.push(set) - 1,
      subject: judges ? this.at(layers, ["judges"], () => this.methodNamed(judges)) : key,
      steps: [0],
      compared: [0],
      anyOf: false,
      silent: false,
      exact: false,
    };
  }

  private scopeOf(layers: Layers): { variables: [string, WrittenInput][]; inputs: CaseInputs; scope: Scope } {
    const written = flatten(layers);
    const variables = Object.entries(written.for ?? {}).map(([name, input]): [string, WrittenInput] => [
      name,
      this.at(layers, ["for", name], () => inputFor(input, this.written.inputs)),
    ]);
    const inputs = new CaseInputs(variables, this.inputCache);
    variables.forEach(([name], at) => {
      const input = written.for?.[name];
      const path =
        typeof input === "string" && Object.hasOwn(this.written.inputs ?? {}, input)
          ? ["inputs", input]
          : pathTo(layers, ["for", name]);
      this.at([], path, () => inputs.peek(at));
    });
    const scope: Scope = { ...this.names, inputs, variables: new Map() };
    return { variables, inputs, scope };
  }

  private addSteps(
    layers: Layers,
    { steps, literal }: Pick<CaseSet, "steps" | "literal">,
    scope: Scope,
  ): Omit<View, "set"> {
    const written = flatten(layers);
    const add = (key: "setup" | "call" | "anyOf", texts: string | string[] = []): number[] =>
      [texts].flat().map((text, at) => steps.push(this.at(layers, [key, at], () => parseStep(text, scope))) - 1);
    const setup = add("setup", written.setup);
    const calls = written.anyOf
      ? add("anyOf", written.anyOf)
      : add("call", written.call ?? `${written.program ?? scope.className}.main()`);
    const last = calls.at(-1) ?? 0;
    if (written.args) this.at(layers, ["args"], () => this.setCommandLine(layers, steps.slice(calls[0]), scope));
    if (written.returns !== undefined)
      literal.values.push([last, this.at(layers, ["returns"], () => this.returned(layers, steps[last]))]);
    literal.throws ??= written.throws;
    return {
      subject: this.at(layers, [written.judges ? "judges" : "call"], () =>
        this.subjectOf(
          layers,
          [setup, calls].map((ats) => ats.map((at) => steps[at])),
        ),
      ),
      steps: [...setup, ...calls],
      compared: calls.filter((at) => !steps[at]?.save || written.throws || written.mayThrow),
      anyOf: Boolean(written.anyOf),
      ...comparing(layers),
      contains: written.contains === undefined ? undefined : [written.contains].flat().map(String),
      matches: written.matches,
      arguments: written.arguments,
      comparesExitCode: written.exitCode === undefined ? undefined : true,
      checker:
        written.checker === undefined
          ? undefined
          : this.at(layers, ["checker"], () => this.checkerCall(written.checker ?? "", scope)),
    };
  }

  private setCommandLine(layers: Layers, steps: Step[], { inputs }: Scope): void {
    const main = steps.find((step) => isProgram(calledIn(step)))?.expression;
    if (!main || !("call" in main))
      throw new Mistake('"args" is the command line of main, which this case does not call.');
    const words = flatten(layers).args?.map((word, at) => asTyped(this.file, pathTo(layers, ["args", at]), word));
    main.args = [{ words: parseLines(words ?? [], inputs.names) }];
  }

  private returned(layers: Layers, step: Step | undefined): Value {
    const type = signatureOf(this.names, calledIn(step))?.returnType ?? ANY;
    // An unquoted 3.10 is the text "3.10" if the method returns text.
    const { typed } = placeOf(this.file, pathTo(layers, ["returns"]));
    const { returns } = flatten(layers);
    return conform(
      kindOf(type) === "text" && typed && returns !== null ? typed : fromYaml(returns),
      type,
      `the result ${showType(type)}`,
    );
  }

  /** An item that is named after a method judges that one, even where a getter shows what it did. */
  private subjectOf(layers: Layers, [setup = [], calls = []]: (Step | undefined)[][]): MethodKey {
    const { judges, anyOf, throws } = flatten(layers);
    const called = [...setup, ...calls].map(calledIn);
    if (judges) return called.find((key) => key && parseKey(key).name === judges) ?? this.methodNamed(judges);
    const ids = [layers[0]?.path[1], layers[1]?.path[3]];
    const namesake = anyOf
      ? undefined
      : ids.map((id) => called.find((key) => key && parseKey(key).name === id)).find(Boolean);
    const subject = namesake ?? calledIn(anyOf ? (setup.at(-1) ?? calls.at(-1)) : throws ? calls[0] : calls.at(-1));
    if (subject) return subject;
    // An attribute, an element or a returned function shows what the last call before it did.
    const last = [...setup, ...calls].flatMap((step) => (step ? callsIn([step]).slice(0, 1) : [])).at(-1);
    if (last) return last;
    throw new Mistake('This calls no method. End with a call, or name the method under "judges".');
  }

  /** A checker's call has names of its own: the checkers' classes, what the case gave, and the case's variables. */
  private checkerCall(text: string, { inputs }: Scope): Step {
    const { checkerClasses } = this.names;
    if (checkerClasses.length === 0) throw new Mistake('There is no checker. List its file under "checkers".');
    const names = [...CHECKER_INPUTS, ...inputs.names].map((name): [string, WrittenInput] => [name, {}]);
    const scope = { className: checkerClasses[0] ?? "", classes: [], methods: [], givenClasses: checkerClasses };
    return parseStep(text, { ...scope, givenCalls: new Set(), inputs: new CaseInputs(names), variables: new Map() });
  }
}

/** The keys that say how strictly a case is compared. */
function comparing(layers: Layers): Pick<View, "silent" | "exact" | "skipUntil" | "output" | "message"> {
  const written = flatten(layers);
  return {
    silent: written.silent ?? false,
    exact: written.exact ?? false,
    skipUntil: written.skipUntil,
    output: layers.some(({ value }) => value.output)
      ? Object.assign({}, ...layers.map(({ value }) => value.output))
      : undefined,
    message: written.message,
  };
}

function samplesFor(inputs: CaseInputs): number {
  const combinations = caseCount(range(inputs.names.length).map((at) => inputs.peek(at)));
  return Math.max(DRAWN.fewest, Math.floor(DRAWN.total / Math.max(1, combinations)));
}
