import type { SourceText } from "../model/result.ts";
import type { Grammar, Import, Variable } from "./grammar.ts";
import { type DeclaredClass, type DeclaredMethod, ParsedFile } from "./parsed-file.ts";
import type { SyntaxNode } from "./tree.ts";

export type InFile<T> = T & { file: ParsedFile };

/** The files of one program, with what they declare looked up by name. */
export class Program {
  readonly grammar: Grammar;
  readonly files: ParsedFile[];
  readonly #methods = new Map<string, DeclaredMethod[]>();
  readonly #classes = new Map<string, InFile<DeclaredClass>[]>();
  readonly #fields = new Map<string, InFile<Variable>[]>();
  readonly #modules = new Map<string, ParsedFile[]>();
  readonly #imports = new Map<ParsedFile, (Import & { node: SyntaxNode })[]>();

  constructor(sources: readonly SourceText[], grammar: Grammar) {
    this.grammar = grammar;
    this.files = sources.map((source) => new ParsedFile(source, grammar));
    for (const file of this.files) {
      for (const method of file.methods.values()) {
        // A constructor, and a function that is given to a variable, may be written under another name.
        for (const name of new Set([method.name, method.node.child("name")?.text])) addTo(this.#methods, name, method);
      }
      for (const declared of file.classes.values()) addTo(this.#classes, declared.name, { ...declared, file });
      for (const field of file.variables) if (field.isField) addTo(this.#fields, field.name.text, { ...field, file });
      addTo(this.#modules, grammar.library.moduleOf(file), file);
      this.#imports.set(
        file,
        file.nodes.flatMap((node) => grammar.importsOf(node).map((imported) => ({ ...imported, node }))),
      );
    }
  }

  methodsNamed(name: string): DeclaredMethod[] {
    return this.#methods.get(name) ?? [];
  }

  fieldsNamed(name: string): InFile<Variable>[] {
    return this.#fields.get(name) ?? [];
  }

  filesOfModule(name: string | undefined): ParsedFile[] {
    return this.#modules.get(name ?? "") ?? [];
  }

  importsIn(file: ParsedFile): (Import & { node: SyntaxNode })[] {
    return this.#imports.get(file) ?? [];
  }

  /** The program's own class with this full or simple name. */
  classAt(path: string[]): DeclaredClass | undefined {
    const inModule = this.filesOfModule(path.at(-2));
    return this.#classes.get(path.at(-1) ?? "")?.find(({ file }) => path.length === 1 || inModule.includes(file));
  }

  /** The names of all that a class extends or implements, the nearest first. */
  ancestorsOf({ parents }: DeclaredClass): string[] {
    const names = new Set(parents);
    for (const name of names) for (const parent of this.classAt([name])?.parents ?? []) names.add(parent);
    return [...names];
  }

  /** The methods of this name that an object of the class may run: its own, inherited ones, and overriding ones. */
  membersOf(declared: DeclaredClass, name: string): DeclaredMethod[] {
    const ancestors = this.ancestorsOf(declared);
    return this.methodsNamed(name).filter(
      ({ owner }) =>
        owner &&
        (owner.node === declared.node ||
          ((owner.isPart ?? declared.isPart) && owner.name === declared.name) ||
          ancestors.includes(owner.name) ||
          this.ancestorsOf(owner).includes(declared.name)),
    );
  }
}

function addTo<T>(table: Map<string, T[]>, name: string | undefined, value: T): void {
  if (!name) return;
  const known = table.get(name);
  if (known) known.push(value);
  else table.set(name, [value]);
}
