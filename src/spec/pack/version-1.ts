import { parseType } from "../signature.ts";
import { PACK_VERSION } from "./schema.ts";

/** The parts of a pack of the first release that have changed since. The schema checks the whole afterwards. */
interface Version1 {
  spec: {
    className: string;
    methods: { returns: string; parameters: { type: string }[] }[];
    dice?: { faces: number; throwers: object[] };
    caseSets: { domains: unknown[][] }[];
    answeredBy: { recorded: object };
  };
}

/** Its recorded values had no types and cannot be given any, so the plan is marked, and compared as `untyped`. */
export function fromVersion1(pack: object): { packVersion: number } & Record<string, unknown> {
  const { answeredBy, className, methods, dice, caseSets, ...rest } = (pack as Version1).spec;
  const outcomes = Array.from({ length: dice?.faces ?? 0 }, (_, at) => at + 1);
  // A class may be named with one capital, as a type variable is.
  const typeOf = (text: string): object => (text === className ? { name: text, args: [] } : parseType(text));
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
    checkers: [],
    slips: { chargeOnce: true, showFix: false },
  };
  return { packVersion: PACK_VERSION, assignment, recorded: { ...answeredBy.recorded, untyped: true } };
}

/** An input that was a YAML mapping was given to the program as a map. */
function withMaps(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withMaps);
  return typeof value === "object" && value
    ? { map: Object.entries(value).map(([key, held]) => [key, withMaps(held)]) }
    : value;
}
