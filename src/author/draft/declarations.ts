import { isBuilt, type Toolchains } from "../../grading/toolchains.ts";
import { describeErrors } from "../../languages/compile-errors.ts";
import { stemOf } from "../../languages/given.ts";
import type { DeclaredMethod, Program } from "../../languages/language.ts";
import { UsageError } from "../../model/errors.ts";
import { listed } from "../../model/notation.ts";
import { type Declared, MAIN_SIGNATURE, showSignature } from "../../model/signature.ts";
import type { Spec } from "../../model/spec.ts";
import { readClassPath } from "../../spec/class-path.ts";
import { specIn } from "../../spec/read.ts";
import type { WrittenSpec } from "../../spec/schema.ts";
import { type ClassOutline, findAll, type MethodOutline } from "../../syntax/outline.ts";
import { withTypesByName } from "./guessed-types.ts";
import type { Kind } from "./kind.ts";
import type { Material } from "./material.ts";

/** What a reference declares in public or, once its kind is decided, what students must write of that. */
export interface Declarations {
  material: Material;
  kind?: Kind;
  /** The reference's files, by their paths from its root. */
  files: string[];
  classes: DeclaredClass[];
  /** Students must give the class its name. */
  isNamed: boolean;
  /** The constants of each enum, by its name. */
  enums: Map<string, string[]>;
  /** Whether its language declares types. Otherwise some are guesses. */
  isTyped: boolean;
  /** What was left out or guessed, as sentences. */
  leftOut: string[];
}

export interface DeclaredClass {
  name: string;
  file: string;
  extends?: string;
  implements?: string[];
  interface?: boolean;
  isAbstract: boolean;
  methods: DeclaredMember[];
  /** The public fields of its objects. */
  attributes: string[];
  /** The code of another class names it. */
  isUsed: boolean;
  /** Callers meet it: another class extends it, takes it, returns it or throws it. */
  isMentioned: boolean;
}

export interface DeclaredMember extends Declared {
  parameters: DeclaredMethod["parameters"];
  text: string;
  /** A method other than itself and `main` calls it. */
  isCalled: boolean;
}

/** Builds a reference, and lists its classes with their public methods. */
export async function readDeclarations(
  path: string,
  material: Material,
  toolchains: Toolchains,
): Promise<Declarations> {
  const { sources, entry, setting } = material;
  // A build keeps only what its spec asks for, so this one asks for a program in every file.
  const wanted = sources.map((source) => [suggestedClassName(source.path), { methods: [MAIN_SIGNATURE] }]);
  const head = { name: "draft", ...setting, classes: Object.fromEntries(wanted) };
  const language = await toolchains.language(entry.name);
  const { outcome: program } = await language.build(sources, await specOfHead(path, head));
  if (!isBuilt(program) || program.errors.length > 0) {
    const errors = describeErrors(program.errors, sources);
    throw new UsageError(errors ? `The reference does not compile:\n${errors}` : `${path} has no method to check.`);
  }
  const found = classesOf(program);
  if (found.classes.every(({ methods }) => methods.length === 0))
    throw new UsageError(`${path} has no public method to check.`);
  const unused = sources.filter((source) => !program.sources.some((used) => used.path === source.path));
  return {
    ...found,
    material: program.packages?.length
      ? { ...material, setting: { ...setting, packages: program.packages } }
      : material,
    isNamed: true,
    files: program.sources.map((source) => source.path),
    leftOut: [...found.leftOut, ...unused.map((source) => `${source.path} holds nothing that could be checked.`)],
  };
}

/** A spec that has no cases yet, which is enough to build its reference. */
export async function specOfHead(path: string, head: Partial<WrittenSpec>): Promise<Spec> {
  const file = { path, value: { ...head, rubric: { any: { points: 0, manual: true } } } };
  return { ...specIn(file), libraries: (await readClassPath(file, file.value as WrittenSpec)).libraries };
}

function classesOf(program: Program): Pick<Declarations, "classes" | "enums" | "isTyped" | "leftOut"> {
  const isTyped = program.classes.some(({ kind }) => kind);
  const enums = new Map<string, string[]>();
  const classes = new Map<string, DeclaredClass>();
  const leftOut: string[] = [];
  for (const type of program.classes) {
    const name = type.name || (type.fileName ?? suggestedClassName(type.file));
    if (type.kind === "enum" || type.parent === "Enum") {
      const constants = type.fields.filter((field) => (field.type ?? name) === name);
      enums.set(
        name,
        constants.map((field) => field.name),
      );
      continue;
    }
    if (type.modifiers.includes("private") || name.startsWith("_")) continue;
    const all = type.methods.map((method) => withTypesByName(program.declare(method)));
    const required = all.filter((method) => isRequired(method, type, all));
    if (!type.name && required.length === 0) continue;
    const helpers = all.filter((method) => !required.includes(method) && !method.modifiers.includes("private"));
    if (helpers.length > 0)
      leftOut.push(`Students need not write what is not public in ${name}: ${listed(helpers.map((one) => one.name))}.`);
    const own = declaredClass(name, type, required, program);
    // A file's plain functions go with the class that it is named after.
    const twin = classes.get(name);
    classes.set(name, twin ? { ...(type.name ? own : twin), methods: [...twin.methods, ...own.methods] } : own);
  }
  const all = [...classes.values()];
  for (const type of all) type.methods.unshift(...impliedConstructor(type, all));
  return { classes: all.map((type) => withKnownParents(type, all, isTyped)), enums, isTyped, leftOut };
}

function declaredClass(name: string, type: ClassOutline, methods: DeclaredMethod[], program: Program): DeclaredClass {
  const isInterface = type.kind === "interface";
  const textOf = ({ file }: ClassOutline, { line, endLine }: MethodOutline): string =>
    (program.sources.find(({ path }) => path === file)?.text.split("\n") ?? []).slice(line - 1, endLine).join("\n");
  const others = program.classes.filter((other) => other !== type);
  const theirCode = others.flatMap((other) =>
    // A main in the same file may only try the class out.
    other.methods.flatMap((method) =>
      method.name === "main" && other.file === type.file ? [] : textOf(other, method),
    ),
  );
  const own = (type.name || stemOf(type.file)).replaceAll("$", "\\$");
  const occursIn = (texts: string[], before = ""): boolean =>
    texts.some((text) => new RegExp(`${before}\\b${own}\\b`).test(text));
  const signatures = others
    .flatMap((other) => other.methods.filter((method) => isRequired(method, other, other.methods)))
    .map((method) => showSignature(program.declare(method), ""));
  const parents = others.flatMap(({ parent = "", interfaces = [] }) => [parent, ...interfaces]);
  const callers = program.classes.flatMap((other) => other.methods).filter((method) => method.name !== "main");
  const memberOf = (method: DeclaredMethod): DeclaredMember => ({
    ...plainly(method),
    text: textOf(type, method),
    isCalled: callers.some(
      ({ line, body }) => line !== method.line && findAll(body, "call").some((call) => call[1] === method.name),
    ),
  });
  const imports = program.sources.flatMap(({ path, text }) => (path === type.file ? [] : text));
  return {
    name,
    file: type.file,
    extends: type.parent,
    implements: type.interfaces,
    interface: isInterface || undefined,
    isAbstract: isInterface || [type, ...methods].some(({ modifiers }) => modifiers.includes("abstract")),
    methods: isException(type) ? [] : methods.map(memberOf),
    attributes: type.fields
      .filter(({ modifiers }) => !modifiers.some((word) => ["private", "protected", "static"].includes(word)))
      .map((field) => field.name),
    isUsed: type.name ? occursIn(theirCode, "(?<![\"'] ?)") : occursIn(imports, "(import|from).*"),
    isMentioned:
      occursIn([...signatures, ...parents]) ||
      isException(type) ||
      (!type.kind && occursIn(theirCode, "return (new )?")),
  };
}

/** A class with no public method at all was written without a thought for access, unless it is only a program. */
function isRequired({ modifiers }: MethodOutline, type: ClassOutline, all: MethodOutline[]): boolean {
  if (modifiers.includes("public")) return true;
  const marksPublic = all.some((other) => other.modifiers.includes("public") && other.name !== "toString");
  return !modifiers.includes("private") && (type.kind === "interface" || !marksPublic);
}

function isException({ parent = "" }: ClassOutline): boolean {
  return /(Exception|Error|Throwable)$/.test(parent);
}

/** Without the modifiers that are the author's taste. */
function plainly({ name, modifiers, returns, parameters }: DeclaredMethod): Omit<DeclaredMember, "text" | "isCalled"> {
  const kept = modifiers.filter((word) => ["public", "protected", "static", "abstract", "property"].includes(word));
  return { name, modifiers: kept, returns, parameters };
}

function impliedConstructor(type: DeclaredClass, all: DeclaredClass[]): DeclaredMember[] {
  const parent = all.find(({ name }) => name === type.extends);
  const hasObjects = parent?.methods.length || type.methods.some(({ modifiers }) => !modifiers.includes("static"));
  if (type.isAbstract || !hasObjects || type.methods.some(({ name }) => name === "new")) return [];
  // Outside Java a constructor is inherited. In Java, the parent of such a class has one that takes nothing.
  const inherited = parent?.methods.filter(({ name }) => name === "new") ?? [];
  const parameters = inherited.toSorted((a, b) => a.parameters.length - b.parameters.length)[0]?.parameters ?? [];
  return [{ name: "new", modifiers: ["public"], parameters, text: "", isCalled: false }];
}

/** Outside Java, a parent from the library means nothing to the other languages, unless it is an exception. */
function withKnownParents(type: DeclaredClass, all: DeclaredClass[], isTyped: boolean): DeclaredClass {
  const isKnown = (name: string | undefined): boolean => isTyped || all.some((other) => other.name === name);
  const interfaces = type.implements?.filter(isKnown) ?? [];
  const fallback = /(Exception|Error)$/.test(type.extends ?? "") ? "Exception" : undefined;
  return {
    ...type,
    extends: isKnown(type.extends) ? type.extends : fallback,
    implements: interfaces.length > 0 ? interfaces : undefined,
  };
}

/** `word_count.py` and `word-count.ts` stand for `WordCount`. */
function suggestedClassName(path: string): string {
  const stem = stemOf(path);
  if (/^\p{Lu}[\p{L}\d_$]*$/u.test(stem)) return stem;
  const words = stem.split(/[^\p{L}\d]+/u).map((word) => word.replace(/^./, (letter) => letter.toUpperCase()));
  return words.join("").replace(/^(?=\d|$)/, "Program");
}
