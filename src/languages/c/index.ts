import type { Grammar } from "../../syntax/grammar.ts";
import type { LanguageEntry } from "../entry.ts";
import { DIALECTS, type Dialect, definesMain, filesOf } from "./files.ts";

export const c = entryFor(DIALECTS.c);
export const cpp = entryFor(DIALECTS.cpp);

function entryFor(dialect: Dialect): LanguageEntry {
  let loaded: Promise<Grammar> | undefined;
  const grammar = (): Promise<Grammar> => {
    loaded ??= import("./grammar/index.ts").then(({ grammarOf }) => grammarOf(dialect.name));
    return loaded;
  };
  return {
    name: dialect.name,
    title: dialect.title,
    files: filesOf(dialect),
    tiers: ["process", "syntax"],
    optional: true,
    trial: `c/trial/${dialect.name}`,
    isDriver: definesMain,
    open: async (options) => (await import("./c.ts")).openC(dialect, grammar, options),
    grammar,
  };
}
