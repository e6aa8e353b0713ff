import type { Expression, MethodKey, Step, Value } from "../model/protocol.ts";
import { keyOf, Mistake, type Signature } from "../model/signature.ts";
import { didYouMean } from "../support/nearest.ts";

/** What the names in a step can mean. Parsing a step adds to `variables` and `givenCalls`. */
export interface Scope {
  className: string;
  methods: Signature[];
  givenClasses: string[];
  givenCalls: Set<MethodKey>;
  inputs: string[];
  /** Each with the class of its object, where that is known. */
  variables: Map<string, string | undefined>;
}

interface Typed {
  expression: Expression;
  type?: string;
}

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d+(?:\.\d+)?|[\p{L}_$][\p{L}\d_$]*|\S/gu;
const CLOSERS: Record<string, string> = { "{": "}", "[": "]" };

/** Reads a step written as in Java: `total({1, 2})`, `game = new Game(values)`, `game.score()`. */
export function parseStep(text: string, scope: Scope): Step {
  const tokens: string[] = text.replace(/;\s*$/, "").match(TOKEN) ?? [];
  const fail = (problem: string): never => {
    throw new Mistake(`In "${text}": ${problem}`);
  };
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const list = (close: string): Typed[] => {
    const items: Typed[] = [];
    while (!take(close)) {
      if (items.length > 0 && !take(",")) fail(`expected a comma or ${close}.`);
      items.push(chain());
    }
    return items;
  };

  function call(className: string, name: string, on?: Expression): Typed {
    const args = take("(") ? list(")").map(({ expression }) => expression) : fail(`expected ( after ${name}.`);
    if (name === "main" && args.length === 0) args.push({ value: [] });
    const key = keyOf(className, name, args.length);
    const link = on ? { call: key, on, args } : { call: key, args };
    if (className !== scope.className) {
      if (!scope.givenClasses.includes(className))
        fail(`${className} is not a given class. ${didYouMean(className, [scope.className, ...scope.givenClasses])}`);
      scope.givenCalls.add(key);
      return { expression: link, type: name === "new" ? className : undefined };
    }
    const signature =
      scope.methods.find((method) => method.key === key) ?? fail(unknownMethod(name, args.length, scope));
    if (!on && name !== "new" && !signature.modifiers.includes("static"))
      fail(`${name} is not static. Call it on an object.`);
    signature.parameters.forEach(({ type }, at) => {
      const arg = args[at] as Expression;
      const isPlain = !("variable" in arg || "call" in arg);
      if (!isPlain || !type.endsWith("[]") || !scope.givenClasses.includes(type.slice(0, -2))) return;
      const each = keyOf(type.slice(0, -2), "new", 1);
      scope.givenCalls.add(each);
      args[at] = { each, of: arg };
    });
    return { expression: link, type: signature.returns };
  }

  function single(): Typed {
    const token = tokens.shift() ?? fail("it ends too early.");
    const close = CLOSERS[token];
    if (typeof close === "string") {
      const values = list(close).map(({ expression }) =>
        "value" in expression ? expression.value : fail("an array can hold only plain values."),
      );
      return { expression: { value: values } };
    }
    if (/^(["'].|-?\d|true$|false$|null$)/.test(token)) return { expression: { value: literal(token) } };
    if (token === "new") return call(tokens.shift() ?? "", "new");
    if (token === "sorted" && !scope.methods.some(({ name }) => name === token) && take("(")) {
      return { expression: { sorted: (list(")")[0] ?? fail("sorted needs an array.")).expression } };
    }
    if (tokens[0] === "(") return call(scope.className, token);
    if (scope.inputs.includes(token)) return { expression: { input: scope.inputs.indexOf(token) } };
    if (scope.variables.has(token)) return { expression: { variable: token }, type: scope.variables.get(token) };
    if (take(".")) return call(token, tokens.shift() ?? "");
    const known = [...scope.inputs, ...scope.variables.keys()];
    return fail(
      `${token} has no value. ${known.length > 0 ? didYouMean(token, known) : 'Give it one under "for", or add ( ) to call it.'}`,
    );
  }

  function chain(): Typed {
    let typed = single();
    while (take(".")) {
      const name = tokens.shift() ?? "";
      typed =
        tokens[0] === "("
          ? call(typed.type ?? scope.className, name, typed.expression)
          : { expression: { field: name, on: typed.expression } };
    }
    return typed;
  }

  // A type before the variable, as Java has it, says nothing that the value does not.
  const equals = tokens.indexOf("=");
  if (equals > 1 && !tokens.slice(0, equals).includes("(")) tokens.splice(0, equals - 1);
  const save = tokens[1] === "=" ? tokens.splice(0, 2)[0] : undefined;
  const { expression, type } = chain();
  if (tokens.length > 0) fail(`${tokens[0]} is not expected there.`);
  if (save) scope.variables.set(save, type);
  return save ? { save, expression } : { expression };
}

function literal(token: string): Value {
  try {
    return JSON.parse(token.startsWith("'") ? `"${token.slice(1, -1).replaceAll('"', '\\"')}"` : token) as Value;
  } catch {
    throw new Mistake(`${token} is not a value. Write numbers without leading zeros, and text in double quotes.`);
  }
}

function unknownMethod(name: string, arity: number, { methods, className }: Scope): string {
  const namesake = methods.find((method) => method.name === name);
  if (namesake)
    return `${name === "new" ? className : name} takes ${namesake.parameters.length} arguments, not ${arity}.`;
  return `${name} is not under "methods". ${didYouMean(
    name,
    methods.map((method) => method.name),
  )}`;
}
