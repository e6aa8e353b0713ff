import type { Node } from "@babel/types";
import type { Binding, MethodKey } from "../../model/protocol.ts";
import { findAll, type MethodOutline, reachableFrom } from "../../syntax/outline.ts";
import type { Module, ModuleClass } from "./module.ts";
import { sketch } from "./sketch.ts";
import { bare, endOf, isFunction, nameOf, startOf, walk } from "./syntax.ts";

/** The names under which the bundle gets the runner's Submission and its watchdog's tick. */
export const HOST = "__rollgrade";
export const TICK = "__rollgradeTick";

/** Text to insert. No line break is ever added, so the student's line numbers stay. */
class Insertions {
  private readonly all: { at: number; order: number; text: string }[] = [];

  add(at: number, text: string): void {
    this.all.push({ at, order: this.all.length + 1, text });
  }

  /** Of several that end in one place, the last to be opened is closed first. */
  enclose(node: Node, open: string, close: string): void {
    this.add(startOf(node), open);
    this.all.push({ at: endOf(node), order: -this.all.length, text: close });
  }

  applyTo(text: string): string {
    const sorted = this.all.toSorted((a, b) => a.at - b.at || a.order - b.order);
    return (
      sorted.map(({ at, text: added }, n) => text.slice(sorted[n - 1]?.at ?? 0, at) + added).join("") +
      text.slice(sorted.at(-1)?.at ?? 0)
    );
  }
}

export interface Instrumented {
  text: string;
  startsItself: boolean;
}

/** Lets the runner find the spec's methods whether or not they are exported, and interrupt any loop. */
export function instrument(
  module: Module,
  bindings: Record<MethodKey, Binding>,
  methods: MethodOutline[],
): Instrumented {
  const insertions = new Insertions();
  for (const owner of module.classes) {
    const bound = Object.entries(bindings).filter(([, binding]) => binding.owner === owner.runtimeName);
    if (bound.length > 0) register(owner, bound, insertions);
  }
  const startsItself = holdBackProgram(
    module,
    new Set(Object.values(bindings).map(({ name }) => name)),
    methods,
    insertions,
  );

  const readers: string[] = [];
  walk(module.program, (node) => {
    if (/^(For\w*|While|DoWhile)Statement$/.test(node.type) && "body" in node)
      insertions.enclose(node.body as Node, `{${TICK}();`, "}");
    else if (isFunction(node) && node.body.type === "BlockStatement")
      insertions.add(startOf(node.body) + 1, `${TICK}();`);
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
  const opening = readers.length > 0 ? `\n;if (!${HOST}.asProgram) { ${readers.join(" ")} }` : "";
  return { text: insertions.applyTo(module.text) + opening, startsItself };
}

function register(owner: ModuleClass, bound: [MethodKey, Binding][], insertions: Insertions): void {
  const { node } = owner;
  const adopt = `${HOST}.adopt(${JSON.stringify(owner.runtimeName)}, `;
  if (node.type === "ClassDeclaration" || node.type === "ClassExpression") {
    const hidden = node.body.body.flatMap((member) =>
      member.type === "ClassPrivateProperty" && !member.static ? [`#${nameOf(member.key)}`] : [],
    );
    const accessors = hidden.map(
      (name) => `get "${name}"() { return this.${name}; } set "${name}"(value) { this.${name} = value; }`,
    );
    // First in the class, since a static table of methods must get them with their stand-ins in front.
    insertions.add(startOf(node.body) + 1, `${accessors.join(" ")} static { ${adopt}this); }`);
  } else if (node.type === "ObjectExpression") insertions.enclose(node, adopt, ")");
  else if (node.type === "FunctionDeclaration") {
    insertions.add(Math.max(...owner.methods.map((method) => endOf(method.node))), `;${adopt}${owner.name});`);
    return;
  }
  for (const [key, { name }] of bound) {
    const method = owner.methods.find((own) => own.name === name)?.node;
    const define = `${HOST}.define(${JSON.stringify(key)}, `;
    if (!method || /Method$/.test(method.type) || node.type === "ObjectExpression") continue;
    if (method.type !== "FunctionDeclaration") insertions.enclose(method, define, ")");
    // A declaration is hoisted, so it can be replaced before anything runs.
    else if (node.type === "Program" || node.type === "TSModuleBlock") {
      insertions.add(startOf(node.body[0] ?? node), `;${nameOf(method.id)} = ${define}${nameOf(method.id)});`);
    }
  }
}

/**
 * Top-level statements that lead to the spec's methods, such as `main()`, run only when the whole program is run.
 * A test of whether the file is Node's entry script is answered in the same way. Returns whether they reach `main`.
 */
function holdBackProgram(
  module: Module,
  bound: Set<string>,
  methods: MethodOutline[],
  insertions: Insertions,
): boolean {
  let startsItself = false;
  for (const statement of module.program.body) {
    if (!/^(Expression|If|Try|Block|For\w*|While|DoWhile)Statement$/.test(statement.type)) continue;
    const assigned = statement.type === "ExpressionStatement" && statement.expression.type === "AssignmentExpression";
    const code = sketch(statement);
    if (assigned || (statement.type === "IfStatement" && isExport(statement.consequent, module.text))) continue;
    const handedOn = findAll(code, "name")
      .map(([, name]) => name)
      .filter((name) => name === "main");
    const names = [
      ...findAll(code, "call").map(([, name]) => name),
      ...reachableFrom(code, methods).map(({ name }) => name),
      ...handedOn,
    ];
    // What follows the start of the program, such as closing its reader, waits for it too.
    if (!startsItself && !names.some((name) => name === "main" || bound.has(name))) continue;
    const isGuard = statement.type === "IfStatement" && !statement.alternate && !startsItself;
    startsItself ||= names.includes("main");
    if (isGuard) insertions.enclose(statement.test, `${HOST}.asProgram || (false && (`, "))");
    else insertions.enclose(statement, `;if (${HOST}.asProgram) {`, "}");
  }
  return startsItself;
}

function isExport(node: Node, text: string): boolean {
  let exports = false;
  walk(bare(node), (inner) => {
    exports ||=
      inner.type === "AssignmentExpression" && text.slice(startOf(inner.left), endOf(inner.left)).includes("exports");
  });
  return exports;
}
