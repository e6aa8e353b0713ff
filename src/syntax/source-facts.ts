import type { Location, SourceText } from "../model/result.ts";
import { CONSTRUCTS } from "../model/spec.ts";
import type { Grammar } from "./grammar.ts";
import { isNamedBy, type LibraryName } from "./library.ts";
import { Meanings } from "./meaning.ts";
import type { DeclaredMethod, ParsedFile } from "./parsed-file.ts";
import { Program } from "./program.ts";
import { squashed } from "./spelling.ts";
import type { SyntaxNode } from "./tree.ts";

export interface Place extends Location {
  /** The method that the line is in; absent outside all methods. */
  method?: string;
}

/** One thing that a line of the program does. */
interface Fact {
  file: string;
  line: number;
  within?: DeclaredMethod;
  construct?: string;
  calls?: DeclaredMethod[];
  /** It calls what a variable holds, which may be any function. */
  callsVariable?: boolean;
  library?: LibraryName[];
  imported?: { path: string[]; isWildcard: boolean };
}

/**
 * Answers what source rules ask of a program. A `method` is `name` or `Class.name`, in any of the languages' ways
 * of spelling it, and stands for itself and all the helpers that it reaches. Without one, the whole program is meant.
 * Places come in the order of the files, one for each line.
 */
export class SourceFacts {
  readonly #program: Program;
  readonly #facts: Fact[];
  readonly #callees = new Map<DeclaredMethod, Set<DeclaredMethod>>();

  constructor(sources: readonly SourceText[], grammar: Grammar) {
    this.#program = new Program(sources, grammar);
    this.#facts = this.#program.files.flatMap((file) => factsIn(file, this.#program));
    for (const file of this.#program.files) {
      for (const method of file.methods.values()) {
        this.#callees.set(method, new Set());
        // A method inside another, such as a comparator's, may be called by the library.
        const outer = file.methodAround(method.node);
        if (outer) this.#callees.get(outer)?.add(method);
      }
    }
    for (const { within, calls = [] } of this.#facts) {
      for (const callee of calls) if (within) this.#callees.get(within)?.add(callee);
    }
  }

  hasMethod(method: string): boolean {
    return this.#methodsNamed(method).length > 0;
  }

  /** The calls that lead back to the method that makes them. None if the method does not recurse. */
  recursionIn(method?: string): Place[] {
    const reached = new Map<DeclaredMethod, Set<DeclaredMethod>>();
    const leadsTo = (from: DeclaredMethod, to: DeclaredMethod): boolean => {
      if (!reached.has(from)) reached.set(from, this.#reachedFrom([from]));
      return reached.get(from)?.has(to) ?? false;
    };
    return this.#placesOf(method, ({ within, calls }) => within && calls?.some((callee) => leadsTo(callee, within)));
  }

  /** The calls whose targets only a run could show. */
  unknownCallsIn(method?: string): Place[] {
    return this.#placesOf(method, ({ callsVariable }) => callsVariable);
  }

  /** Where one of `CONSTRUCTS`, or a call, type or import of the library is used. The program's own names are not. */
  usesOf(name: string, method?: string): Place[] {
    if (name === "recursion") return this.recursionIn(method);
    if (name === "loops")
      return this.#placesOf(method, ({ construct }) => construct === "for" || construct === "while");
    if (CONSTRUCTS.some((word) => word === name)) return this.#placesOf(method, ({ construct }) => construct === name);
    return this.#libraryUses(meaningsOf(name, this.#program.grammar.library.equivalents), method);
  }

  /** Whether a rule that requires the name is met, if only by what does its job in this language. */
  meetsRequirement(name: string, method?: string): boolean {
    const substitutes = meaningsOf(name, this.#program.grammar.library.substitutes).slice(1);
    return this.usesOf(name, method).length > 0 || this.#libraryUses(substitutes, method).length > 0;
  }

  /** Where one of the program's own methods is called. */
  callsOf(callee: string, method?: string): Place[] {
    const targets = this.#methodsNamed(callee);
    return this.#placesOf(method, ({ calls }) => calls?.some((one) => targets.includes(one)));
  }

  #libraryUses(names: string[], method: string | undefined): Place[] {
    return this.#placesOf(method, ({ library, imported }) =>
      names.some((name) => (imported ? isImportOf(name, imported) : library?.some((one) => isNamedBy(name, one)))),
    );
  }

  #placesOf(method: string | undefined, test: (fact: Fact) => unknown): Place[] {
    const scope = method === undefined ? undefined : this.#reachedFrom(this.#methodsNamed(method));
    const places = new Map<string, Place>();
    for (const fact of this.#facts) {
      const { file, line, within } = fact;
      if ((scope && !(within && scope.has(within))) || !test(fact)) continue;
      places.set(`${file}:${line}`, within ? { file, line, method: within.name } : { file, line });
    }
    return [...places.values()];
  }

  #reachedFrom(methods: DeclaredMethod[]): Set<DeclaredMethod> {
    const reached = new Set(methods);
    for (const method of reached) for (const callee of this.#callees.get(method) ?? []) reached.add(callee);
    return reached;
  }

  #methodsNamed(fullName: string): DeclaredMethod[] {
    const [name = "", owner] = fullName.split(".").reverse();
    const all = [...this.#callees.keys()];
    const exact = all.filter((method) => method.name === name);
    const named = exact.length > 0 ? exact : all.filter((method) => squashed(method.name) === squashed(name));
    if (owner === undefined) return named;
    // Where a spec has a class, a program may have plain functions, or a class of another name.
    const members = named.filter((method) => squashed(method.owner?.name ?? "") === squashed(owner));
    return members.length > 0 || this.#program.classAt([owner]) ? members : named;
  }
}

function factsIn(file: ParsedFile, program: Program): Fact[] {
  const { grammar } = file;
  const meanings = new Meanings(program, file);
  const facts: Fact[] = [];
  const add = (node: SyntaxNode, fact: Partial<Fact>): void => {
    facts.push({ file: file.source.path, line: node.line, within: file.methodAround(node), ...fact });
  };
  for (const { node, path, as } of program.importsIn(file)) {
    const isOwn = program.classAt(path) ?? path.some((name) => program.filesOfModule(name).some((one) => one !== file));
    if (!isOwn) add(node, { imported: { path, isWildcard: as === "*" } });
  }
  for (const node of file.nodes) {
    if (!node.isNamed) continue;
    const construct = constructOf(node, grammar);
    if (construct) add(node, { construct });
    const type = grammar.library.literalTypes.get(node.type);
    if (type) add(node, { library: [{ path: [type], inferred: 0 }] });
    const reference = grammar.referenceOf(node);
    if (!reference) continue;
    const { methods, library } = meanings.of(reference);
    // `fib.calls += 1` does not call `fib`.
    const outer = node.parent && grammar.referenceOf(node.parent);
    const isOnlyHolder = reference.kind === "value" && outer?.kind === "value" && outer.receiver === node;
    const isUnresolved = reference.kind === "call" && !reference.receiver && methods.length + library.length === 0;
    const callsVariable = isUnresolved && file.declarationsOf(reference.name).length > 0;
    add(reference.name, { calls: isOnlyHolder ? [] : methods, library, callsVariable });
  }
  return facts.sort((a, b) => a.line - b.line);
}

/** The constructs that have no role, by the names that the grammars give their nodes. */
const CONSTRUCTS_BY_TYPE: [construct: string, type: RegExp][] = [
  ["try", /^try_/],
  ["lambda", /^(lambda|lambda_expression|arrow_function|function_expression)$/],
  ["comprehension", /_comprehension$|^generator_expression$/],
  ["import", /^import_(declaration|statement|from_statement)$|^preproc_include$/],
  ["global", /^global_statement$/],
];

function constructOf(node: SyntaxNode, grammar: Grammar): string | undefined {
  const { role } = node;
  if (role !== "break")
    return CONSTRUCTS.find((word) => word === role) ?? CONSTRUCTS_BY_TYPE.find(([, type]) => type.test(node.type))?.[0];
  // The `break` that ends a case belongs to its switch, and leaves no loop.
  const left = node.ancestor((outer) => outer.role === "for" || outer.role === "while" || outer.role === "switch");
  return left?.role !== "switch" || !grammar.breakEndsCase || node.parts.length > 0 ? role : undefined;
}

/** An import counts for a rule that names its package. A type that is only imported is not used. */
function isImportOf(name: string, { path, isWildcard }: NonNullable<Fact["imported"]>): boolean {
  return isWildcard ? isNamedBy(name, { path, inferred: 0 }) : `${path.join(".")}.`.startsWith(`${name}.`);
}

/** The name itself, and then what the table says of it, with or without the package that it is in. */
function meaningsOf(written: string, table: Map<string, string[]>): string[] {
  const name = written.replace(/(\(\)|\.\*)$/, "").replaceAll("::", ".");
  const unqualified = name.replace(/^([a-z]\w*\.)+(?=[A-Z])/, "");
  return [name, ...(table.get(name) ?? table.get(unqualified) ?? [])];
}
