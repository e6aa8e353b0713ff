import type { ParsedFile } from "./parsed-file.ts";

/** What the source rules need to know of a language's library. */
export interface LibraryGrammar {
  /** The last name by which other files import from this one: its package, or the file's own name. */
  moduleOf(file: ParsedFile): string | undefined;
  /** The packages whose members need no import. */
  implicitImports: string[][];
  /** The names without a capital that need no import. */
  globals: Set<string>;
  /** The common methods of texts and collections. */
  builtInMethods: Set<string>;
  /** The library's types that a literal makes, by the type of its node. */
  literalTypes: Map<string, string>;
  /** For a name that a rule may give, what else means just that here. `.sort` is a method of anything. */
  equivalents: Map<string, string[]>;
  /** What does the same job here. It meets a rule that requires the name, but breaks none that forbids it. */
  substitutes: Map<string, string[]>;
}

/** Something of the library, by as much of its full name as the source shows. */
export interface LibraryName {
  path: string[];
  /** How many of the path's first names are only inferred. A rule that names no more than those does not apply. */
  inferred: number;
}

/** Whether a rule's name, such as `sort`, `Arrays.sort` or `java.util`, stands anywhere in the library name. */
export function isNamedBy(ruleName: string, { path, inferred }: LibraryName): boolean {
  if (ruleName.startsWith(".")) return path.length > 1 && path.at(-1) === ruleName.slice(1);
  const names = ruleName.split(".");
  return path.some((_, from) => from + names.length > inferred && names.every((name, at) => path[from + at] === name));
}

/** Makes a table from rows such as `"a b": "c d"`, in which each name on the left means all those on the right. */
export function nameTable(rows: Record<string, string>): Map<string, string[]> {
  const table = new Map<string, string[]>();
  for (const [names, meanings] of Object.entries(rows)) {
    for (const name of wordSet(names)) table.set(name, [...(table.get(name) ?? []), ...meanings.split(" ")]);
  }
  return table;
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

export function fileStem({ source }: ParsedFile): string {
  return source.path.replace(/^.*\/|\.[^./]*$/g, "");
}
