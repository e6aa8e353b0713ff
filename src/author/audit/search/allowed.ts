import { Mistake } from "../../../model/errors.ts";
import { parseKey } from "../../../model/signature.ts";
import type { Spec } from "../../../model/spec.ts";
import type { ValueType } from "../../../model/value-type.ts";
import { partsOfValue, type Value } from "../../../model/values.ts";
import { fit } from "../../../spec/conform.ts";
import { inputFor } from "../../../spec/inputs/case-inputs.ts";
import { generateValues, lengthsOf } from "../../../spec/inputs/generated.ts";
import { listValues } from "../../../spec/inputs/listed.ts";
import { placed } from "../../../spec/layers.ts";
import { specSchema, type WrittenInput } from "../../../spec/schema.ts";
import { didYouMean } from "../../../support/nearest.ts";
import { validate, type YamlFile } from "../../../support/yaml.ts";

/** All that a parameter may be given: some of those values, and a test for others. */
export interface Limit {
  values: Value[];
  admits(value: Value): boolean;
}

/** What the spec's `audit` says of the inputs that the assignment allows. */
export class Allowed {
  private readonly inputs = new Map<string, WrittenInput>();
  private readonly untested: RegExp[];
  private readonly file: YamlFile;

  constructor(file: YamlFile, { methods }: Spec) {
    this.file = file;
    const { audit: { allowed = {}, untested } = {}, inputs = {} } = validate(file, specSchema);
    const names = methods.flatMap(({ key, name, parameters }) =>
      parameters.flatMap((one) => [one.name, `${name === "new" ? parseKey(key).className : name}.${one.name}`]),
    );
    for (const [name, input] of Object.entries(allowed)) {
      this.at(name, () => {
        if (!names.includes(name)) throw new Mistake(`No method has a parameter ${name}. ${didYouMean(name, names)}`);
        this.inputs.set(name, inputFor(input, inputs));
      });
    }
    const patterns = [untested, ...Object.values(inputs).map((input) => input.untested)];
    this.untested = patterns.flatMap((pattern) => (pattern === undefined ? [] : [new RegExp(pattern)]));
  }

  mayBeTyped(line: string): boolean {
    return !this.untested.some((pattern) => pattern.test(line));
  }

  /** `parameter` is written as `method.name`. */
  limitOf(parameter: string | undefined, type: ValueType): Limit | undefined {
    const name = [parameter, parameter?.split(".")[1]].find((one) => one && this.inputs.has(one)) ?? "";
    const input = this.inputs.get(name);
    if (!input) return undefined;
    if (input.any) return { values: this.at(name, () => generateValues(type, input)), admits: isWithin(input) };
    const values = this.at(name, () => listValues(input)).flatMap((value) => {
      const fitted = fit(value, type);
      return fitted === undefined ? [] : [fitted];
    });
    const listed = new Set(values.map((value) => JSON.stringify(value)));
    return { values, admits: (value) => listed.has(JSON.stringify(value)) };
  }

  private at<T>(name: string, read: () => T): T {
    return placed(this.file, [], ["audit", "allowed", name], read);
  }
}

function isWithin(input: WrittenInput): (value: Value) => boolean {
  const { from = -Infinity, to = Infinity, letters, of, except = [] } = input;
  const [least, most] = lengthsOf(input.length) ?? [0, Infinity];
  const choices = of === undefined ? undefined : listValues({ of });
  const holdsOnlyAllowed = (value: Value): boolean => {
    if (typeof value === "object") return partsOfValue(value).every(holdsOnlyAllowed);
    if (choices) return choices.includes(value);
    if (typeof value === "number") return value >= from && value <= to;
    return typeof value === "boolean" || !letters || [...value].every((letter) => letters.includes(letter));
  };
  return (value) => {
    const length = typeof value === "string" || Array.isArray(value) ? value.length : least;
    const isExcepted = except.some((other) => JSON.stringify(other) === JSON.stringify(value));
    return length >= least && length <= most && !isExcepted && holdsOnlyAllowed(value);
  };
}
