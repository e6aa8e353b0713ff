import type { Allowed } from "../../model/allowed.ts";
import { Mistake } from "../../model/errors.ts";
import { parseKey, type Signature } from "../../model/signature.ts";
import type { ValueType } from "../../model/value-type.ts";
import { partsOfValue, type Value } from "../../model/values.ts";
import { didYouMean } from "../../support/nearest.ts";
import type { YamlFile } from "../../support/yaml.ts";
import { fit } from "../conform.ts";
import { inputFor } from "../inputs/case-inputs.ts";
import { generateValues, lengthsOf } from "../inputs/generated.ts";
import { listValues } from "../inputs/listed.ts";
import { placed } from "../layers.ts";
import type { WrittenInput, WrittenSpec } from "../schema.ts";

/** All that a parameter may be given: some of those values, and a test for others. */
export interface Limit {
  values: Value[];
  admits(value: Value): boolean;
}

/** Reads what a spec says of the inputs that its assignment allows. Undefined if it says nothing. */
export function readAllowed(file: YamlFile, written: WrittenSpec, methods: Signature[]): Allowed | undefined {
  const { audit: { allowed = {}, untested } = {}, inputs = {} } = written;
  const types = new Map(
    methods.flatMap(({ key, name, parameters, takes }) =>
      parameters.flatMap((one, at) =>
        [one.name, `${name === "new" ? parseKey(key).className : name}.${one.name}`].map(
          (full) => [full, takes[at] as ValueType] as const,
        ),
      ),
    ),
  );
  const parameters = Object.entries(allowed).map(([name, values]) =>
    placed(file, [], ["audit", "allowed", name], () => {
      const type = types.get(name);
      if (!type) throw new Mistake(`No method has a parameter ${name}. ${didYouMean(name, [...types.keys()])}`);
      const input = inputFor(values, inputs);
      // A mistake in the values must stop the author now, and not the grading of a student later.
      if (input.any) generateValues(type, input);
      else listValues(input);
      return [name, input] as const;
    }),
  );
  const patterns = [untested, ...Object.values(inputs).map((input) => input.untested)].flatMap((one) => one ?? []);
  if (parameters.length + patterns.length === 0) return undefined;
  return { parameters: Object.fromEntries(parameters), untested: patterns };
}

/** `parameter` is written as `method.name`. */
export function limitOf(parameter: string | undefined, type: ValueType, allowed?: Allowed): Limit | undefined {
  const parameters = allowed?.parameters ?? {};
  const name = [parameter, parameter?.split(".")[1]].find((one) => one && Object.hasOwn(parameters, one));
  return name ? limitFrom(parameters[name] as WrittenInput, type) : undefined;
}

function limitFrom(input: WrittenInput, type: ValueType): Limit {
  if (input.any) return { values: generateValues(type, input), admits: isWithin(input) };
  const values = listValues(input).flatMap((value) => {
    const fitted = fit(value, type);
    return fitted === undefined ? [] : [fitted];
  });
  const listed = new Set(values.map((value) => JSON.stringify(value)));
  return { values, admits: (value) => listed.has(JSON.stringify(value)) };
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
