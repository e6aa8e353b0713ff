import { parseKey } from "../../model/signature.ts";
import type { Spec } from "../../model/spec.ts";
import { type ClassOutline, type Code, type FieldOutline, findAll, type MethodOutline } from "../../syntax/outline.ts";
import { isGiven, sameStem, stemOf } from "../given.ts";
import type { DeclaredClass, DeclaredFunction, Module } from "./compiler.ts";
import { camelCase, classNameFor, isPrivate, SPECIAL_METHODS, spells } from "./names.ts";

export interface PythonClass extends ClassOutline {
  methods: PythonMethod[];
}

export interface PythonMethod extends MethodOutline {
  runtimeName: string;
  takesSelf: boolean;
  /** A caller reads it, without brackets. */
  isAttribute?: boolean;
  /** Absent for the `main` that stands for a script's top level. */
  declared?: DeclaredFunction;
}

/** The classes of a module, with whatever the spec names under the spec's spelling. */
export function outline(module: Module, spec: Spec): PythonClass[] {
  const stem = stemOf(module.path);
  const classNames = [
    ...spec.classes.map(({ name }) => name),
    ...spec.givenCalls.map((key) => parseKey(key).className),
  ];
  const fileName = classNames.find((name) => sameStem(name, stem)) ?? classNameFor(stem);
  const speller = new Speller(spec, isGiven(module.path));
  return module.classes.map((type) => ({
    name: type.name,
    runtimeName: `${module.path}#${type.name}`,
    file: module.path,
    fileName,
    line: type.line,
    modifiers: [],
    parent: type.parents[0],
    interfaces: type.parents.slice(1),
    fields: type.fields.map((field) => speller.field(field, type)),
    methods: [...type.methods.map((method) => speller.method(method, type)), ...speller.attributes(type)],
  }));
}

/** A `main` that stands for the top level of a script. A limit on the length of methods is not meant for it. */
export function scriptMain({ program, text }: Module): PythonMethod {
  const lines = { line: 1, endLine: text.trimEnd().split(/\r\n?|\n/).length, codeLines: 0 };
  const named = { name: "main", runtimeName: "main", modifiers: ["public", "static"], takesSelf: false };
  return { ...named, ...lines, parameters: [], body: program?.body ?? ["block", ""] };
}

/** Rules follow calls by name, so a call must be spelt as its method now is. */
export function respellCalls(classes: PythonClass[]): void {
  const methods = classes.flatMap((type) => type.methods);
  const names = new Map(methods.map(({ runtimeName, name }) => [runtimeName, name]));
  const calls = methods.flatMap(({ body }): Code[] => findAll(body, "call"));
  for (const call of calls) call[1] = names.get(call[1]) ?? call[1];
}

class Speller {
  private readonly spec: Spec;
  private readonly isGiven: boolean;
  private readonly methodNames: string[];
  private readonly fieldNames: string[];
  private readonly wanted = new Map<DeclaredClass, Map<string | undefined, string>>();

  constructor(spec: Spec, given: boolean) {
    this.spec = spec;
    this.isGiven = given;
    this.methodNames = [...spec.methods.map(({ name }) => name), ...spec.givenCalls.map((key) => parseKey(key).name)];
    this.fieldNames = [
      ...spec.methods.flatMap(({ name, parameters }) => (name === "new" ? parameters.map((one) => one.name) : [])),
      ...spec.checks.flatMap(
        ({ test }) => (test.kind === "source" && test.rule.kind === "field" && test.rule.name) || [],
      ),
    ];
  }

  field({ name, line, isStatic }: DeclaredClass["fields"][number], owner: DeclaredClass): FieldOutline {
    return {
      name: this.fieldNames.find((wanted) => spells(name, wanted)) ?? name,
      // Python hides a name with two underscores behind that of its class.
      runtimeName: name.startsWith("__") && owner.name ? `_${owner.name}${name}` : name,
      // A name in capitals is Python's constant.
      modifiers: [accessOf(name), ...(isStatic ? ["static"] : []), ...(name === name.toUpperCase() ? ["final"] : [])],
      line,
    };
  }

  method(declared: DeclaredFunction, owner: DeclaredClass): PythonMethod {
    const name = this.nameOf(declared.name, owner);
    const isOnClass = declared.decorators.includes("classmethod");
    const takesSelf = owner.name !== "" && !isOnClass && this.takesSelf(declared, name);
    const parameters = declared.parameters.slice(takesSelf || isOnClass ? 1 : 0);
    const { line, endLine, codeLines, body } = declared;
    return {
      name,
      runtimeName: name === "new" ? name : declared.name,
      modifiers: [accessOf(declared.name), ...(takesSelf ? [] : ["static"])],
      parameters: parameters.map((parameter) => ({ name: parameter.name, optional: parameter.optional })),
      ...{ line, endLine, codeLines, body, takesSelf, declared },
      isAttribute: declared.decorators.some((decorator) => decorator.endsWith("property")),
    };
  }

  /** A caller cannot tell a plain attribute from a property, so one serves where the spec has the other. */
  attributes({ name: className, fields, methods }: DeclaredClass): PythonMethod[] {
    const properties = new Set(
      this.spec.methods.flatMap(({ name, isProperty }) => (isProperty && className ? name : [])),
    );
    return [...properties].flatMap((name) => {
      const field = fields.find((own) => spells(own.name, name) && !isPrivate(own.name));
      if (!field || methods.some((own) => spells(own.name, name))) return [];
      const place = { line: field.line, endLine: field.line, codeLines: 0 };
      const kind = { modifiers: ["public"], parameters: [], takesSelf: true, isAttribute: true };
      return { name, runtimeName: field.name, ...place, ...kind, body: ["name", field.name] satisfies Code };
    });
  }

  /** By the student's name, the spec's. Of several that could stand for one method, the one that is spelt most like it does. */
  private wantedIn(owner: DeclaredClass): Map<string | undefined, string> {
    const names = owner.methods.map(({ name }) => name);
    const standingFor = (wanted: string): string | undefined => {
      const special = owner.name ? (SPECIAL_METHODS.get(wanted) ?? []) : [];
      const spelt = wanted === "new" ? [] : names.filter((name) => spells(name, wanted));
      const ranked = [
        ...spelt.filter((name) => !isPrivate(name)),
        ...special.filter((name) => names.includes(name)),
        ...spelt,
      ];
      return spelt.includes(wanted) ? wanted : ranked[0];
    };
    const all = [...this.methodNames, "new", "toString", "equals"];
    return new Map(all.toReversed().map((wanted) => [standingFor(wanted), wanted]));
  }

  private nameOf(own: string, owner: DeclaredClass): string {
    const known = this.wanted.get(owner) ?? this.wantedIn(owner);
    this.wanted.set(owner, known);
    const wanted = known.get(own);
    // A given class is not described by the spec, and its observers are known by the names that they have in Java.
    return wanted ?? (this.isGiven ? camelCase(own) : own);
  }

  /** A function in a class can be called on the class without `@staticmethod`, and beginners leave that out. */
  private takesSelf({ parameters, decorators }: DeclaredFunction, name: string): boolean {
    if (decorators.includes("staticmethod") || parameters.length === 0) return false;
    const isAsSpecified = this.spec.methods.some(
      (method) =>
        method.name === name && method.modifiers.includes("static") && method.parameters.length === parameters.length,
    );
    return parameters[0]?.name === "self" || !isAsSpecified;
  }
}

function accessOf(name: string): string {
  return isPrivate(name) ? "private" : "public";
}
