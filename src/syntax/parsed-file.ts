import type { SourceText } from "../model/result.ts";
import type { ClassHeader, Grammar, MethodHeader, Reference, Variable } from "./grammar.ts";
import type { SyntaxNode, Tree } from "./tree.ts";

export interface DeclaredClass extends ClassHeader {
  node: SyntaxNode;
}

export interface DeclaredMethod extends MethodHeader {
  node: SyntaxNode;
  /** The class that it is a member of. */
  owner?: DeclaredClass;
}

/** A file's tree, with what it declares and what each name means at each place. */
export class ParsedFile {
  readonly source: SourceText;
  readonly grammar: Grammar;
  readonly nodes: Tree;
  readonly classes = new Map<SyntaxNode, DeclaredClass>();
  readonly methods = new Map<SyntaxNode, DeclaredMethod>();
  readonly variables: Variable[] = [];
  readonly #methodsByName = new Map<string, DeclaredMethod>();
  readonly #scopes = new Map<SyntaxNode, Map<string, Variable[]>>();

  constructor(source: SourceText, grammar: Grammar) {
    this.source = source;
    this.grammar = grammar;
    this.nodes = grammar.parse(source.text);
    for (const node of this.nodes) {
      if (node.parts.length > 0) this.#declare(node);
    }
  }

  methodAround(node: SyntaxNode): DeclaredMethod | undefined {
    const around = node.ancestor((outer) => this.methods.has(outer));
    return around && this.methods.get(around);
  }

  classAround(node: SyntaxNode): DeclaredClass | undefined {
    const around = node.ancestor((outer) => this.classes.has(outer));
    return around && this.classes.get(around);
  }

  /** A method of this file that a call plainly names: without an object, or with its own object or class. */
  methodCalledBy({ kind, name, receiver }: Reference): DeclaredMethod | undefined {
    const method = kind === "call" ? this.#methodsByName.get(name.text) : undefined;
    const isOwn = !receiver || this.grammar.selfWords.includes(receiver.text) || receiver.text === method?.owner?.name;
    return isOwn ? method : undefined;
  }

  /** The declarations of the variable that a bare name means. Where assigning declares, there may be several. */
  declarationsOf(name: SyntaxNode): Variable[] {
    const { text } = name;
    for (let scope = name.parent; scope; scope = scope.parent) {
      const found = this.#scopes.get(scope)?.get(text);
      if (found) return found;
    }
    return [];
  }

  /** The variables that code at this place can name, those declared last and nearest first. */
  *variablesAt(node: SyntaxNode): Generator<Variable> {
    const seen = new Set<string>();
    const method = this.methodAround(node)?.node;
    for (let scope = node.parent; scope; scope = scope.parent) {
      for (const [name, [first]] of [...(this.#scopes.get(scope) ?? [])].reverse()) {
        if (!first || seen.has(name)) continue;
        const isLater = (first.value ?? first.name).end > node.start;
        if (isLater && (!method || method.contains(scope))) continue;
        seen.add(name);
        yield first;
      }
    }
  }

  #declare(node: SyntaxNode): void {
    const { grammar } = this;
    const header = grammar.classOf(node);
    if (header) this.classes.set(node, { ...header, node });
    const method = grammar.methodOf(node);
    if (method) {
      const around = node.ancestor((outer) => this.classes.has(outer) || this.methods.has(outer));
      const declared = { ...method, node, owner: this.classes.get(header ? node : (around ?? node)) };
      this.methods.set(node, declared);
      this.#methodsByName.set(method.name, declared);
    }
    for (const variable of grammar.variablesOf(node)) {
      this.variables.push(variable);
      if (variable.isField && !grammar.hasImplicitSelf) continue;
      const scope = this.#scopes.get(variable.scope) ?? new Map<string, Variable[]>();
      this.#scopes.set(variable.scope, scope);
      const known = scope.get(variable.name.text);
      if (known) known.push(variable);
      else scope.set(variable.name.text, [variable]);
    }
  }
}
