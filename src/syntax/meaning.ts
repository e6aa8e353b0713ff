import type { Reference, Variable } from "./grammar.ts";
import type { LibraryName } from "./library.ts";
import type { DeclaredClass, DeclaredMethod, ParsedFile } from "./parsed-file.ts";
import type { InFile, Program } from "./program.ts";
import { type SyntaxNode, withoutParentheses } from "./tree.ts";
import { isNumber, typeOf } from "./types.ts";

/** What a name may stand for. Both lists are empty for a variable. */
export interface Meaning {
  methods: DeclaredMethod[];
  library: LibraryName[];
}

const NOTHING: Meaning = { methods: [], library: [] };

/** How many aliases of aliases are followed. */
const MAX_ALIASES = 5;

/** Tells the program's own methods from the library's, for the references of one of its files. */
export class Meanings {
  readonly #program: Program;
  readonly #file: ParsedFile;

  constructor(program: Program, file: ParsedFile) {
    this.#program = program;
    this.#file = file;
  }

  of(reference: Reference): Meaning {
    const { methods, library } = reference.receiver
      ? this.#ofMember(reference, reference.receiver)
      : this.#ofBare(reference);
    const isCallable =
      reference.kind !== "type" && (reference.kind !== "value" || !this.#program.grammar.hasImplicitSelf);
    return { methods: isCallable ? this.#overloadsFor(reference, methods) : [], library };
  }

  #ofBare(reference: Reference): Meaning {
    const { name, kind } = reference;
    const { grammar } = this.#program;
    if (kind === "construction" && !name.role) {
      const around = this.#file.classAround(name);
      const target = name.type === "super" ? this.#program.classAt(around?.parents.slice(0, 1) ?? []) : around;
      return target ? own(this.#constructorsOf(target)) : NOTHING;
    }
    const mayBeVariable = kind === "value" || (!grammar.hasImplicitSelf && kind !== "type");
    // A leftover test such as `reverse = reverse("abc")` takes the name only once the function has done its work.
    const hides = ({ scope }: Variable): boolean => Boolean(scope.parent) || this.#visibleMethods(name).length === 0;
    const isVariable = mayBeVariable && this.#variablesNamedBy(name).some(hides);
    const visible = kind === "call" || (!grammar.hasImplicitSelf && !isVariable) ? this.#visibleMethods(name) : [];
    if (!isVariable && visible.length > 0) return own(visible);
    // Where no compiler checks names, a call of one that nothing declares or imports is a mistake, and uses nothing.
    const mayBeUnknown = kind === "value" || (kind === "call" && !grammar.hasImplicitSelf);
    const path = isVariable || mayBeUnknown ? this.#pathOf(name) : [name.text];
    return path ? this.#ofPath(path, reference) : NOTHING;
  }

  #ofMember(reference: Reference, receiver: SyntaxNode): Meaning {
    const program = this.#program;
    const name = reference.name.text;
    const around = this.#file.classAround(receiver);
    const isSuper = /^super($|\s*\()/.test(receiver.text);
    if (isSuper || program.grammar.selfWords.includes(receiver.text)) {
      if (!around) return own(program.methodsNamed(name).filter(({ owner }) => !owner));
      const ancestors = program.ancestorsOf(around);
      const members = program.membersOf(around, name);
      const methods = isSuper ? members.filter(({ owner }) => ancestors.includes(owner?.name ?? "")) : members;
      return methods.length > 0 || reference.kind !== "call" ? own(methods) : this.#ofLibraryObject(ancestors, name);
    }
    const held = this.#functionsHeldBy(receiver, name);
    if (held.length > 0) return own(held);
    const path = this.#pathOf(receiver);
    if (path) return this.#ofPath([...path, name], reference);

    const types = this.#typesOf(withoutParentheses(receiver));
    const classes = types.flatMap((type) => program.classAt(this.#expanded(type.split("."))) ?? []);
    const methods = classes.flatMap((declared) => program.membersOf(declared, name));
    if (methods.length > 0 || reference.kind !== "call") return own([...new Set(methods)]);
    if (types.length > 0) {
      return this.#ofLibraryObject(
        classes.length > 0 ? classes.flatMap((one) => program.ancestorsOf(one)) : types,
        name,
      );
    }
    // Of an object of unknown type, `items.sort()` is the library's inside the class that has a `sort` of its own.
    const isBuiltIn = program.grammar.library.builtInMethods.has(name);
    const members = program.methodsNamed(name).filter(({ owner }) => owner && !(isBuiltIn && owner === around));
    return this.#overloadsFor(reference, members).length > 0 ? own(members) : this.#ofLibraryObject([], name);
  }

  /** The functions of no class that the program has put into an object, as in `tools.sort = ...` or `tools = { sort }`. */
  #functionsHeldBy(receiver: SyntaxNode, name: string): DeclaredMethod[] {
    const isListed =
      this.#program.grammar.ownModule?.includes(receiver.text) ||
      this.#file
        .declarationsOf(receiver)[0]
        ?.value?.parts.some(({ type, text }) => /property/.test(type) && text === name);
    return this.#program
      .methodsNamed(name)
      .filter(
        ({ owner, node }) => !owner && (isListed || node.parent?.child("left")?.text === `${receiver.text}.${name}`),
      );
  }

  /** A name that needs no object, such as `Arrays.sort`, `helpers.sort` or `sorted`. */
  #ofPath(written: string[], reference: Reference): Meaning {
    const { library } = this.#program.grammar;
    const path = this.#expanded(written);
    const guesses = path === written ? this.#wildcards().map((prefix) => ({ prefix, path: [...prefix, ...path] })) : [];
    for (const one of [path, ...guesses.map((guess) => guess.path)]) {
      const methods = this.#ownAt(one, reference);
      if (methods) return own(methods);
    }
    // A function that is neither built in nor declared can only have come with a wildcard.
    const isSure = reference.kind === "call" && path.length === 1 && !library.globals.has(reference.name.text);
    const guessed = guesses.map(({ prefix, path }) => ({ path, inferred: isSure ? 0 : prefix.length }));
    return { methods: [], library: [{ path, inferred: 0 }, ...guessed] };
  }

  /** The methods that a path leads to, or undefined if it leads out of the program. */
  #ownAt(path: string[], { kind }: Reference): DeclaredMethod[] | undefined {
    const program = this.#program;
    const name = path.at(-1) ?? "";
    const declared = program.classAt(path);
    if (declared) return kind === "value" ? [] : this.#constructorsOf(declared);
    const owner = program.classAt(path.slice(0, -1));
    const members = owner ? program.membersOf(owner, name) : [];
    if (members.length > 0 || (owner && path.length === 2)) return members;
    // A module may itself be the function that it exports.
    const files = program.filesOfModule(path.at(-2) ?? name).filter((file) => file !== this.#file);
    const methods = program.methodsNamed(name).filter(({ node }) => files.some((file) => file.methods.has(node)));
    return methods.length > 0 ? methods : undefined;
  }

  #ofLibraryObject(types: string[], name: string): Meaning {
    const paths = types.flatMap((type) => {
      const path = this.#expanded(type.split("."));
      return [path, ...this.#wildcards().map((prefix) => [...prefix, ...path])];
    });
    return { methods: [], library: [[""], ...paths].map((path) => ({ path: [...path, name], inferred: path.length })) };
  }

  /** The names of an expression such as `java.util.Arrays`, which is no variable, or only an alias. */
  #pathOf(node: SyntaxNode, aliases = 0): string[] | undefined {
    const { grammar } = this.#program;
    const reference = grammar.referenceOf(node) ?? (node.role === "name" ? { kind: "value", name: node } : undefined);
    if (reference?.kind !== "value" && reference?.kind !== "type") return undefined;
    const { name, receiver } = reference as Reference;
    if (grammar.selfWords.includes(name.text)) return undefined;
    if (receiver) {
      const path = this.#pathOf(receiver, aliases);
      const isOwnField = path && this.#program.classAt(path) && this.#program.fieldsNamed(name.text).length > 0;
      return isOwnField ? undefined : path?.concat(name.text);
    }
    const [variable, another] = this.#variablesNamedBy(name);
    if (reference.kind === "type" || this.#program.classAt([name.text])) return [name.text];
    if (!variable) return this.#mayBeInLibrary(name.text) ? [name.text] : undefined;
    const isAlias = !grammar.hasImplicitSelf && !another && aliases < MAX_ALIASES;
    return isAlias && variable.value ? this.#pathOf(variable.value, aliases + 1) : undefined;
  }

  /** A name that is declared nowhere may also be a variable that was misspelt, or is made by assigning to it. */
  #mayBeInLibrary(name: string): boolean {
    const { grammar } = this.#program;
    if (/^[A-Z]/.test(name) || grammar.library.globals.has(name)) return true;
    const imports = this.#program.importsIn(this.#file);
    return imports.some(({ as }) => as.split(".")[0] === name || (as === "*" && !grammar.hasImplicitSelf));
  }

  #expanded(path: string[]): string[] {
    const imported = this.#program.importsIn(this.#file).find(({ as }) => as === path[0]);
    return imported ? [...imported.path, ...path.slice(1)] : path;
  }

  #wildcards(): string[][] {
    const written = this.#program.importsIn(this.#file).filter(({ as }) => as === "*");
    return [...written.map(({ path }) => path), ...this.#program.grammar.library.implicitImports];
  }

  /** A bare name may also be a field that is inherited from a class in another place. */
  #variablesNamedBy(name: SyntaxNode): InFile<Variable>[] {
    const file = this.#file;
    const near = file.declarationsOf(name).map((variable) => ({ ...variable, file }));
    return near.length > 0 || !file.grammar.hasImplicitSelf ? near : this.#program.fieldsNamed(name.text);
  }

  /** Both the type that an object is declared as and that which it is made as. */
  #typesOf(node: SyntaxNode): string[] {
    const reference = this.#program.grammar.referenceOf(node);
    if (reference?.kind === "call") {
      const returned = this.of(reference).methods.flatMap(({ returns }) => returns ?? []);
      if (returned.length > 0) return returned;
    }
    const named = reference?.kind === "value" ? reference : undefined;
    const variables =
      named && (named.receiver ? this.#program.fieldsNamed(named.name.text) : this.#variablesNamedBy(node));
    const types = (variables ?? []).flatMap(({ type, value, file }) => [type, typeOf(value, file)]);
    return [...new Set([...types, typeOf(node, this.#file)])].filter((type) => type !== undefined);
  }

  #visibleMethods(name: SyntaxNode): DeclaredMethod[] {
    const [program, file] = [this.#program, this.#file];
    for (let around = file.classAround(name); around; around = file.classAround(around.node)) {
      const members = file.grammar.hasImplicitSelf || around.isNamespace ? program.membersOf(around, name.text) : [];
      if (members.length > 0) return members;
    }
    const free = program.methodsNamed(name.text).filter(({ owner, node }) => !owner && file.methods.has(node));
    const nested = free.filter(({ node }) => file.methodAround(node)?.node.contains(name));
    return nested.length > 0 ? nested : free.filter(({ node }) => !file.methodAround(node));
  }

  #constructorsOf({ node }: DeclaredClass): DeclaredMethod[] {
    return this.#program.methodsNamed("new").filter(({ owner }) => owner?.node === node);
  }

  /** A method that calls its overload does not call itself. */
  #overloadsFor({ arguments: given }: Reference, methods: DeclaredMethod[]): DeclaredMethod[] {
    if (!given) return methods;
    const fitting = methods.filter(({ overload }) => {
      if (!overload) return true;
      return overload.takesMore ? given.length >= overload.types.length - 1 : given.length === overload.types.length;
    });
    if (fitting.length < 2) return fitting;
    const types = given.map((argument) => typeOf(argument, this.#file));
    const fitOf = ({ overload }: DeclaredMethod): number =>
      types.reduce((sum, type, at) => sum + (overload ? likeness(type, overload.types[at]) : 0), 0);
    const best = Math.max(...fitting.map(fitOf));
    return fitting.filter((method) => fitOf(method) === best);
  }
}

function own(methods: DeclaredMethod[]): Meaning {
  return { methods, library: [] };
}

function likeness(argument: string | undefined, parameter: string | undefined): number {
  if (argument === undefined) return 0;
  if (argument === parameter) return 2;
  return isNumber(argument) && isNumber(parameter) ? 1 : 0;
}
