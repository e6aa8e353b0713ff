import { LANGUAGES } from "../languages/registry.ts";
import { Mistake } from "../model/errors.ts";
import { keyOf, type Signature } from "../model/signature.ts";
import { ANY, erased, type ValueType } from "../model/value-type.ts";

const MODIFIERS = ["public", "protected", "private", "static", "final", "abstract", "default"];
const NAME = /^[\p{L}_$][\p{L}\d_$]*$/u;
/** By convention a type variable is one capital, which a class of the spec may also be. */
const TYPE_VARIABLE = /^[A-Z]\d?$/;

/** What the names of types in a signature can mean, beyond those of the library. */
export interface TypeScope {
  classNames: string[];
  /** Those that the method's class declares. */
  typeVariables?: string[];
}

/** The type variables of a class, as its first declaration in this source gives them: `class Box<Thing>`. */
export function typeVariablesOf(className: string, source: string): string[] {
  const name = className.replaceAll("$", "\\$");
  let list = new RegExp(`\\b(?:class|interface|record)\\s+${name}\\s*<([^{(]*)`).exec(source)?.[1] ?? "";
  while (/<[^<>]*>/.test(list)) list = list.replace(/<[^<>]*>/g, "");
  return (list.split(">")[0] ?? "").split(",").flatMap((variable) => /[\p{L}\d_$]+/u.exec(variable)?.[0] ?? []);
}

/** Reads a signature as a handout gives it, such as `public static int sum(int[] values)`. Each default argument adds one. */
export function parseOverloads(written: string, className: string, scope: TypeScope): Signature[] {
  const forms = LANGUAGES.map((language) => language.readSignature?.(written, className)).find(Boolean);
  if (!forms) return [parseForm(written, written, className, scope)];
  // Only Java's way of writing a signature says how large a whole number may be.
  const unbounded = ({ name, args }: ValueType): ValueType => ({ name, args: args.map(unbounded), unbounded: true });
  return forms
    .map((form) => parseForm(form, written, className, scope))
    .map((form) => ({ ...form, returnType: unbounded(form.returnType), takes: form.takes.map(unbounded) }))
    .map((form) => (/^\s*@[\w.]*property\s/.test(written) ? { ...form, isProperty: true } : form));
}

function parseForm(text: string, written: string, className: string, scope: TypeScope): Signature {
  const reader = new TypeReader(
    text,
    scope,
    `"${written}" is not a signature. Write it as in Java: public static int total(int[] values).`,
  );
  const modifiers = reader.modifiers();
  reader.typeVariables();
  const isConstructor = reader.tokens[0] === className && reader.tokens[1] === "(";
  const returnType = isConstructor ? { name: reader.name(), args: [] } : reader.type();
  const name = isConstructor ? "new" : reader.name();
  reader.expect("(");
  const parameters = reader.listUntil(")", () => reader.variable());
  // Whether a method throws is judged by calling it, so its `throws` clause says nothing more.
  if (!reader.take("throws")) reader.end();
  return {
    key: keyOf(className, name, parameters.length),
    name,
    modifiers,
    returns: erased(returnType),
    parameters: parameters.map((parameter) => ({ type: erased(parameter.type), name: parameter.name ?? "" })),
    returnType,
    takes: parameters.map(({ type }) => type),
  };
}

/** Reads `private int[] values`, or `static Scanner` for a field of any name. */
export function parseField(text: string): { modifiers: string[]; type: string; name?: string } {
  const reader = new TypeReader(
    text,
    { classNames: [] },
    `"${text}" is not a field. Write it as in Java: private int[] values.`,
  );
  const modifiers = reader.modifiers();
  const { type, name } = reader.variable();
  reader.end();
  return { modifiers, type: erased(type), name };
}

export function parseType(text: string): ValueType {
  const reader = new TypeReader(
    text,
    { classNames: [] },
    `"${text}" is not a type. Write it as in Java: int[] or List<String>.`,
  );
  const type = reader.type();
  reader.end();
  return type;
}

export function parseModifiers(text: string): string[] {
  return new TypeReader(text, { classNames: [] }, "").modifiers();
}

class TypeReader {
  readonly tokens: string[];
  private readonly variables: Set<string>;
  private readonly classNames: string[];
  private readonly complaint: string;

  constructor(text: string, { classNames, typeVariables }: TypeScope, complaint: string) {
    this.tokens = text.match(/[\p{L}\d_$]+|\.\.\.|\S/gu) ?? [];
    this.classNames = classNames;
    this.variables = new Set(typeVariables);
    this.complaint = complaint;
  }

  modifiers(): string[] {
    const count = this.tokens.findIndex((token) => !MODIFIERS.includes(token));
    return this.tokens.splice(0, count < 0 ? this.tokens.length : count);
  }

  /** As in `<T extends Comparable<T>>`. */
  typeVariables(): void {
    if (!this.take("<")) return;
    this.listUntil(">", () => {
      this.variables.add(this.name());
      while (this.take("extends") || this.take("&")) this.type();
    });
  }

  variable(): { type: ValueType; name?: string } {
    this.modifiers();
    const type = this.type();
    const name = NAME.test(this.tokens[0] ?? "") ? this.name() : undefined;
    return { type: this.withBrackets(type), name };
  }

  type(): ValueType {
    if (this.take("?")) return this.take("extends") || this.take("super") ? this.type() : ANY;
    let name = this.name();
    while (this.take(".")) name = this.name();
    const args = this.take("<") ? this.listUntil(">", () => this.type()) : [];
    const isVariable = this.variables.has(name) || (TYPE_VARIABLE.test(name) && !this.classNames.includes(name));
    return this.withBrackets(isVariable ? ANY : { name, args });
  }

  name(): string {
    const token = this.tokens.shift() ?? "";
    if (!NAME.test(token)) throw new Mistake(this.complaint);
    return token;
  }

  listUntil<T>(close: string, read: () => T): T[] {
    const items: T[] = [];
    while (!this.take(close)) {
      if (items.length > 0) this.expect(",");
      items.push(read());
    }
    return items;
  }

  take(token: string): boolean {
    return this.tokens[0] === token && this.tokens.shift() !== undefined;
  }

  expect(token: string): void {
    if (!this.take(token)) throw new Mistake(this.complaint);
  }

  end(): void {
    this.take(";");
    if (this.tokens.length > 0) throw new Mistake(this.complaint);
  }

  private withBrackets(element: ValueType): ValueType {
    if (this.take("[")) this.expect("]");
    else if (!this.take("...")) return element;
    return this.withBrackets({ name: "[]", args: [element] });
  }
}
