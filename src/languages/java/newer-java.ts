import type { SourceText } from "../../model/result.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { CompileError } from "../compile-errors.ts";

type Feature<Sign> = [release: number, what: string, sign: Sign];

const MODULE_IMPORT = /\bimport\s+module\s+[\w.]+\s*;/g;

/** An older javac loses its way at these, so that none of its errors in such a file can be trusted. */
const SYNTAX: Feature<(node: SyntaxNode) => unknown>[] = [
  [25, "methods outside a class", (node) => node.parent?.type === "program" && isMain(node)],
  [22, "_ as a variable", ({ type }) => type === "underscore_pattern"],
  [21, "record patterns", ({ type }) => type === "record_pattern"],
  [21, "patterns in a switch", ({ type, parent }) => parent?.type === "switch_label" && /pattern|null/.test(type)],
];

const SEQUENCED =
  /symbol: +method ((get|remove|add)(First|Last)|reversed)\(.*\s+location: .*\bjava\.util\.\w*(List|Set|Deque|Stack|Vector|Map)\b/;

/** These are known by the error that an older javac gives for them. */
const ERRORS: Feature<RegExp>[] = [
  [25, "the class IO", /symbol: +variable IO\b/],
  [25, "statements before super(...) or this(...)", /^call to (super|this) must be first statement/],
  [24, "stream gatherers", /symbol: +(variable Gatherers|method gather\()/],
  [21, "an enum's name in a case label", /^an enum switch case label must be the unqualified name/],
  [21, "methods such as getFirst and reversed", SEQUENCED],
  [21, "Math.clamp", /symbol: +method clamp\(.*\s+location: class java\.lang\.Math/],
  [21, "StringBuilder's repeat", /symbol: +method repeat\(.*\s+location: .*java\.lang\.StringBu/],
  [19, "Locale.of", /symbol: +method of\(.*\s+location: class java\.util\.Locale/],
];

/** Marks the errors of each file that a JDK later than this `release` would accept, as far as can be told without one. */
export async function withNewerJava(
  errors: CompileError[],
  files: SourceText[],
  release: number,
): Promise<CompileError[]> {
  if (errors.length === 0 || SYNTAX.every(([since]) => since <= release)) return errors;
  const { grammar } = await import("./grammar/index.ts");
  const isNewer = ([since]: Feature<unknown>): boolean => since > release;
  return files.flatMap(({ path, text }) => {
    const own = errors.filter(({ file }) => file === path);
    if (own.length === 0) return [];
    const bare = text.replace(MODULE_IMPORT, "");
    const tree = grammar.parse(bare);
    // One brace too many also leaves methods outside their class, but then the braces do not pair.
    const isWhole = tree.every(({ type, start, end }) => type !== "ERROR" && end > start);
    const syntax = [
      ...(bare === text ? [] : [[25, "import module", undefined] as Feature<unknown>]),
      ...SYNTAX.filter(([, , sign]) => tree.some(sign)),
    ].filter((feature) => isWhole && isNewer(feature));
    const named = own.map(({ message }) => ERRORS.filter(isNewer).find(([, , sign]) => sign.test(message)));
    const used =
      syntax.length > 0 || named.every(Boolean) ? [...syntax, ...named.filter((one) => one !== undefined)] : [];
    const [since, what] = used.toSorted(([a], [b]) => b - a)[0] ?? [];
    if (!since) return own;
    const waits = `${path} uses ${what}, which needs Java ${since}, and the grader has Java ${release}.`;
    return own.map(({ file, line, column, message }) => ({ file, line, column, message, waits }));
  });
}

function isMain(node: SyntaxNode): boolean {
  return node.type === "method_declaration" && node.child("name")?.text === "main";
}
