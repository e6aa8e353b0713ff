import { isAbsolute, relative, sep } from "node:path";
import { Document, isCollection, isPair, isScalar, isSeq, type Node, visit } from "yaml";
import type { Draft } from "./draft.ts";

const ON_ONE_LINE = 100;
/** The keys whose lists stand one entry to a line, and those whose mappings do. */
const SPREAD_OUT = ["methods", "cases", "rubric", "classes", "parts"];
const PATHS = ["reference", "given", "classPath", "files", "from", "tests", "junit", "pytest", "unittest", "doctest"];
const SINGLE = ["reference", "setup", "call", "writes", "implements"];

/** The draft as YAML, with its paths relative to the folder that it goes into. */
export function specText({ written, gaps }: Draft, folder: string): string {
  const near = (path: string): string => relative(folder, path).replaceAll(sep, "/") || ".";
  const tidied = JSON.stringify(written, (key, value) => {
    if (PATHS.includes(key) && typeof value === "string" && isAbsolute(value)) return near(value);
    const list = PATHS.includes(key) && Array.isArray(value) ? value.map(near) : value;
    return tidy(key, list);
  });
  const document = new Document(JSON.parse(tidied));
  visit(document, {
    Collection(_, node, path) {
      const keys = path.flatMap((outer) => (isPair(outer) && isScalar(outer.key) ? [String(outer.key.value)] : []));
      const isHolder =
        isPair(path.at(-1)) &&
        [keys.at(-1), keys.at(-2)].some(
          (key) => SPREAD_OUT.includes(key ?? "") && (key === keys.at(-1) || key !== "cases"),
        );
      node.flow = keys.length > 0 && !isHolder && fitsOneLine(node);
    },
  });
  const body = document
    .toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY })
    .replace(/^(?=(methods|classes|deductions|rubric|audit):)/gm, "\n");
  const notes =
    gaps.length > 0 ? ["", "# Not covered:", ...gaps.map((gap) => `# - ${gap.replaceAll("\n", "\n#   ")}`), ""] : [];
  return ["# yaml-language-server: $schema=spec.schema.json", ...notes, body].join("\n");
}

/** The shortest way to write a value. */
function tidy(key: string, value: unknown): unknown {
  if (Array.isArray(value)) {
    if (value.length === 0 && ["setup", "methods"].includes(key)) return undefined;
    return value.length === 1 && SINGLE.includes(key) ? value[0] : value;
  }
  if (key !== "for" || typeof value !== "object" || value === null) return value;
  const inputs = Object.entries(value).map(([name, input]) => {
    const text = JSON.stringify(input);
    return [name, text === '{"any":true}' ? "any" : text.startsWith('{"of":') ? input.of : input];
  });
  return inputs.length > 0 ? Object.fromEntries(inputs) : undefined;
}

function fitsOneLine(node: Node): boolean {
  const holdsOnlyValues =
    isSeq(node) && JSON.stringify(node).length < 3 * ON_ONE_LINE && !JSON.stringify(node).includes("(");
  return isCollection(node) && (holdsOnlyValues || JSON.stringify(node).length < ON_ONE_LINE);
}
