import { ANY, kindOf, typeInside, type ValueType } from "../../model/value-type.ts";
import { parseType } from "../signature.ts";

/** The parts of a pack of the first release that have changed since. The schema checks the whole afterwards. */
interface Version1 {
  spec: {
    className: string;
    methods: { key: string; name: string; returns: string; parameters: { name: string; type: string }[] }[];
    dice?: { faces: number; throwers: object[] };
    caseSets: { steps: { expression: { call?: string } }[]; domains: unknown[][] }[];
    checks: { test: { views?: { set: number; compared: number[] }[] } }[];
    answeredBy: { recorded: { sets: { expected: string[]; cases?: { throws: unknown[] }[] }[] } };
  };
}

/** Its recorded values had no types, so each is given the type that its method declares. */
export function fromVersion1(pack: object): { packVersion: number } & Record<string, unknown> {
  const { answeredBy, className, methods, dice, caseSets, checks, ...rest } = (pack as Version1).spec;
  const outcomes = Array.from({ length: dice?.faces ?? 0 }, (_, at) => at + 1);
  // A class may be named with one capital, as a type variable is.
  const typeOf = (text: string): ValueType => (text === className ? { name: text, args: [] } : parseType(text));
  const returnTypes = new Map(methods.map(({ key, returns }) => [key, typeOf(returns)]));

  const getter = soleGetterIn(methods);
  const lost = new Set<string>();
  const sets = answeredBy.recorded.sets.map((planned, set) => {
    const types = caseSets[set]?.steps.map(({ expression }) => returnTypes.get(expression.call ?? "")) ?? [];
    const expected = planned.expected.map((line) => {
      const seen = JSON.parse(line) as { values: unknown[] };
      const values = seen.values.map((value, step) =>
        typed(value, types[step] ?? ANY, { className, getter }, () => lost.add(`${set} ${step}`)),
      );
      return JSON.stringify({ ...seen, values });
    });
    const draws = planned.cases?.some(({ throws }) => throws.length > 0);
    return { ...planned, expected, assumesFormula: (draws && !dice?.throwers.length) || undefined };
  });
  const assignment = {
    ...rest,
    className,
    classes: [{ name: className }],
    methods: methods.map((method) => ({
      ...method,
      returnType: typeOf(method.returns),
      takes: method.parameters.map(({ type }) => typeOf(type)),
    })),
    dice: dice && { ...dice, throwers: dice.throwers.map((thrower) => ({ ...thrower, outcomes })) },
    caseSets: caseSets.map((set) => ({ ...set, domains: set.domains.map((domain) => domain.map(withMaps)) })),
    // A check whose answers were not recorded whole cannot be judged by a run, so a person marks it.
    checks: checks.map((check) =>
      check.test.views?.some(({ set, compared }) => compared.some((step) => lost.has(`${set} ${step}`)))
        ? { ...check, test: { kind: "manual" } }
        : check,
    ),
    checkers: [],
    slips: { chargeOnce: true, showFix: false },
  };
  return { packVersion: 2, assignment, recorded: { ...answeredBy.recorded, sets } };
}

/** An object with one field was recorded as that field's value. This is the getter of the constructor's one parameter. */
function soleGetterIn(methods: Version1["spec"]["methods"]): string | undefined {
  const [only, ...more] = methods.filter(({ name }) => name === "new").flatMap(({ parameters }) => parameters);
  const isGetter = (name: string): boolean => name.replace(/^get/, "").toLowerCase() === only?.name.toLowerCase();
  return more.length > 0 ? undefined : methods.find(({ name, parameters }) => isGetter(name) && !parameters[0])?.name;
}

/** Maps and objects were recorded by their private fields, and large whole numbers lost their last digits. */
function typed(
  value: unknown,
  type: ValueType,
  own: { className: string; getter?: string },
  onLoss: () => void,
): unknown {
  const kind = kindOf(type);
  if (value === null) return null;
  if (Array.isArray(value) && kind !== "named" && kind !== "map") {
    const elements = value.map((element) => typed(element, typeInside(type), own, onLoss));
    return kind === "set" ? { set: elements } : elements;
  }
  const isOwn = type.name === own.className;
  if (isOwn && own.getter && typeof value !== "object") return { object: type.name, shows: { [own.getter]: value } };
  if (typeof value === "object" || isOwn || (kind === "whole" && !Number.isSafeInteger(value))) onLoss();
  return kind === "real" && typeof value === "string" ? { real: value } : value;
}

/** An input that was a YAML mapping was given to the program as a map. */
function withMaps(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withMaps);
  return typeof value === "object" && value
    ? { map: Object.entries(value).map(([key, held]) => [key, withMaps(held)]) }
    : value;
}
