import type { Variable } from "./grammar.ts";
import type { ParsedFile } from "./parsed-file.ts";
import { type SyntaxNode, withoutParentheses } from "./tree.ts";

const LITERAL_TYPES = { integer: "int", real: "double", truth: "boolean", text: "String", character: "char" };
const NUMBERS = new Set("byte short int long float double Integer Long Float Double".split(" "));
const ARITHMETIC = new Set(["+", "-", "*", "/", "//", "%", "**"]);
const TESTS = new Set(["<", "<=", ">", ">=", "==", "!=", "===", "!==", "!", "not", "in", "not in", "is", "is not"]);

/** How many steps from an expression to its operands and their values are followed. */
const MAX_STEPS = 40;

const knownTypes = new WeakMap<SyntaxNode, string | undefined>();

/** The type of an expression, where one file's declarations make it plain. This is no type checker. */
export function typeOf(node: SyntaxNode | undefined, file: ParsedFile, steps = 0): string | undefined {
  if (!node || steps > MAX_STEPS) return undefined;
  if (!knownTypes.has(node)) {
    // A variable may be defined by itself, as in `n = n + 1`.
    knownTypes.set(node, undefined);
    knownTypes.set(node, inferType(withoutParentheses(node), file, steps + 1));
  }
  return knownTypes.get(node);
}

export function typeOfVariable(variable: Variable, file: ParsedFile, steps = 0): string | undefined {
  return variable.type ?? typeOf(variable.value, file, steps);
}

export function isNumber(type: string | undefined): boolean {
  return NUMBERS.has(type ?? "");
}

export function mayBeNumber(type: string | undefined): boolean {
  return type === undefined || isNumber(type);
}

/** The signs of an operation. A chain of comparisons has several. */
export function operatorsOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.filter(({ isNamed, type }) => !isNamed && type !== ":");
}

function inferType(node: SyntaxNode, file: ParsedFile, steps: number): string | undefined {
  const literal = file.grammar.literalOf(node);
  if (literal) return LITERAL_TYPES[literal.kind];
  switch (node.role) {
    case "name":
      return typeOfFirst(file.declarationsOf(node), file, steps);
    case "element": {
      const whole = typeOf(node.parts[0], file, steps);
      if (whole === "String") return whole;
      return whole?.endsWith("[]") ? whole.slice(0, -2) : undefined;
    }
    case "unary":
    case "binary":
      return typeOfOperation(node, file, steps);
    default: {
      const reference = file.grammar.referenceOf(node);
      return (reference?.arguments && file.methodCalledBy(reference)?.returns) ?? file.grammar.typeOf(node);
    }
  }
}

function typeOfFirst([variable]: Variable[], file: ParsedFile, steps: number): string | undefined {
  return variable && typeOfVariable(variable, file, steps);
}

function typeOfOperation(node: SyntaxNode, file: ParsedFile, steps: number): string | undefined {
  const operator = operatorsOf(node)[0]?.type ?? "";
  if (TESTS.has(operator)) return "boolean";
  const types = node.parts.map((operand) => typeOf(operand, file, steps));
  if (!ARITHMETIC.has(operator)) return types.includes("boolean") ? "boolean" : undefined;
  const other = types.find((type) => type === "String" || type === "list");
  if (other) return other;
  if (types.some((type) => /^(double|float)$/i.test(type ?? ""))) return "double";
  return types.every((type) => isNumber(type) || type === "char") ? "int" : undefined;
}
