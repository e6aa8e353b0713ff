import { Mistake } from "../model/errors.ts";
import { methodsOf } from "../model/spec.ts";
import type { Expression, Step } from "../model/steps.ts";
import type { Value } from "../model/values.ts";
import { didYouMean } from "../support/nearest.ts";
import { literalType, literalValue, tokensOf } from "./literals.ts";
import { resolveCall, type Scope, type Typed } from "./scope.ts";

const CLOSERS: Record<string, string> = { "{": "}", "[": "]" };
/** Functions that call a method of their argument: the first of these that its class has. */
const FUNCTIONS_OF_OBJECTS = new Map([
  ["str", ["toString", "__repr__"]],
  ["repr", ["__repr__"]],
  ["len", ["size"]],
]);
const MAX_DEPTH = 40;

/** Reads a step such as `total({1, 2})`, `game = new Game(values)` or `game.score()`. */
export function parseStep(text: string, scope: Scope): Step {
  try {
    return new StepReader(tokensOf(text), scope).step();
  } catch (error) {
    throw error instanceof Mistake && !error.message.includes("does not fit")
      ? new Mistake(`In "${text}": ${error.message}`)
      : error;
  }
}

class StepReader {
  private readonly tokens: string[];
  private readonly scope: Scope;
  private depth = 0;

  constructor(tokens: string[], scope: Scope) {
    this.tokens = tokens;
    this.scope = scope;
  }

  step(): Step {
    const { tokens } = this;
    // A type before the variable says nothing that the value does not.
    const equals = tokens.indexOf("=");
    if (equals > 1 && !tokens.slice(0, equals).includes("(")) tokens.splice(0, equals - 1);
    const save = tokens[1] === "=" ? tokens.splice(0, 2)[0] : undefined;
    const { expression, type } = this.chain();
    if (tokens.length > 0) throw new Mistake(`${tokens[0]} is not expected there.`);
    if (save) this.scope.variables.set(save, type);
    return save ? { save, expression } : { expression };
  }

  private chain(): Typed {
    if (++this.depth > MAX_DEPTH) throw new Mistake(`it is nested more than ${MAX_DEPTH} deep.`);
    let typed = this.single();
    while (this.take(".")) {
      const name = this.next();
      typed =
        this.tokens[0] === "("
          ? this.call(typed.type ?? this.scope.className, name, typed.expression)
          : { expression: { field: name, on: typed.expression } };
    }
    if (this.has(typed, "equals") && this.take("=="))
      typed = resolveCall(typed.type ?? "", "equals", [this.chain()], typed.expression, this.scope);
    this.depth--;
    return typed;
  }

  private single(): Typed {
    const { scope } = this;
    const token = this.next();
    const value = literalValue(token);
    if (value !== undefined) return { expression: { value }, type: literalType(token) };
    if (Object.hasOwn(CLOSERS, token)) return this.collection(CLOSERS[token] ?? "");
    if (token === "(") return this.tuple();
    if (token === "new") return this.construct();
    if (this.tokens[0] === "(") return this.bareCall(token);
    if (scope.inputs.names.includes(token)) return { expression: { input: scope.inputs.names.indexOf(token) } };
    if (scope.variables.has(token)) return { expression: { variable: token }, type: scope.variables.get(token) };
    if (this.take(".")) return this.member(token, this.next());
    const known = [...scope.inputs.names, ...scope.variables.keys()];
    throw new Mistake(
      `${token} has no value. ${known.length > 0 ? didYouMean(token, known) : 'Give it one under "for", or add ( ) to call it.'}`,
    );
  }

  private construct(): Typed {
    const className = this.next();
    // Type arguments and an array's brackets say nothing that the parameter's type does not.
    if (this.tokens[0] === "<") this.tokens.splice(0, this.tokens.indexOf("("));
    if (this.tokens[0] !== "[") return this.call(className, "new");
    while (this.take("[")) this.take("]");
    return this.single();
  }

  private bareCall(name: string): Typed {
    const { methods, classes, givenClasses, className } = this.scope;
    if (methods.some((method) => method.name === name && method.key.startsWith(`${className}.`)))
      return this.call(className, name);
    if (classes.some((type) => type.name === name) || givenClasses.includes(name)) return this.call(name, "new");
    if (FUNCTIONS_OF_OBJECTS.has(name)) return this.functionOfObject(name);
    if (name === "set") return { expression: { value: { set: plainValues(this.arguments(name)).flat() } } };
    if (name !== "sorted") return this.call(className, name);
    const [list] = this.arguments(name);
    if (!list) throw new Mistake("sorted needs an array.");
    return { expression: { sorted: list.expression } };
  }

  private functionOfObject(name: string): Typed {
    const [object, ...more] = this.arguments(name);
    if (!object?.type || more.length > 0) throw new Mistake(`${name} needs one object of a class of the spec.`);
    const methods = FUNCTIONS_OF_OBJECTS.get(name) ?? [];
    const method = methods.find((one) => this.has(object, one)) ?? methods[0] ?? "";
    return resolveCall(object.type, method, [], object.expression, this.scope);
  }

  private has({ type = "" }: Typed, method: string): boolean {
    return methodsOf(type, this.scope).some(({ name }) => name === method);
  }

  /** A static method, an enum's constant, or one of the library's ways of writing a collection. */
  private member(owner: string, name: string): Typed {
    if (this.tokens[0] !== "(") return { expression: { value: { enum: name } }, type: owner };
    const maker = `${owner}.${name}`;
    if (!["List.of", "Arrays.asList", "Set.of", "Map.of", "Map.entry"].includes(maker)) return this.call(owner, name);
    const items = this.arguments(name);
    if (owner === "List" || owner === "Arrays") return { expression: listOf(items) };
    const values = plainValues(items);
    if (maker !== "Map.of") return { expression: { value: owner === "Set" ? { set: values } : { tuple: values } } };
    return {
      expression: { value: { map: values.flatMap((key, at) => (at % 2 ? [] : [[key, values[at + 1] ?? null]])) } },
    };
  }

  private collection(close: string): Typed {
    const held: Typed[] = [];
    const items = this.listUntil(close, () => this.take(":") && held.push(this.chain()));
    if (held.length === 0) return { expression: listOf(items) };
    if (held.length < items.length) throw new Mistake("each key of a map needs a colon and a value.");
    const values = plainValues(held);
    return { expression: { value: { map: plainValues(items).map((key, at) => [key, values[at] ?? null]) } } };
  }

  private tuple(): Typed {
    return { expression: { value: { tuple: plainValues(this.listUntil(")")) } } };
  }

  private call(className: string, name: string, on?: Expression): Typed {
    return resolveCall(className, name, this.arguments(name), on, this.scope);
  }

  private arguments(name: string): Typed[] {
    if (!this.take("(")) throw new Mistake(`expected ( after ${name}.`);
    return this.listUntil(")");
  }

  private listUntil(close: string, afterEach?: () => void): Typed[] {
    const items: Typed[] = [];
    while (!this.take(close)) {
      items.push(this.chain());
      afterEach?.();
      if (!this.take(",") && this.tokens[0] !== close) throw new Mistake(`expected a comma or ${close}.`);
    }
    return items;
  }

  private next(): string {
    const token = this.tokens.shift();
    if (token === undefined) throw new Mistake("it ends too early.");
    return token;
  }

  private take(token: string): boolean {
    return this.tokens[0] === token && this.tokens.shift() !== undefined;
  }
}

function listOf(items: Typed[]): Expression {
  return items.every(({ expression }) => "value" in expression)
    ? { value: plainValues(items) }
    : { list: items.map(({ expression }) => expression) };
}

function plainValues(items: Typed[]): Value[] {
  return items.map(({ expression }) => {
    if ("value" in expression) return expression.value;
    throw new Mistake("a set, a map or a tuple can hold only plain values.");
  });
}
