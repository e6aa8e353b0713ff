import type { Expression, Value } from "../model/protocol.ts";
import { Mistake, type Signature } from "../model/signature.ts";

const FITS: [type: RegExp, fits: (value: Value) => boolean][] = [
  [/^(byte|short|int|long|Integer|Long)$/, Number.isInteger],
  [/^(float|double|Double)$/, (value) => typeof value === "number"],
  [/^[Bb]oolean$/, (value) => typeof value === "boolean"],
  [/^(char|Character)$/, (value) => typeof value === "string" && value.length === 1],
  [/^String$/, (value) => typeof value === "string" || value === null],
];

/** Java would round or refuse a value of another type where TypeScript would take it, and the two must agree. */
export function checkArguments(expression: Expression, domains: Value[][], methods: Signature[]): void {
  if (!("call" in expression)) return;
  const signature = methods.find(({ key }) => key === expression.call);
  if (expression.on) checkArguments(expression.on, domains, methods);
  expression.args.forEach((arg, at) => {
    checkArguments(arg, domains, methods);
    const { name = "", type = "" } = signature?.parameters[at] ?? {};
    const values = "value" in arg ? [arg.value] : "input" in arg ? (domains[arg.input] ?? []) : [];
    const fits = testFor(type);
    const wrong = values.findIndex((value) => !fits(value));
    if (wrong < 0) return;
    const fix = type.startsWith("String") ? "Put quotes round it." : 'Change the value, or the type under "methods".';
    throw new Mistake(`${JSON.stringify(values[wrong])} does not fit the parameter ${type} ${name}. ${fix}`);
  });
}

function testFor(type: string): (value: Value) => boolean {
  if (!type.endsWith("[]")) return FITS.find(([pattern]) => pattern.test(type))?.[1] ?? (() => true);
  const fits = testFor(type.slice(0, -2));
  return (value) => value === null || (Array.isArray(value) && value.every((element) => fits(element)));
}
