import { caseCount } from "../model/domains.ts";
import { calledIn, type MethodKey, type Step, type Value } from "../model/protocol.ts";
import { isProgram, Mistake, parseKey } from "../model/signature.ts";
import type { CaseSet, View } from "../model/spec.ts";
import { parseTranscript, typedIn } from "../model/transcript.ts";
import { didYouMean } from "../support/nearest.ts";
import { type KeyPath, mistakeAt, placeOf, type YamlFile } from "../support/yaml.ts";
import { checkArguments } from "./arguments.ts";
import { generate, MAX_CASES } from "./inputs.ts";
import type { WrittenCase, WrittenSpec } from "./schema.ts";
import { parseStep, type Scope } from "./steps.ts";

/** A mapping of the YAML and where it stands. A case may take keys from the check and the item around it. */
export interface Layer<T> {
  value: T;
  path: KeyPath;
}

export function flatten<T>(layers: Layer<T>[]): T {
  return Object.assign({}, ...layers.map(({ value }) => value));
}

export function listOf<T>(value: T | T[] | undefined): T[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

/** Turns the cases of a spec's YAML into case sets. Checks that would run the same cases share one set. */
export class CaseReader {
  readonly sets: CaseSet[] = [];
  private readonly file: YamlFile;
  private readonly written: WrittenSpec;
  private readonly names: Omit<Scope, "inputs" | "variables">;
  private readonly domains = new Map<string, Value[]>();
  private readonly known = new Map<string, number>();

  constructor(file: YamlFile, written: WrittenSpec, names: CaseReader["names"]) {
    this.file = file;
    this.written = written;
    this.names = names;
  }

  /** Gives a Mistake that `read` throws its place: that of the key in the innermost layer that has it. */
  at<T>(layers: Layer<object>[], key: KeyPath, read: () => T): T {
    try {
      return read();
    } catch (error) {
      throw error instanceof Mistake ? mistakeAt(this.file, pathTo(layers, key), error.message) : error;
    }
  }

  methodNamed(name: string): MethodKey {
    const { methods } = this.names;
    const method = methods.find((signature) => signature.name === name);
    if (!method)
      throw new Mistake(
        `${name} is not under "methods". ${didYouMean(
          name,
          methods.map((signature) => signature.name),
        )}`,
      );
    return method.key;
  }

  read(layers: Layer<WrittenCase>[]): View {
    return this.readInOrder([layers])[0] as View;
  }

  /** Cases whose steps follow each other in one run, with a view for each. */
  readInOrder(cases: Layer<WrittenCase>[][]): View[] {
    const first = cases[0] ?? [];
    const written = flatten(first);
    const variables = Object.entries(written.for ?? {});
    const scope: Scope = { ...this.names, inputs: variables.map(([name]) => name), variables: new Map() };
    const { file, line } = placeOf(this.file, first.at(-1)?.path ?? []);
    const domains = variables.map(([name, input]) => this.at(first, ["for", name], () => this.domain(input)));
    if (written.repeat) domains.push(Array.from({ length: written.repeat }, (_, at) => at));
    const called = variables.length === 1 ? this.written.inputs?.[variables[0]?.[1] ?? ""]?.called : undefined;
    const set: CaseSet = {
      name: written.name,
      place: `${file}:${line}`,
      steps: [],
      domains,
      noun: called ?? "cases",
      seed: written.seed,
      literal: { values: [] },
    };
    this.at(first, ["for"], () => {
      if (caseCount(domains) > MAX_CASES)
        throw new Mistake(`This makes ${caseCount(domains)} cases; the limit is ${MAX_CASES}. Use "sample".`);
    });

    const views = cases.map((layers) => this.addSteps(layers, set, scope));
    set.keepGoing = cases.length > 1 || views.some(({ anyOf }) => anyOf);
    set.faces = this.at(first, ["rolls"], () => this.faces(written));
    set.literal.transcript = this.at(
      first,
      ["transcript"],
      () => written.transcript && parseTranscript(written.transcript),
    );
    set.input = this.at(first, ["input"], () => script(written, set, scope));

    const identity = JSON.stringify({ ...set, place: "", domains: [written.for, written.repeat] });
    if (!this.known.has(identity)) this.known.set(identity, this.sets.push(set) - 1);
    return views.map((view) => ({ ...view, set: this.known.get(identity) ?? 0 }));
  }

  private addSteps(layers: Layer<WrittenCase>[], set: CaseSet, scope: Scope): Omit<View, "set"> {
    const written = flatten(layers);
    const add = (key: "setup" | "call" | "anyOf", texts: string[]): number[] =>
      texts.map((text, at) => {
        const step = this.at(layers, [key, at], () => parseStep(text, scope));
        this.at(layers, [key, at], () => checkArguments(step.expression, set.domains, this.names.methods));
        return set.steps.push(step) - 1;
      });
    const setup = add("setup", listOf(written.setup));
    const calls = written.anyOf ? add("anyOf", written.anyOf) : add("call", listOf(written.call ?? "main()"));
    const last = calls.at(-1) ?? 0;
    // An item that is named after a method judges that one, even where a getter shows what it did.
    const item = String(layers[0]?.path[1]);
    const called = [...setup, ...calls].map((at) => calledIn(set.steps[at]));
    const namesake = written.anyOf ? undefined : called.find((key) => key && parseKey(key).name === item);
    const subject = this.at(layers, [written.judges ? "judges" : "call"], () =>
      written.judges
        ? this.methodNamed(written.judges)
        : (namesake ?? subjectOf(set.steps[written.anyOf ? (setup.at(-1) ?? last) : last])),
    );
    if (written.returns !== undefined) {
      // An unquoted 3.10 is the text "3.10" if the method returns text.
      const isText = this.names.methods.find(({ key }) => key === calledIn(set.steps[last]))?.returns === "String";
      const { typed } = placeOf(this.file, pathTo(layers, ["returns"]));
      set.literal.values.push([last, (isText && typed) || (written.returns as Value)]);
    }
    const compared = calls.filter((at) => !set.steps[at]?.save);
    return {
      subject,
      steps: [...setup, ...calls],
      compared,
      anyOf: Boolean(written.anyOf),
      silent: written.silent ?? false,
      exact: written.exact ?? false,
      skipUntil: written.skipUntil,
    };
  }

  private domain(name: string): Value[] {
    const inputs = this.written.inputs ?? {};
    const input = Object.hasOwn(inputs, name) && inputs[name];
    if (!input) throw new Mistake(`${name} is not under "inputs". ${didYouMean(name, Object.keys(inputs))}`);
    const values = this.domains.get(name) ?? this.at([], ["inputs", name], () => generate(input));
    this.domains.set(name, values);
    return values;
  }

  private faces({ rolls }: WrittenCase): number[] | undefined {
    const faces = rolls?.flat();
    const highest = this.written.dice?.faces;
    if (faces && !highest) throw new Mistake('Rolls need dice. Add "dice: { faces: 6 }" to the spec.');
    const wrong = faces?.find((face) => face < 1 || face > (highest ?? 0));
    if (wrong !== undefined) throw new Mistake(`${wrong} is not a face. Use 1 to ${highest}.`);
    return faces;
  }
}

function pathTo(layers: Layer<object>[], key: KeyPath): KeyPath {
  const layer = layers.findLast(({ value }) => Object.hasOwn(value, key[0] ?? "")) ?? layers.at(-1);
  return [...(layer?.path ?? []), ...key];
}

function subjectOf(step: Step | undefined): MethodKey {
  if (step && "call" in step.expression) return step.expression.call;
  throw new Mistake('This calls no method. End with a call, or name the method under "judges".');
}

function script({ input }: WrittenCase, set: CaseSet, { inputs }: Scope): CaseSet["input"] {
  if (set.literal.transcript && input)
    throw new Mistake("A transcript holds its own answers. Remove this, or the transcript.");
  if (set.literal.transcript) return typedIn(set.literal.transcript);
  const isPlayed = set.steps.some((step) => isProgram(calledIn(step) ?? ""));
  return (input ?? (isPlayed ? [] : undefined))?.map(String).map((line) => {
    if (line.includes("\n"))
      throw new Mistake(`${JSON.stringify(line)} is more than one line. Give each its own entry.`);
    const name = /^\$([a-z]\w*)$/i.exec(line)?.[1];
    if (name && !inputs.includes(name)) throw new Mistake(`${line} is not under "for". ${didYouMean(name, inputs)}`);
    return name ? { input: inputs.indexOf(name) } : line;
  });
}
