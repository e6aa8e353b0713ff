import { Mistake } from "../../model/errors.ts";
import type { SourceText } from "../../model/result.ts";
import type { Value } from "../../model/values.ts";
import { CaseInputs } from "../../spec/inputs/case-inputs.ts";
import { parseStep } from "../../spec/steps.ts";
import type { Grammar } from "../../syntax/grammar.ts";
import { ParsedFile } from "../../syntax/parsed-file.ts";
import { squashed } from "../../syntax/spelling.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** An argument as an example writes it: a plain value, an object of a class, or something that could not be read. */
export interface Argument {
  value?: Value;
  className?: string;
  /** It is a collection that began empty, and holds whatever earlier calls have put into it. */
  isShared?: boolean;
}

const MAX_DEPTH = 5;

/** The calls that the handout, the tests or the reference's own try-out block make, read from their source. */
export class Examples {
  /** The names that they read after a dot without calling them. */
  readonly attributes = new Set<string>();
  /** By the name of a method, or of a class for its constructor. */
  private readonly calls = new Map<string, Argument[][]>();
  private readonly grammar: Grammar;

  constructor(grammar: Grammar) {
    this.grammar = grammar;
  }

  /** With `onlyTryOut`, what the file's own methods call is left out, unless the method is `main`. */
  read(source: SourceText, onlyTryOut = false): this {
    const file = new ParsedFile(source, this.grammar);
    for (const node of file.nodes) {
      const reference = this.grammar.referenceOf(node);
      const method = reference && file.methodAround(node);
      if (!reference || (onlyTryOut && method && method.name !== "main")) continue;
      if (reference.kind === "value" && reference.receiver) this.attributes.add(reference.name.text);
      if (!reference.arguments) continue;
      const args = reference.arguments.map((argument) => this.argumentAt(argument, file));
      this.calls.set(squashed(reference.name.text), [...this.of(reference.name.text), args]);
    }
    return this;
  }

  of(name: string): Argument[][] {
    return this.calls.get(squashed(name)) ?? [];
  }

  private argumentAt(argument: SyntaxNode, file: ParsedFile): Argument {
    const node = meaningOf(
      argument.type === "keyword_argument" ? (argument.child("value") ?? argument) : argument,
      file,
    );
    const made = this.grammar.referenceOf(node);
    const className = made?.arguments && /^\p{Lu}/u.test(made.name.text) ? made.name.text : undefined;
    const isShared = node.role === "name" && file.declarationsOf(node).some(({ value }) => isEmpty(value));
    return { value: valueWritten(textOf(node, file, 0)), className, isShared };
  }
}

/** The lines of a docstring or of a sample that follow Python's `>>>`, as code. Other text has none. */
export function promptedCode(text: string): string {
  return [...text.matchAll(/^[ \t]*(?:>>>|\.\.\.) (.*)$/gm)].map(([, code]) => code).join("\n");
}

/** For a variable, the value that it was last given. An empty collection is filled later, so it shows nothing. */
function meaningOf(node: SyntaxNode, file: ParsedFile): SyntaxNode {
  const declarations = node.role === "name" ? file.declarationsOf(node) : [];
  const value = declarations.findLast((one) => one.value && one.value.end <= node.start)?.value;
  return value && !isEmpty(value) ? value : node;
}

function isEmpty(value: SyntaxNode | undefined): boolean {
  return /^(\[\]|\{\})$/.test(value?.text ?? "");
}

/** The code of a value, with its variables written out and without its comments. */
function textOf(written: SyntaxNode, file: ParsedFile, depth: number): string {
  const node = depth < MAX_DEPTH ? meaningOf(written, file) : written;
  if (node.children.length === 0 || file.grammar.literalOf(node)) return node.text;
  if (node.type === "dictionary" && node.parts.length === 0) return "Map.of()";
  const inner = node.children.map((child) => textOf(child, file, depth + Number(node !== written)));
  const text = inner.join(inner[0] === "new" ? " " : "");
  return node.type === "set" ? `set(${text})` : text;
}

function valueWritten(text: string): Value | undefined {
  const names = { className: "", classes: [], methods: [], givenClasses: [], givenCalls: new Set<string>() };
  try {
    const { expression } = parseStep(text, { ...names, inputs: new CaseInputs([]), variables: new Map() });
    return "value" in expression ? expression.value : undefined;
  } catch (error) {
    if (error instanceof Mistake) return undefined;
    throw error;
  }
}
