import { posix, relative, resolve, sep } from "node:path";
import { parse } from "@babel/parser";
import type { Node } from "@babel/types";
import { isSource } from "../../languages/registry.ts";
import { isJava } from "../../support/file-names.ts";
import { decodeText } from "../../support/files.ts";
import { folderAt } from "./disk.ts";
import type { Entry, FileEntry, FolderEntry } from "./entry.ts";
import { LIMITS } from "./limits.ts";

const EXTENSIONS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];

/** A script and all that it imports by relative paths, each named from the nearest folder that holds them all. */
export async function withImports(script: FileEntry, folder: string): Promise<Entry[]> {
  const find = finderIn(folder);
  const found = new Map<string, Entry>([[script.name, script]]);
  for (const [path, entry] of found) {
    if (found.size > LIMITS.sourceFiles) break;
    if (entry.kind !== "file" || (await entry.size()) > LIMITS.sourceBytes) continue;
    for (const specifier of relativeImports(decodeText(await entry.read()))) {
      for (const candidate of filesMeantBy(posix.join(posix.dirname(path), specifier))) {
        const imported = await find(candidate);
        if (!imported || imported.kind === "folder") continue;
        if (!found.has(candidate)) found.set(candidate, imported);
        break;
      }
    }
  }
  const up =
    [...found.keys()]
      .map((path) => /^(\.\.\/)*/.exec(path)?.[0] ?? "")
      .sort()
      .at(-1) ?? "";
  const nameOf = (path: string): string => relative(resolve(folder, up), resolve(folder, path)).replaceAll(sep, "/");
  return [...new Map([...found].map(([path, entry]) => [nameOf(path), { ...entry, name: nameOf(path) }])).values()];
}

/** Goes by listings, so that no link is followed. */
function finderIn(folder: string): (path: string) => Promise<Entry | undefined> {
  const listings = new Map<Entry, Map<string, Entry>>();
  const roots = new Map<number, FolderEntry>();
  return async (path) => {
    const names = path.normalize().split("/");
    const ups = names.lastIndexOf("..") + 1;
    if (!roots.has(ups)) roots.set(ups, folderAt(resolve(folder, ...names.slice(0, ups))));
    let at: Entry | undefined = roots.get(ups);
    for (const name of names.slice(ups)) {
      if (at?.kind !== "folder") return undefined;
      if (!listings.has(at)) listings.set(at, new Map((await at.list()).map((entry) => [entry.name, entry])));
      at = listings.get(at)?.get(name);
    }
    return at;
  };
}

/** TypeScript imports `dice.ts` as `dice.js`, and `require` needs no extension. */
function filesMeantBy(path: string): string[] {
  const completed = [path, posix.join(path, "index")].flatMap((stem) => EXTENSIONS.map((ending) => stem + ending));
  return [path, path.replace(/js$/, "ts"), ...completed].filter((name) => isSource(name) && !isJava(name));
}

function relativeImports(text: string): string[] {
  const specifiers: string[] = [];
  const waiting: unknown[] = [syntaxTreeOf(text)];
  while (waiting.length > 0) {
    const value = waiting.pop();
    if (typeof value !== "object" || value === null) continue;
    const named = moduleNamedBy(value as Node);
    if (named?.type === "StringLiteral" && named.value.startsWith(".")) specifiers.push(named.value);
    for (const child of Object.values(value)) waiting.push(child);
  }
  return specifiers;
}

function syntaxTreeOf(text: string): Node | undefined {
  try {
    return parse(text, {
      sourceType: "unambiguous",
      plugins: ["typescript", "decorators"],
      errorRecovery: true,
      createImportExpressions: true,
      attachComment: false,
    }).program;
  } catch {
    // The build reports the syntax error, with its place.
    return undefined;
  }
}

function moduleNamedBy(node: Node): Node | null | undefined {
  switch (node.type) {
    case "ImportDeclaration":
    case "ImportExpression":
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
      return node.source;
    case "TSExternalModuleReference":
      return node.expression;
    case "CallExpression":
      return node.callee.type === "Identifier" && node.callee.name === "require" ? node.arguments[0] : undefined;
    default:
      return undefined;
  }
}
