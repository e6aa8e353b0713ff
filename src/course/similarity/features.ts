import type { ParsedFile } from "../../syntax/parsed-file.ts";
import { type Token, tokensOf } from "../../syntax/tokens.ts";
import { type SyntaxNode, withoutParentheses } from "../../syntax/tree.ts";

/**
 * A program is compared in three views, since each disguise spoils only some of them.
 * - `runs` are stretches of tokens. They outlast new names, layout and wording, and moved methods.
 * - `operations` are literals, and operators and library calls with their literals. They also outlast code that is
 *   split, merged or put in another order.
 * - `comments` are stretches of words.
 */
const VIEWS = ["runs", "operations", "comments"] as const;
export type View = (typeof VIEWS)[number];

export const RUN_LENGTH = 8;
const COMMENT_LENGTH = 3;

/** The hash that stands for a run of given code. */
export const GIVEN = 0;

export interface Features {
  /** The different hashes of each view. */
  hashes: Record<View, Uint32Array>;
  files: FileRuns[];
  /** Its methods, each with whether it is a stub, and a hash of its code. */
  methods: { isStub: boolean; hash: number }[];
}

export interface FileRuns {
  path: string;
  /** The hash of the run that starts at each token. */
  runs: Uint32Array;
  /** The line of each token. */
  lines: Uint32Array;
}

/** The features of some files, less those in `given`. `program` is all the files that declare their names. */
export function featuresOf(files: ParsedFile[], program: ParsedFile[], given?: ReadonlySet<number>): Features {
  const views = files.map((file) => {
    const tokens = tokensOf(file, program);
    const code = withoutTrimmings(tokens, file);
    const runs = windows(code.map(runHash), RUN_LENGTH).map((hash) => (given?.has(hash) ? GIVEN : hash));
    const lines = new Uint32Array(code.map(({ node }) => node.line));
    const { path, text } = file.source;
    const methods = [...file.methods.values()].map(({ node }) => {
      const own = code.filter((token) => token.node.start >= node.start && token.node.end <= node.end);
      return { isStub: isStub(node, file), hash: hashOf(own.map(({ text }) => text).join(" ")) };
    });
    return { path, lines, runs, methods, operations: operationsIn(code, file), comments: commentsIn(tokens, text) };
  });
  const distinct = (view: View): Uint32Array => {
    const hashes = new Set<number>();
    for (const one of views) for (const hash of one[view]) if (hash !== GIVEN && !given?.has(hash)) hashes.add(hash);
    return new Uint32Array(hashes);
  };
  return {
    hashes: { runs: distinct("runs"), operations: distinct("operations"), comments: distinct("comments") },
    methods: views.flatMap(({ methods }) => methods),
    files: views.map(({ path, runs, lines }) => ({ path, runs: new Uint32Array(runs), lines })),
  };
}

/** A stub uses no variable and calls nothing, though it may throw. */
function isStub(method: SyntaxNode, file: ParsedFile): boolean {
  return ![...method.descendants()].some((node) => {
    const { kind, name } = file.grammar.referenceOf(node) ?? {};
    return kind === "call"
      ? !/(Error|Exception)$/.test(name?.text ?? "")
      : kind === "value" && name && file.declarationsOf(name).length > 0;
  });
}

/** What can be added or dropped without a change to what the program does. */
const TRIMMINGS = new Set("{ } ; public private protected static final export let const var".split(" "));

function withoutTrimmings(tokens: Token[], { nodes, grammar }: ParsedFile): Token[] {
  const imports = new Set(
    nodes[0]?.parts.filter((node) => grammar.importsOf(node).length > 0).flatMap((node) => node.descendants()),
  );
  return tokens.filter(({ normal, node }) => !TRIMMINGS.has(normal) && !imports.has(node));
}

/** A copier can reword a text at no cost, but hardly change a number. */
function runHash({ kind, text, normal }: Token): number {
  return hashOf(kind === "number" ? text : normal);
}

function operationsIn(tokens: Token[], { grammar }: ParsedFile): number[] {
  const literals = new Map<SyntaxNode, string>();
  for (const { kind, text, node } of tokens)
    if (kind === "number" || kind === "text") literals.set(node, `${kind} ${text}`);
  const operand = (node: SyntaxNode | undefined): string => (node && literals.get(withoutParentheses(node))) ?? "";
  const operations = [...literals.values()];
  for (const { kind, text, node } of tokens) {
    if (kind !== "word" || !node.parent) continue;
    if (node.role === "name") {
      const call = [node.parent, node.parent.parent].map((outer) => outer && grammar.referenceOf(outer));
      const passed = call.find((one) => one?.name === node && one.arguments)?.arguments;
      if (passed) operations.push(`${text}(${passed.map(operand).join()})`);
    } else if (node.parent.role === "binary" && !node.isNamed) {
      operations.push(`${operand(node.previous)} ${text} ${operand(node.next)}`);
    }
  }
  return operations.map(hashOf);
}

/** A line that NetBeans, Eclipse, IntelliJ, PyCharm, Spyder or BlueJ puts into each new file. */
const TEMPLATE_LINE = new RegExp(
  `(${[
    "to change this (license|template)|nbfs://|license headers|the template in the editor|the command line arguments",
    "todo:? (auto-generated|code application logic)|not supported yet|generated from nbfs",
    "press (shift|alt|ctrl|double shift|the green button|⌃|⌥|⇧|⌘)|<shortcut actionId|<icon src|tip to <b>|jetbrains",
    "intellij idea|this is a sample python script|use a breakpoint|you can now see whitespace|set one breakpoint",
    "-\\*- coding|created (on|by)|spyder editor|this is a temporary script|#!/",
    "write a description of|your name|a version number or a date|replace (the example|this comment)",
    "constructor for objects of|initialise instance variables|put your code here|a sample parameter|the sum of x and y",
  ].join("|")})`,
  "i",
);

/** Whatever words stand between two tokens are a comment's. */
function commentsIn(tokens: Token[], text: string): number[] {
  const hashes: number[] = [];
  let from = 0;
  const readUpTo = (to: number): void => {
    const words = to - from > COMMENT_LENGTH ? withoutTemplate(text.slice(from, to)).match(/[\p{L}\p{N}]+/gu) : null;
    if (!words) return;
    const wordHashes = words.map((word) => hashOf(word.toLowerCase()));
    for (const hash of windows(wordHashes, COMMENT_LENGTH)) hashes.push(hash);
  };
  for (const { node } of tokens) {
    readUpTo(node.start);
    from = Math.max(from, node.end);
  }
  readUpTo(text.length);
  return hashes;
}

function withoutTemplate(comment: string): string {
  return TEMPLATE_LINE.test(comment)
    ? comment
        .split("\n")
        .filter((line) => !TEMPLATE_LINE.test(line))
        .join("\n")
    : comment;
}

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** One hash for each stretch of so many neighbours. */
function windows(hashes: number[], length: number): number[] {
  return hashes.slice(length - 1).map((_, start) => {
    let hash = FNV_OFFSET;
    for (let at = start; at < start + length; at++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ (hashes[at] ?? 0), FNV_PRIME);
    return hash >>> 0;
  });
}

function hashOf(text: string): number {
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return hash >>> 0;
}
