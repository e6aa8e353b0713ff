/** What a node is, in words that hold for every language. A grammar maps its own node types to these. */
export type Role =
  | "comment"
  | "name"
  | "block"
  | "parentheses"
  | "binary"
  | "unary"
  | "assignment"
  | "increment"
  | "element"
  | "statement"
  | "return"
  | "throw"
  | "if"
  | "for"
  | "while"
  | "switch"
  | "break"
  | "continue";

/** Every node of a file but its comments, each before its children. The first is the root. */
export type Tree = readonly SyntaxNode[];

/** A node of a parse tree, as plain data that nobody has to free. */
export class SyntaxNode {
  readonly children: SyntaxNode[] = [];
  /** The children that are more than a keyword or a sign. */
  readonly parts: SyntaxNode[] = [];
  /** The grammar's name for it; for a keyword or a sign, its spelling. */
  type = "";
  role: Role | undefined;
  /** What it is to its parent, such as `condition`. */
  field: string | undefined;
  isNamed = false;
  /** Offsets in the file's text. The end is not part of it. */
  start = 0;
  end = 0;
  line = 0;
  readonly parent: SyntaxNode | undefined;
  readonly #source: string;
  readonly #position: number;

  constructor(source: string, parent: SyntaxNode | undefined) {
    this.#source = source;
    this.parent = parent;
    this.#position = parent ? parent.children.push(this) - 1 : 0;
  }

  get text(): string {
    return this.#source.slice(this.start, this.end);
  }

  get endLine(): number {
    const last = this.children.at(-1);
    return last ? last.endLine : this.line + lineBreaksIn(this.text).length;
  }

  get previous(): SyntaxNode | undefined {
    return this.parent?.children[this.#position - 1];
  }

  get next(): SyntaxNode | undefined {
    return this.parent?.children[this.#position + 1];
  }

  child(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field);
  }

  childOfType(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
  }

  /** The nearest node around this one that passes the test. */
  ancestor(test: (node: SyntaxNode) => unknown): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !test(node)) node = node.parent;
    return node;
  }

  contains(other: SyntaxNode): boolean {
    return this.start <= other.start && other.end <= this.end;
  }

  /** This node and all below it, each before its children. */
  descendants(found: SyntaxNode[] = []): SyntaxNode[] {
    found.push(this);
    for (const child of this.children) child.descendants(found);
    return found;
  }
}

export function withoutParentheses(node: SyntaxNode): SyntaxNode {
  return node.role === "parentheses" && node.parts[0] ? withoutParentheses(node.parts[0]) : node;
}

/** The name in `f = cache(n => f(n - 1))`: that of the variable which a function is wrapped into, if it calls that name. */
export function nameThroughWrapper(value: SyntaxNode): string | undefined {
  const call = value.parent?.field === "arguments" ? value.parent.parent : undefined;
  const name = call?.field === "value" || call?.field === "right" ? call.parent?.parts[0] : undefined;
  const isCall = ({ field, text }: SyntaxNode): boolean => field === "function" && text === name?.text;
  return name?.role === "name" && value.descendants().some(isCall) ? name.text : undefined;
}

export const LINE_BREAK = /\r\n?|\n/g;

export function lineBreaksIn(text: string): string[] {
  return text.match(LINE_BREAK) ?? [];
}
