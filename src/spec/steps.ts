import { Mistake } from "../model/errors.ts";
import { OBJECT_FUNCTIONS, OPERATORS } from "../model/operators.ts";
import { methodsOf } from "../model/spec.ts";
import { type Expression, isPlain, type Step } from "../model/steps.ts";
import type { Value } from "../model/values.ts";
import { didYouMean } from "../support/nearest.ts";
import { literalType, literalValue, tokensOf } from "./literals.ts";
import { resolveCall, type Scope, type Typed } from "./scope.ts";
import { callSpecial, hasMethod } from "./special-methods.ts";

const CLOSERS: Record<string, string> = { "{": "}", "[": "]" };
const UPDATES = new Map(Object.entries({ "+=": "add", "-=": "sub", "*=": "mul" }));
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
    const setsPart = tokens[equals - 1] === "]" || tokens[equals - 2] === ".";
    if (equals > 1 && !setsPart && !tokens.slice(0, equals).includes("(")) tokens.splice(0, equals - 1);
    const update = UPDATES.get(tokens[1] ?? "");
    const save = update ? tokens[0] : tokens[1] === "=" ? tokens.splice(0, 2)[0] : undefined;
    const { expression, type } = update ? this.update(update) : this.chain();
    if (tokens.length > 0) throw new Mistake(`${tokens[0]} is not expected there.`);
    if (save) this.scope.variables.set(save, type);
    return save ? { save, expression } : { expression };
  }

  /** As in `total += more`. */
  private update(name: string): Typed {
    const object = this.single();
    this.next();
    const isAsNew = !hasMethod(object, `__i${name}__`, this.scope) && hasMethod(object, `__${name}__`, this.scope);
    return this.special(isAsNew ? name : `i${name}`, object, this.chain());
  }

  private chain(): Typed {
    if (++this.depth > MAX_DEPTH) throw new Mistake(`it is nested more than ${MAX_DEPTH} deep.`);
    const typed = this.operation(0);
    this.depth--;
    return typed;
  }

  private operation(level: number): Typed {
    const operators = OPERATORS[level];
    if (!operators) return this.take("-") ? this.special("neg", this.members()) : this.members();
    let left = this.operation(level + 1);
    for (;;) {
      // The minus of `a -1` has been read as part of the number.
      if (operators["-"] && /^-\d/.test(this.tokens[0] ?? "")) this.tokens.unshift("-", this.next().slice(1));
      if (!Object.hasOwn(operators, this.tokens[0] ?? "")) return left;
      const name = operators[this.next()] ?? "";
      const right = this.operation(level + 1);
      left = name === "contains" ? this.special(name, right, left) : this.special(name, left, right);
    }
  }

  /** A value, and then any number of `.name`, `.name(...)`, `[...]` and `(...)`. The last may be assigned to. */
  private members(): Typed {
    for (let typed = this.single(); ; ) {
      if (this.tokens[0] === "(") typed = this.special("call", typed, ...this.arguments("a function"));
      else if (this.take("[")) {
        const keys = this.listUntil("]");
        const key = keys.length === 1 ? (keys[0] as Typed) : { expression: { value: { tuple: plainValues(keys) } } };
        typed = this.take("=")
          ? this.special("setitem", typed, key, this.chain())
          : this.special("getitem", typed, key);
      } else if (this.take(".")) typed = this.memberOf(typed, this.next());
      else return typed;
    }
  }

  private memberOf(object: Typed, name: string): Typed {
    const { type = this.scope.className, expression: on } = object;
    if (this.tokens[0] === "(") return this.call(type, name, on);
    if (this.take("=")) return this.special("setattr", object, { expression: { value: name } }, this.chain());
    const isProperty = methodsOf(type, this.scope).some((method) => method.name === name && method.isProperty);
    return isProperty ? resolveCall(type, name, [], on, this.scope) : { expression: { field: name, on } };
  }

  private special(name: string, object: Typed, ...args: Typed[]): Typed {
    return callSpecial(name, object, args, this.scope);
  }

  private single(): Typed {
    const { scope } = this;
    const token = this.next();
    const value = literalValue(token);
    if (value !== undefined) return { expression: { value }, type: literalType(token) };
    if (Object.hasOwn(CLOSERS, token)) return this.collection(CLOSERS[token] ?? "");
    if (token === "(") return this.tuple();
    if (token === "new") return this.construct();
    if (token === "lambda" && !scope.variables.has(token) && !scope.inputs.names.includes(token))
      throw new Mistake('A step cannot hold a function. Write such a call in a "doctest" or "pytest" file.');
    if (this.tokens[0] === "(" && (!scope.variables.has(token) || scope.methods.some(({ name }) => name === token)))
      return this.bareCall(token);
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
    if (OBJECT_FUNCTIONS.includes(name) || name === "list") return this.functionOfObject(name);
    if (name === "set") return { expression: { value: { set: plainValues(this.arguments(name)).flat() } } };
    if (name !== "sorted") return this.call(className, name);
    const [list] = this.arguments(name);
    if (!list) throw new Mistake("sorted needs an array.");
    return { expression: { sorted: list.expression } };
  }

  private functionOfObject(name: string): Typed {
    const [object, ...more] = this.arguments(name);
    if (!object || isPlain(object.expression) || more.length > 0)
      throw new Mistake(`${name} needs one object of a class of the spec.`);
    return this.special(name === "list" ? "iter" : name, object);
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
    const items = this.listUntil(")");
    const [only] = items;
    if (only && items.length === 1 && !isPlain(only.expression)) return only;
    return { expression: { value: { tuple: plainValues(items) } } };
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
