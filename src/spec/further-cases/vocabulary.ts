import type { SourceText } from "../../model/result.ts";
import { type Constants, constantsOf } from "../../syntax/edits/index.ts";
import type { Grammar } from "../../syntax/grammar.ts";

/** The numbers, texts and names in a reference, which tell what inputs it was written for. */
export interface Vocabulary extends Constants {
  words: string[];
}

export function vocabularyOf(reference: SourceText[], grammar: Grammar | undefined): Vocabulary {
  const words = new Set(reference.flatMap(({ text }) => text.split(/[^\p{L}\d_$]+/u)));
  return { ...(grammar ? constantsOf(reference, grammar) : { numbers: [], texts: [] }), words: [...words] };
}
