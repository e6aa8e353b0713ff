import { join } from "node:path";
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import { packageRoot } from "../support/places.ts";
import { type Role, SyntaxNode, type Tree } from "./tree.ts";

/** Code nested deeper than this is kept as one node, so that no walk over a tree can overflow the stack. */
const MAX_DEPTH = 500;

const WASM_FOLDER = join(packageRoot, "dist", "grammars");

await Parser.init({ locateFile: (name: string) => join(WASM_FOLDER, name) });

/** Loads a tree-sitter grammar that the build has copied. Its parser gives a tree for any text, right or wrong. */
export async function loadParser(name: string, roles: Record<string, Role>): Promise<(text: string) => Tree> {
  const language = await Language.load(join(WASM_FOLDER, `${name}.wasm`));
  const parser = new Parser().setLanguage(language);
  const types = new Map<number, NodeType>();
  const typeAt = (cursor: TreeCursor): NodeType => {
    const id = cursor.nodeTypeId;
    let known = types.get(id);
    if (!known) {
      const { nodeType: type, nodeIsNamed: isNamed } = cursor;
      known = { type, isNamed, role: isNamed ? roles[type] : undefined };
      types.set(id, known);
    }
    return known;
  };

  return (text) => {
    // The grammars end a line only at a line feed. The offsets stay the same.
    const withLineFeeds = text.replace(/\r(?!\n)/g, "\n");
    const tree = parser.parse(withLineFeeds);
    if (!tree) throw new Error(`The parser ${name} gave no tree.`);
    const cursor = tree.walk();
    try {
      return copyTree(cursor, text, typeAt, lineCounter(withLineFeeds));
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}

type NodeType = Pick<SyntaxNode, "type" | "isNamed" | "role">;

function copyTree(
  cursor: TreeCursor,
  text: string,
  typeAt: (cursor: TreeCursor) => NodeType,
  lineAt: (offset: number) => number,
): Tree {
  const nodes: SyntaxNode[] = [];
  const copy = (parent: SyntaxNode | undefined, depth: number): void => {
    const { type, isNamed, role } = typeAt(cursor);
    if (role === "comment") return;
    const node = new SyntaxNode(text, parent);
    node.type = type;
    node.isNamed = isNamed;
    node.role = role;
    node.field = cursor.currentFieldName ?? undefined;
    node.start = cursor.startIndex;
    node.end = cursor.endIndex;
    node.line = lineAt(node.start);
    nodes.push(node);
    if (!isNamed) return;
    parent?.parts.push(node);
    if (role === "name" || depth === MAX_DEPTH || !cursor.gotoFirstChild()) return;
    do copy(node, depth + 1);
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  };
  copy(undefined, 0);
  return nodes;
}

/** Gives the line of each offset, which must come in rising order. */
function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return (offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    return line;
  };
}
