import type {
  AssignmentExpression,
  BlockStatement,
  Class,
  Function as FunctionNode,
  Node,
  ObjectExpression,
} from "@babel/types";
import { parseKey } from "../../model/signature.ts";
import type { Spec } from "../../model/spec.ts";
import type { FieldOutline, MethodOutline } from "../../syntax/outline.ts";
import type { ModuleClass } from "./module.ts";
import { sketchBody } from "./sketch.ts";
import { bare, childrenOf, endOf, isFunction, nameOf, startOf, walk } from "./syntax.ts";

/** Each look inside a function reads the whole outline, so a file of thousands of them is not searched to its end. */
const MAX_BODIES = 500;
const ANY_MORE = { name: "...", optional: true };

/** Finds the classes and functions of one file, however they are declared. */
export class Outliner {
  readonly classes: ModuleClass[] = [];
  /** The spec's name for each class that a wrapper function makes under another. */
  private readonly wrapped = new Map<string, string>();
  private bodiesSeen = 0;
  private readonly file: string;
  private readonly withoutComments: string;
  private readonly spec: Spec;
  private readonly isTypeScript: boolean;

  constructor(file: string, withoutComments: string, spec: Spec, isTypeScript: boolean) {
    this.file = file;
    this.withoutComments = withoutComments;
    this.spec = spec;
    this.isTypeScript = isTypeScript;
  }

  block(block: Node, statements: Node[]): void {
    const loose = this.owner(block, "");
    for (const node of statements.map(bare)) {
      if (node.type === "TSModuleDeclaration" && node.body?.type === "TSModuleBlock")
        this.block(node.body, node.body.body);
      else if (node.type === "VariableDeclaration")
        for (const { id, init } of node.declarations) this.value(loose, nameOf(id), init);
      else if (node.type === "ExpressionStatement") {
        const { expression } = node;
        if (!this.prototype(expression) && expression.type === "AssignmentExpression")
          this.assignment(loose, expression);
      } else if (node.type === "ReturnStatement") this.value(loose, "", node.argument);
      else this.value(loose, "id" in node ? nameOf(node.id) : "", node);
    }
    for (const node of statements)
      if (node.type === "ExportNamedDeclaration")
        for (const { exported, ...rest } of node.specifiers) {
          if ("local" in rest) this.alias(nameOf(rest.local), nameOf(exported));
        }
  }

  /** What the top level lacks may be defined inside a function: a wrapper round the whole module, or a constructor. */
  lookInside(node: Node): void {
    if (isFunction(node) && node.body.type === "BlockStatement") {
      if (++this.bodiesSeen > MAX_BODIES || this.lacking().length === 0) return;
      const owner = this.classes.find(({ methods }) => methods.some((method) => method.node === node));
      const name = owner?.methods.find((method) => method.node === node)?.name ?? "";
      if (name !== "new" && this.isRequired(name)) return;
      this.innerBlock(node.body, name === "new" ? owner : undefined);
    }
    for (const child of childrenOf(node)) this.lookInside(child);
  }

  /** Keeps the outline of a function's body only if that defines something which was lacking. */
  private innerBlock(body: BlockStatement, constructed: ModuleClass | undefined): void {
    const [from, lacking] = [this.classes.length, this.lacking()];
    this.block(body, body.body);
    for (const made of this.classes.slice(from)) made.name = this.wrapped.get(made.name) ?? made.name;
    if (this.lacking().length === lacking.length) this.classes.length = from;
    if (!constructed) return;
    for (const part of this.classes.slice(from)) {
      part.partOf = constructed.runtimeName;
      for (const method of part.methods.filter(({ name }) => lacking.includes(name)))
        constructed.methods.push({ ...method, modifiers: ["public"], isInPart: true });
    }
  }

  /** The names of the spec's classes and methods that nothing outlined so far has. A program needs no `main`. */
  private lacking(): string[] {
    const own = new Set(this.classes.flatMap((owner) => [owner, ...owner.methods].map(({ name }) => name)));
    const wanted = this.spec.methods.map(({ key, name }) => (name === "new" ? parseKey(key).className : name));
    return wanted.filter((name) => name !== "main" && !own.has(name));
  }

  private assignment(loose: ModuleClass, { left, right }: AssignmentExpression): void {
    if (right.type === "Identifier") this.alias(right.name, nameOf(left));
    this.value(loose, nameOf(left), right);
    const method = loose.methods.at(-1);
    if (method?.node === bare(right) && "object" in left && left.object.type === "Identifier")
      method.holder = left.object.name;
  }

  /** Takes in a statement that gives a constructor function a method or a parent. False for any other. */
  private prototype(node: Node): boolean {
    const isCall = node.type === "CallExpression" && /^(assign|setPrototypeOf|inherits)$/.test(nameOf(node.callee));
    const [target, value] =
      node.type === "AssignmentExpression" ? [node.left, node.right] : isCall ? node.arguments : [];
    const made = this.classes.find(
      ({ name, node: owner }) => owner.type === "FunctionDeclaration" && name === ownerOf(target),
    );
    if (!made || !target || !value) return false;
    if ("object" in target && nameOf(target) !== "prototype") {
      const isStatic = nameOf(target.object) !== "prototype";
      return this.method(made, nameOf(target), value, isStatic ? ["public", "static"] : ["public"]);
    }
    if (value.type !== "ObjectExpression") {
      const parent = value.type === "NewExpression" ? value.callee : "arguments" in value ? value.arguments[0] : value;
      made.parent = ownerOf(parent) || made.parent;
    } else
      for (const member of value.properties)
        if (member.type !== "SpreadElement")
          this.method(made, nameOf(member.key), member.type === "ObjectMethod" ? member : member.value, ["public"]);
    made.endsAt = endOf(node);
    return true;
  }

  private value(loose: ModuleClass, name: string, whole: Node | null | undefined): void {
    const node = whole && bare(whole);
    if (node && this.isRequiredClass(name) && nameReturnedBy(node)) this.wrapped.set(nameReturnedBy(node), name);
    if (node?.type === "ClassDeclaration" || node?.type === "ClassExpression") this.class(node, nameOf(node.id));
    else if (node?.type === "ObjectExpression") this.object(node, this.isRequiredClass(name) ? name : "");
    else if (node?.type === "FunctionDeclaration" && this.isRequiredClass(name))
      this.method(this.owner(node, name), "new", node, ["public"]);
    else if (node && name && node.type !== "TSDeclareFunction") this.method(loose, name, node, ["public", "static"]);
  }

  private class(node: Class, name: string): void {
    const owner = this.owner(node, name);
    if (node.superClass) owner.parent = nameOf(node.superClass);
    const field = (member: Node, fieldName: string, modifiers: string[]): void => {
      if (!owner.fields.some((known) => known.name === fieldName))
        owner.fields.push({ name: fieldName, modifiers, line: member.loc?.start.line ?? 1 } satisfies FieldOutline);
    };
    for (const member of node.body.body) {
      if (!("key" in member) || member.type === "TSDeclareMethod") continue;
      const access =
        member.key.type === "PrivateName" ? "private" : ("accessibility" in member && member.accessibility) || "public";
      const modifiers = member.static ? [access, "static"] : [access];
      if (member.type === "ClassMethod" || member.type === "ClassPrivateMethod") {
        this.method(owner, member.kind === "constructor" ? "new" : nameOf(member.key), member, modifiers);
        for (const param of member.params) {
          if (param.type === "TSParameterProperty")
            field(param, parameterOf(param).name, [param.accessibility ?? "public"]);
        }
      } else if (!member.value || !this.method(owner, nameOf(member.key), bare(member.value), modifiers))
        field(member, nameOf(member.key), modifiers);
    }
    walk(node, (inner) => {
      const target = inner.type === "AssignmentExpression" && inner.left;
      if (target && "object" in target && target.object.type === "ThisExpression")
        field(inner, nameOf(target), ["public"]);
    });
    // JavaScript has no `private`, so there no field is held to be public.
    if (!this.isTypeScript) for (const { modifiers } of owner.fields) modifiers.push("private");
  }

  private object(node: ObjectExpression, name: string): void {
    const owner = this.owner(node, name);
    for (const member of node.properties) {
      if (member.type === "SpreadElement") continue;
      const value = member.type === "ObjectMethod" ? member : bare(member.value);
      if (value.type === "Identifier") this.alias(value.name, nameOf(member.key));
      else this.method(owner, nameOf(member.key), value, ["public", "static"]);
    }
  }

  /** A function exported under a required name has that name. */
  private alias(local: string, exported: string): void {
    const method = this.classes.flatMap(({ methods }) => methods).find(({ name }) => name === local);
    if (method && this.isRequired(exported) && !this.isRequired(local))
      Object.assign(method, { name: exported, localName: local });
  }

  private method(owner: ModuleClass, name: string, node: Node, modifiers: string[]): boolean {
    // A required name may also be given the result of a call, such as `multiplyBy(3)`.
    if (!isFunction(node) && !(this.isRequired(name) && node.type === "CallExpression")) return false;
    owner.methods.push({
      name,
      node,
      modifiers,
      parameters: isFunction(node) ? parametersOf(node) : [ANY_MORE],
      line: node.loc?.start.line ?? 1,
      endLine: node.loc?.end.line ?? 1,
      codeLines: this.withoutComments
        .slice(startOf(node), endOf(node))
        .split("\n")
        .filter((line) => line.trim()).length,
      body: sketchBody(isFunction(node) ? node.body : node),
    });
    return true;
  }

  private owner(node: Node, name: string): ModuleClass {
    const runtimeName = `${this.file}#${this.classes.length}`;
    const owner = {
      name,
      node,
      runtimeName,
      file: this.file,
      line: node.loc?.start.line ?? 1,
      modifiers: [],
      fields: [],
      methods: [],
    };
    this.classes.push(owner);
    return owner;
  }

  private isRequiredClass(name: string): boolean {
    return this.wrapped.has(name) || this.spec.classes.some((type) => type.name === name);
  }

  private isRequired(name: string): boolean {
    return this.spec.methods.some((method) => method.name === name);
  }
}

/** The first name in `Shape`, `Shape.prototype` or `Shape.prototype.area`. */
function ownerOf(node: Node | null | undefined): string {
  return node && "object" in node ? ownerOf(node.object) : nameOf(node);
}

/** A function that reads `arguments` takes more than it declares. */
function parametersOf(node: FunctionNode): MethodOutline["parameters"] {
  let takesMore = false;
  walk(node.body, (inner) => {
    takesMore ||= inner.type === "Identifier" && inner.name === "arguments";
  });
  return [...node.params.map(parameterOf).filter(({ name }) => name !== "this"), ...(takesMore ? [ANY_MORE] : [])];
}

/** The name of the class or function that `(function () { ...; return Inner; })()` gives. */
function nameReturnedBy(node: Node): string {
  const body = node.type === "CallExpression" && isFunction(node.callee) ? node.callee.body : undefined;
  const last = body?.type === "BlockStatement" ? body.body.at(-1) : undefined;
  return last?.type === "ReturnStatement" && last.argument?.type === "Identifier" ? last.argument.name : "";
}

function parameterOf(node: Node): MethodOutline["parameters"][number] {
  if (node.type === "TSParameterProperty") return parameterOf(node.parameter);
  if (node.type === "AssignmentPattern") return { name: nameOf(node.left), optional: true };
  if (node.type === "RestElement") return { name: `...${nameOf(node.argument)}`, optional: true };
  return {
    name: nameOf(node) || "_",
    optional: "optional" in node && Boolean(node.optional),
    runtimeType: formOf(node),
  };
}

/** A big number and a map can each be given in two forms. An annotation tells which one the student expects. */
function formOf(parameter: Node): string | undefined {
  const annotation = "typeAnnotation" in parameter ? parameter.typeAnnotation : undefined;
  const type = annotation?.type === "TSTypeAnnotation" ? annotation.typeAnnotation : undefined;
  if (type?.type === "TSTypeLiteral" || (type?.type === "TSTypeReference" && nameOf(type.typeName) === "Record"))
    return "object";
  return type?.type === "TSBigIntKeyword" ? "bigint" : type?.type === "TSNumberKeyword" ? "number" : undefined;
}
