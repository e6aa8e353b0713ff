import { controlWithBraces } from "../../../syntax/edits/braces.ts";
import {
  after,
  before,
  binaryOf,
  type EditGrammar,
  grouped,
  mutant,
  type Proposal,
  repair,
} from "../../../syntax/edits/proposal.ts";
import { canBeKept, keptBy } from "../../../syntax/edits/state.ts";
import { escapeFor } from "../../../syntax/literals.ts";
import type { ParsedFile } from "../../../syntax/parsed-file.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import { isNumber, typeOf } from "../../../syntax/types.ts";

export const edits: EditGrammar = {
  inertTypes: ["annotation", "package_declaration", "type_arguments"],
  equal: "==",
  unequal: "!=",
  opposites: [],
  true: "true",
  false: "false",
  not: "!",
  emptyStatement: "{}",
  print: (text) => `System.out.print(${text}); `,
  appended: (assignment) => ` ${assignment};`,
  siblings: [
    ["max", "min"],
    ["print", "println"],
    ["next", "nextLine"],
    ["hasNext", "hasNextLine"],
    ["floor", "ceil", "round"],
    ["indexOf", "lastIndexOf"],
    ["startsWith", "endsWith", "contains", "equals"],
    ["equals", "equalsIgnoreCase", "contains", "startsWith"],
    ["toLowerCase", "toUpperCase"],
    ["isLowerCase", "isUpperCase"],
    ["isDigit", "isLetter", "isLetterOrDigit"],
    ["anyMatch", "allMatch", "noneMatch"],
    ["range", "rangeClosed"],
    ["getFirst", "getLast"],
    ["MAX_VALUE", "MIN_VALUE"],
    ["out", "err"],
  ],
  unlikeSiblings: [
    ["nextInt", "nextDouble"],
    ["parseInt", "parseDouble"],
  ],
  takeBounds: ["substring", "charAt", "get", "nextInt", "copyOf", "copyOfRange", "subList", "range", "rangeClosed"],
  escape: (text, literal) => escapeFor(literal.text.charAt(0), text),
  isDispensable,
  checksFlow: true,
  keptState,
  equality,
  division,
  control: controlWithBraces,
};

/** A variable that is declared without a value must be given one, and a switch's arrow needs its result. */
function isDispensable(statement: SyntaxNode, file: ParsedFile): boolean {
  if (statement.parent?.type === "switch_rule") return statement.parent.parent?.parent?.parent?.role === "block";
  const target = statement.parts[0]?.childOfType("=")?.previous;
  const name = target?.child("object")?.type === "this" ? target.child("field") : target;
  if (name?.role !== "name") return true;
  const variable =
    name === target
      ? file.declarationsOf(name)[0]
      : file.variables.find((field) => field.isField && field.name.text === name.text);
  if (!variable || variable.value || variable.name.parent?.type !== "variable_declarator") return true;
  return variable.isField === true && !hasModifier(variable.name.parent.parent, "final");
}

/** What a field of each type starts as, where its constructor has forgotten it. */
const EMPTY_COLLECTIONS: Record<string, string> = {
  List: "ArrayList",
  ArrayList: "ArrayList",
  LinkedList: "LinkedList",
  Queue: "LinkedList",
  Set: "HashSet",
  HashSet: "HashSet",
  Map: "HashMap",
  HashMap: "HashMap",
};

function* keptState(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  if (node.type === "local_variable_declaration" && node.parent?.role === "block") {
    const method = file.methodAround(node);
    const variables = node.parts.flatMap((part) => {
      const name = part.field === "declarator" ? part.child("name") : undefined;
      return name ? file.declarationsOf(name).slice(0, 1) : [];
    });
    if (method && variables.length > 0 && variables.every((variable) => variable.type && canBeKept(variable, file))) {
      yield { ...mutant(node, "", 0), also: { ...before(method.node), replacement: `static ${node.text} ` } };
    }
  }
  if (node.type === "field_declaration" && !hasModifier(node, "final")) {
    const keyword = node.childOfType("modifiers")?.childOfType("static");
    const type = node.child("type");
    const hasObjects = node.parent?.parts.some((member) => file.methods.has(member) && !hasModifier(member, "static"));
    if (keyword && hasObjects) yield repair(keyword, "", 0.4);
    if (!keyword && type) yield mutant(before(type), "static ", 0.1);
    const declarator = node.child("declarator");
    const made = EMPTY_COLLECTIONS[/(\w+)</.exec(type?.text ?? "")?.[1] ?? ""];
    if (made && declarator && !declarator.child("value"))
      yield repair(after(declarator), ` = new java.util.${made}<>()`, 0.6);
  }
  const method = file.methods.get(node);
  const brace = method && node.child("body")?.children[0];
  if (!method || !brace) return;
  for (const { name, type, value } of keptBy(method, file)) {
    const first = value.type === "array_initializer" ? `new ${type} ${value.text}` : value.text;
    const isFinal = hasModifier(name.parent?.parent, "final");
    yield repair(after(brace), ` ${isFinal ? "var " : ""}${name.text} = ${first};`, 0.6);
  }
  for (const name of countersWithoutValue(node, file)) yield repair(after(brace), ` ${name} = 0;`, 0.6);
}

/** A field of numbers starts at 0 without being told to. */
function countersWithoutValue(method: SyntaxNode, file: ParsedFile): Set<string> {
  const targets = method.descendants().filter(({ parent, field }) => parent?.role === "increment" || field === "left");
  const fields = targets
    .filter(({ role, parent }) => role === "name" && parent?.role !== "binary")
    .flatMap((name) => file.declarationsOf(name))
    .filter(({ isField, value, type }) => isField && !value && isNumber(type));
  return new Set(fields.map(({ name }) => name.text));
}

function* equality(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { left, sign, right } = binaryOf(node) ?? {};
  if (left && sign && right && /^[!=]=$/.test(sign.type) && node.parts.every((part) => mayBeObject(part, file))) {
    const isKnown = node.parts.some((part) => typeOf(part, file));
    const not = sign.type === "!=" ? "!" : "";
    const isArray = typeOf(left, file)?.endsWith("[]");
    const call = isArray
      ? `java.util.Arrays.equals(${left.text}, ${right.text})`
      : `${grouped(left)}.equals(${right.text})`;
    yield repair(node, not + call, isKnown ? 1 : 0.2);
  }
  const call = file.grammar.referenceOf(node);
  const [argument, second] = call?.arguments ?? [];
  if (call?.name.text === "equals" && call.receiver && call.receiver.type !== "super" && argument && !second) {
    yield mutant(node, `(${call.receiver.text} == ${grouped(argument)})`, 0.05);
  }
}

function mayBeObject(node: SyntaxNode, file: ParsedFile): boolean {
  return node.type !== "null_literal" && !/^[a-z]+$/.test(typeOf(node, file) ?? "");
}

function* division(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { left, sign, right } = binaryOf(node) ?? {};
  if (left && right && sign?.type === "/") {
    if (typeOf(node, file) !== "double") yield repair(before(right), "(double) ", 0.7);
    else yield mutant(node, `(int) (${node.text})`, 0.15);
  }
  const [type, value] = [node.child("type"), node.child("value")];
  if (node.type === "cast_expression" && type && value && isNumber(type.text)) {
    const isWidening = /^(double|float|long)$/.test(type.text);
    yield mutant(node, value.text, 0.4, isWidening);
    if (!isWidening) yield repair(value, `Math.round(${value.text})`, 0.3);
    // `(int) Math.random() * 6` casts too early, and `(double) (a / b)` too late.
    const outer = node.parent && binaryOf(node.parent);
    if (outer?.left === node && node.parent) {
      yield repair(node.parent, `(${type.text}) (${value.text} ${outer.sign.type} ${outer.right.text})`, 0.6);
    }
    if (value.role === "parentheses") yield repair(value, value.text.slice(1, -1), 0.3);
  }
  if (node.type === "local_variable_declaration" && type && isNumber(type.text)) {
    // A wider type mends only a division or an overflow, and seldom compiles elsewhere.
    const signs = new Set(node.parent?.descendants().map((part) => part.type.replace("=", "")));
    if (signs.has("/")) yield repair(type, "double", 0.1);
    if (signs.has("*") || file.methodAround(node)?.returns === "long") yield repair(type, "long", 0.1);
    yield repair(type, "int", 0.1);
  }
}

function hasModifier(declaration: SyntaxNode | undefined, modifier: string): boolean {
  return declaration?.childOfType("modifiers")?.childOfType(modifier) !== undefined;
}
