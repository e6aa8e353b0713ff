import { wordSet } from "../../../syntax/library.ts";
import { type MendGrammar, SET_ASIDE } from "../../../syntax/mends/mend.ts";

export const mends: MendGrammar = {
  endings: [";"],
  words: [...wordSet("class const else export for function if import let new return var while")],
  failingBody: (lineBreaks) => `{ throw new Error("${SET_ASIDE}");${lineBreaks}}`,
};
