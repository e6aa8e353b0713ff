import type { Node } from "@babel/types";
import MagicString from "magic-string";
import type { Binding } from "../../model/protocol.ts";
import type { MethodKey } from "../../model/steps.ts";
import { findAll, type MethodOutline, reachableFrom } from "../../syntax/outline.ts";
import type { Module, ModuleClass, ModuleMethod } from "./module.ts";
import { sketch } from "./sketch.ts";
import { bare, endOf, isFunction, nameOf, startOf, walk } from "./syntax.ts";

/** The names under which the bundle gets the runner's Submission and its watchdog's tick. */
export const HOST = "__rollgrade";
export const TICK = "__rollgradeTick";

export interface Instrumented {
  text: string;
  startsItself: boolean;
}

/** The names by which a file may call the spec's methods, and those of them that it defines itself. */
interface Bound {
  names: Set<string>;
  defined: ModuleMethod[];
}

/** Lets the runner find the spec's methods whether or not they are exported, and interrupt any loop. No line break is added. */
export function instrument(
  module: Module,
  bindings: Record<MethodKey, Binding>,
  methods: MethodOutline[],
): Instrumented {
  const source = new MagicString(module.text);
  for (const owner of module.classes) {
    const bound = Object.entries(bindings).filter(
      ([, binding]) => binding.owner === (owner.partOf ?? owner.runtimeName),
    );
    if (bound.length > 0 || owner.name) register(owner, bound, source);
  }
  const names = new Set(Object.values(bindings).map(({ name }) => name));
  const defined = module.classes.flatMap((owner) => owner.methods).filter(({ name }) => names.has(name));
  for (const { localName } of defined) if (localName) names.add(localName);
  const startsItself = holdBackProgram(module, { names, defined }, methods, source);

  for (const statement of module.program.body)
    for (const name of enumObjectsIn(bare(statement)))
      source.appendLeft(endOf(statement), `;${HOST}.adoptEnum("${name}", ${name});`);

  const readers: string[] = [];
  walk(module.program, (node) => {
    if (/^(For\w*|While|DoWhile)Statement$/.test(node.type) && "body" in node)
      enclose(source, node.body as Node, `{${TICK}();`, "}");
    else if (node.type === "TSEnumDeclaration" && !node.declare)
      source.appendLeft(endOf(node), `;${HOST}.adoptEnum("${node.id.name}", ${node.id.name});`);
    else if (isFunction(node) && node.body.type === "BlockStatement")
      source.appendLeft(startOf(node.body) + 1, `${TICK}();`);
    else if (
      node.type === "AssignmentExpression" &&
      node.right.type === "CallExpression" &&
      nameOf(node.right.callee) === "createInterface"
    ) {
      const [target, value] = [node.left, node.right].map((part) => module.text.slice(startOf(part), endOf(part)));
      readers.push(
        `try { ${target?.replace(/^this\b/, module.classes.find(({ name }) => name)?.name ?? "this")} ??= ${value}; } catch {}`,
      );
    }
  });
  // Many programs declare their global reader and create it in main, which a call to one method skips.
  const opening = readers.length > 0 ? `\n;if (!${HOST}.program) { ${readers.join(" ")} }` : "";
  return { text: source.toString() + opening, startsItself };
}

/** JavaScript writes an enum as an object, often frozen, under the type's name. */
function enumObjectsIn(statement: Node): string[] {
  return (statement.type === "VariableDeclaration" ? statement.declarations : []).flatMap(({ id, init }) => {
    const value = init && bare(init);
    const object = value?.type === "CallExpression" && nameOf(value.callee) === "freeze" ? value.arguments[0] : value;
    return id.type === "Identifier" && /^[A-Z]/.test(id.name) && object && bare(object).type === "ObjectExpression"
      ? id.name
      : [];
  });
}

function register(owner: ModuleClass, bound: [MethodKey, Binding][], source: MagicString): void {
  const { node } = owner;
  const adopt = `${HOST}.adopt(${JSON.stringify(owner.runtimeName)}, `;
  const keys = `, ${JSON.stringify(bound.map(([key]) => key))})`;
  if (node.type === "ClassDeclaration" || node.type === "ClassExpression") {
    const hidden = node.body.body.flatMap((member) =>
      member.type === "ClassPrivateProperty" && !member.static ? [`#${nameOf(member.key)}`] : [],
    );
    const accessors = hidden.map(
      (name) => `get "${name}"() { return this.${name}; } set "${name}"(value) { this.${name} = value; }`,
    );
    // First in the class, since a static table of methods must get them with their stand-ins in front.
    source.appendLeft(startOf(node.body) + 1, `${accessors.join(" ")} static { ${adopt}this${keys}; }`);
  } else if (node.type === "ObjectExpression") enclose(source, node, adopt, keys);
  else if (node.type === "FunctionDeclaration") {
    source.appendLeft(
      Math.max(owner.endsAt ?? 0, ...owner.methods.map((method) => endOf(method.node))),
      `;${adopt}${nameOf(node.id)}${keys};`,
    );
    return;
  }
  for (const [key, { name }] of bound) {
    const { node: method, holder } = owner.methods.find((own) => own.name === name && !own.isInPart) ?? {};
    const define = `${HOST}.define(${JSON.stringify(key)}, `;
    if (!method || /Method$/.test(method.type) || method.type === "Program" || node.type === "ObjectExpression")
      continue;
    if (method.type !== "FunctionDeclaration") enclose(source, method, define, holder ? `, ${holder})` : ")");
    // A declaration is hoisted, so it can be replaced before anything runs.
    else if (node.type === "Program" || node.type === "TSModuleBlock" || node.type === "BlockStatement") {
      source.appendLeft(startOf(node.body[0] ?? node), `;${nameOf(method.id)} = ${define}${nameOf(method.id)});`);
    }
  }
}

/**
 * Top-level statements that lead to the spec's methods, such as `main()`, or that exit, run only when the whole program is run.
 * A test of whether the file is Node's entry script is answered in the same way. Returns whether they reach `main`.
 */
function holdBackProgram(module: Module, bound: Bound, methods: MethodOutline[], source: MagicString): boolean {
  const isRun = `${HOST}.program === ${JSON.stringify(module.path)}`;
  let startsItself = false;
  for (const statement of module.program.body) {
    if (!/^(Expression|If|Try|Block|For\w*|While|DoWhile)Statement$/.test(statement.type)) continue;
    const assigned = statement.type === "ExpressionStatement" && statement.expression.type === "AssignmentExpression";
    const code = sketch(statement);
    const definesMethod = bound.defined.some(
      ({ node }) => node.type !== "Program" && startOf(statement) <= startOf(node) && endOf(node) <= endOf(statement),
    );
    if (
      assigned ||
      (definesMethod && !module.isScript) ||
      (statement.type === "IfStatement" && isExport(statement.consequent, module.text))
    )
      continue;
    const handedOn = findAll(code, "name")
      .map(([, name]) => name)
      .filter((name) => name === "main");
    const reached = reachableFrom(code, methods);
    const names = [
      ...[code, ...reached.map(({ body }) => body)].flatMap((one) => findAll(one, "call")).map(([, name]) => name),
      ...reached.map(({ name }) => name),
      ...handedOn,
    ];
    // What follows the start of the program, such as closing its reader, waits for it too.
    if (
      !module.isScript &&
      !startsItself &&
      !names.some((name) => name === "main" || name === "exit" || bound.names.has(name))
    )
      continue;
    const isGuard =
      statement.type === "IfStatement" &&
      !statement.alternate &&
      !startsItself &&
      (!module.isScript ||
        /require\.main|import\.meta/.test(module.text.slice(startOf(statement), startOf(statement.consequent))));
    startsItself ||= names.includes("main");
    if (isGuard) enclose(source, statement.test, `${isRun} || (false && (`, "))");
    else enclose(source, statement, `;if (${isRun}) {`, "}");
  }
  return startsItself || Boolean(module.isScript);
}

/** Whether another file could import its `main`, alone or in a class. */
export function exportsMain({ program, classes, text }: Module): boolean {
  const holder = classes.find(({ methods }) => methods.some(({ name }) => name === "main"));
  const main = holder?.methods.find(({ name }) => name === "main")?.node;
  return program.body.some((statement) => {
    if (
      !main ||
      !(statement.type.startsWith("Export") || statement.type === "TSExportAssignment" || isExport(statement, text))
    )
      return false;
    const holdsIt = startOf(statement) <= startOf(main) && endOf(main) <= endOf(statement);
    const words = isFunction(bare(statement)) ? [] : text.slice(startOf(statement), endOf(statement)).split(/[^\w$]+/);
    return holdsIt || words.includes(holder?.name || "main");
  });
}

function isExport(node: Node, text: string): boolean {
  let exports = false;
  walk(bare(node), (inner) => {
    exports ||=
      inner.type === "AssignmentExpression" && text.slice(startOf(inner.left), endOf(inner.left)).includes("exports");
  });
  return exports;
}

/** A node is enclosed before those inside it, so of several that end in one place the last is closed first. */
function enclose(source: MagicString, node: Node, open: string, close: string): void {
  source.appendRight(startOf(node), open).prependLeft(endOf(node), close);
}
