import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { binaryOf, type Proposal, repair } from "../proposal.ts";

const FAMILIES = [
  { loose: ["+", "-"], tight: ["*", "/", "//", "%"] },
  { loose: ["||", "or"], tight: ["&&", "and"] },
];

/** Puts in the parentheses that precedence hid, as in `a + b / 2`, or takes a pair out. */
export function* grouping(node: SyntaxNode, { source }: ParsedFile): Iterable<Proposal> {
  const parenthesised = (start: number, end: number): Proposal =>
    repair({ start, end }, `(${source.text.slice(start, end)})`, 0.25);
  const outer = binaryOf(node);
  if (outer) {
    const tight = FAMILIES.find(({ loose }) => loose.includes(outer.sign.type))?.tight ?? [];
    const [left, right] = [binaryOf(outer.left), binaryOf(outer.right)];
    if (right && tight.includes(right.sign.type)) yield parenthesised(node.start, right.left.end);
    // `"Sum: " + a + b`, `a - b + c` and `a / b * c` go from left to right.
    const isChain = left && /^(\+\+|-\+|--|\/\*)$/.test(left.sign.type + outer.sign.type);
    if (left && (isChain || tight.includes(left.sign.type))) yield parenthesised(left.right.start, node.end);
  }
  const [inner] = node.parts;
  if (node.role === "parentheses" && inner?.role === "binary" && node.parent?.role === "binary") {
    yield repair(node, inner.text, 0.15);
  }
}
