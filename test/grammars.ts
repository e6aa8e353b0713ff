import { grammarOf } from "../src/languages/c/grammar/index.ts";
import { grammar as java } from "../src/languages/java/grammar/index.ts";
import { grammar as node } from "../src/languages/node/grammar/index.ts";
import { grammar as python } from "../src/languages/python/grammar/index.ts";

export const grammars = { java, ts: node, py: python, c: await grammarOf("c"), cpp: await grammarOf("cpp") };

/** A source file and its grammar, as the syntax layer's functions take them. */
export function written(extension: keyof typeof grammars, text: string, name = "Main") {
  return [{ path: `${name}.${extension}`, text }, grammars[extension]] as const;
}
