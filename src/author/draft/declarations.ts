import { statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { readSubmission } from "../../course/intake/read-submission.ts";
import { isBuilt, type Toolchains } from "../../grading/toolchains.ts";
import { languageOfAll } from "../../languages/choose.ts";
import { describeErrors } from "../../languages/compile-errors.ts";
import { stemOf } from "../../languages/given.ts";
import type { Program } from "../../languages/language.ts";
import { sourceExtensions } from "../../languages/registry.ts";
import { UsageError } from "../../model/errors.ts";
import { listed } from "../../model/notation.ts";
import { type Declared, MAIN_SIGNATURE, showSignature } from "../../model/signature.ts";
import { specIn } from "../../spec/read.ts";
import type { ClassOutline, MethodOutline } from "../../syntax/outline.ts";
import { withTypesByName } from "./guessed-types.ts";

/** What a reference asks students to write. */
export interface Declarations {
  /** Whole paths. */
  files: string[];
  classes: DeclaredClass[];
  /** The constants of each enum, by its name. */
  enums: Map<string, string[]>;
  /** Whether its language declares types. Otherwise some are guesses. */
  isTyped: boolean;
  /** What was left out or guessed, as sentences. */
  leftOut: string[];
}

export interface DeclaredClass {
  name: string;
  extends?: string;
  implements?: string[];
  interface?: boolean;
  isAbstract: boolean;
  methods: Declared[];
}

/** Builds a reference, and lists its classes with their public methods. */
export async function readDeclarations(path: string, toolchains: Toolchains): Promise<Declarations> {
  const { sources, problem, uploads } = await readSubmission(path);
  if (problem || uploads)
    throw new UsageError(`${path} is no reference. Name a ${sourceExtensions()} file, or a folder of them.`);
  // A build keeps only what its spec asks for, so this one asks for a program in every file.
  const wanted = sources.map((source) => [suggestedClassName(source.path), { methods: [MAIN_SIGNATURE] }]);
  const value = { name: "draft", classes: Object.fromEntries(wanted), rubric: { any: { points: 0, manual: true } } };
  const language = await toolchains.language(languageOfAll(sources).name);
  const { outcome: program } = await language.build(sources, specIn({ path, value }));
  if (!isBuilt(program) || program.errors.length > 0) {
    const errors = describeErrors(program.errors, sources);
    throw new UsageError(errors ? `The reference does not compile:\n${errors}` : `${path} has no method to check.`);
  }

  const whole = resolve(path).replaceAll(sep, "/");
  const named = sources.find((source) => whole.endsWith(`/${source.path}`))?.path ?? "";
  const root = statSync(path).isDirectory() ? whole : whole.slice(0, whole.length - named.length);
  const found = classesOf(program);
  if (found.classes.every(({ methods }) => methods.length === 0))
    throw new UsageError(`${path} has no public method to check.`);
  const unused = sources.filter((source) => !program.sources.some((used) => used.path === source.path));
  return {
    ...found,
    files: program.sources.map((source) => join(root, source.path)),
    leftOut: [...found.leftOut, ...unused.map((source) => `${source.path} holds nothing that could be checked.`)],
  };
}

function classesOf(program: Program): Omit<Declarations, "files"> {
  const isTyped = program.classes.some(({ kind }) => kind);
  const enums = new Map<string, string[]>();
  const classes = new Map<string, DeclaredClass>();
  const leftOut: string[] = [];
  let hasGuesses = false;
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
    const all = type.methods.map((method) => withTypesByName(program.declare(method)));
    const required = all.filter((method) => isRequired(method, type, all));
    const isHidden = type.modifiers.includes("private") || name.startsWith("_");
    const onlyHoldsData = required.every((method) => method.name === "new") && !type.parent;
    if (isHidden || (onlyHoldsData && !isMentioned(name, program))) {
      if (type.name) leftOut.push(`The class ${name} is taken for a helper, so students need not write it.`);
      continue;
    }
    const helpers = all.filter((method) => !required.includes(method) && !method.modifiers.includes("private"));
    if (helpers.length > 0)
      leftOut.push(`Students need not write what is not public in ${name}: ${listed(helpers.map((one) => one.name))}.`);
    hasGuesses ||= required.some(({ parameters }) => parameters.some(({ guessed }) => guessed));
    const own = declaredClass(name, type, required);
    // A file's plain functions go with the class that it is named after.
    const twin = classes.get(name);
    classes.set(name, twin ? { ...(type.name ? own : twin), methods: [...twin.methods, ...own.methods] } : own);
  }
  if (hasGuesses)
    leftOut.push('The reference does not state every type, so some under "methods" are guesses. Check them.');
  const all = [...classes.values()];
  for (const type of all) type.methods.unshift(...impliedConstructor(type, all));
  return { classes: all.map((type) => withKnownParents(type, all, isTyped)), enums, isTyped, leftOut };
}

function declaredClass(name: string, type: ClassOutline, methods: MethodOutline[]): DeclaredClass {
  const isInterface = type.kind === "interface";
  return {
    name,
    extends: type.parent,
    implements: type.interfaces,
    interface: isInterface || undefined,
    isAbstract: isInterface || [type, ...methods].some(({ modifiers }) => modifiers.includes("abstract")),
    methods: isException(type) ? [] : methods.map(plainly),
  };
}

/** A class with no public method at all was written without a thought for access, unless it is only a program. */
function isRequired({ modifiers }: MethodOutline, type: ClassOutline, all: MethodOutline[]): boolean {
  if (modifiers.includes("public")) return true;
  const marksPublic = all.some((other) => other.modifiers.includes("public") && other.name !== "toString");
  return !modifiers.includes("private") && (type.kind === "interface" || !marksPublic);
}

function isMentioned(name: string, program: Program): boolean {
  const pattern = new RegExp(`\\b${name.replaceAll("$", "\\$")}\\b`);
  return program.classes.some(
    (type) =>
      type.parent === name ||
      type.interfaces?.includes(name) ||
      type.methods.some(
        (method) =>
          method.name !== "new" &&
          method.modifiers.includes("public") &&
          pattern.test(showSignature(program.declare(method), "")),
      ),
  );
}

function isException({ parent = "" }: ClassOutline): boolean {
  return /(Exception|Error|Throwable)$/.test(parent);
}

/** Without the modifiers that are the author's taste. */
function plainly({ name, modifiers, returns, parameters }: MethodOutline): Declared {
  const kept = modifiers.filter((word) => ["public", "protected", "static", "abstract"].includes(word));
  return { name, modifiers: kept, returns, parameters };
}

function impliedConstructor(type: DeclaredClass, all: DeclaredClass[]): Declared[] {
  const parent = all.find(({ name }) => name === type.extends);
  const hasObjects = parent?.methods.length || type.methods.some(({ modifiers }) => !modifiers.includes("static"));
  if (type.isAbstract || !hasObjects || type.methods.some(({ name }) => name === "new")) return [];
  // Outside Java a constructor is inherited. In Java, the parent of such a class has one that takes nothing.
  const inherited = parent?.methods.filter(({ name }) => name === "new") ?? [];
  const parameters = inherited.toSorted((a, b) => a.parameters.length - b.parameters.length)[0]?.parameters ?? [];
  return [{ name: "new", modifiers: ["public"], parameters }];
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
