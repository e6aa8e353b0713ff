import { ANY, kindOf, typeInside, type ValueType } from "../../../model/value-type.ts";
import { realNumber, type Value, wholeNumber } from "../../../model/values.ts";
import { thrownValue } from "../guard/thrown.ts";
import { Data, enums } from "./arguments.ts";
import { Case, Stop } from "./case.ts";
import type { Submission } from "./submission.ts";

const MAX_DEPTH = 200;
const MAX_PARTS = 200_000;

/**
 * Copies one of the student's values into the form of model/values.ts. With `observer`, objects are asked what they
 * hold. Without, none of the student's methods runs, and objects are known only by how the steps made them.
 */
export function encode(whole: unknown, declared: ValueType = ANY, observer?: Submission): Value {
  const open: object[] = [];
  let parts = 0;
  return copy(whole, declared, 0);

  function copy(value: unknown, type: ValueType, depth: number): Value {
    if (++parts > MAX_PARTS || (typeof value === "string" && value.length > Case.now.load.outputBytes))
      throw Case.now.stop("output");
    const constant =
      enums.size > 0 && Object.entries(enums.get(type.name) ?? {}).findLast(([, held]) => held === value);
    if (constant) return { enum: constant[0] };
    if (typeof value === "number") return realNumber(value);
    if (typeof value === "boolean" || typeof value === "string") return value;
    if (value === null || value === undefined) return null;
    if (typeof value === "bigint") return wholeNumber(value);
    if (typeof value !== "object") return { opaque: typeof value };
    if (value instanceof Data) return value.value as Value;
    if (depth > MAX_DEPTH) return { opaque: "value that is nested too deeply" };

    const inner = (part: unknown, at = 0): Value => copy(part, typeInside(type, at), depth + 1);
    const observers = observer?.observersOf(value);
    if (observers) return { object: observers.name, shows: show(value, observers.methods, depth) };
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const list = value as unknown[];
      if (kindOf(type) === "tuple") return { tuple: Array.from(list, inner) };
      const copies: Value[] = [];
      for (let at = 0; at < list.length; at++) copies.push(inner(list[at]));
      return copies;
    }
    if (value instanceof Set) return { set: [...value].map((element) => inner(element)) };
    if (value instanceof Map) return { map: [...value].map(([key, held]) => [inner(key), inner(held, 1)]) };
    if (value instanceof Error) return thrownValue(value);
    if (value.constructor !== Object && Object.getPrototypeOf(value) !== null)
      return Case.now.origins.get(value) ?? { opaque: String(value.constructor?.name) };
    // The keys of a plain object are always text, whatever the program put in.
    const hasNumbers = ["whole", "real"].includes(kindOf(typeInside(type)));
    return { map: Object.entries(value).map(([key, held]) => [hasNumbers ? inner(Number(key)) : key, inner(held, 1)]) };
  }

  function show(object: object, methods: Record<string, string>, depth: number): Record<string, Value> {
    const shows: Record<string, Value> = {};
    if (open.includes(object) || !observer) return shows;
    open.push(object);
    for (const [name, key] of Object.entries(methods)) {
      try {
        const shown = observer.call(key, object, []);
        // A method that makes a new object of a class that is being shown could be followed for ever.
        const isBeingShown = open.some((outer) => outer.constructor === shown?.constructor);
        if (!isBeingShown || shown === observer.call(key, object, []))
          shows[name] = copy(shown, observer.binding(key).returns, depth + 1);
      } catch (thrown) {
        if (thrown instanceof Stop) throw thrown;
        shows[name] = thrownValue(thrown);
      }
    }
    open.pop();
    return shows;
  }
}
