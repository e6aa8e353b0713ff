import { wordSet } from "../../../syntax/library.ts";
import { type MendGrammar, SET_ASIDE } from "../../../syntax/mends/mend.ts";

export const mends: MendGrammar = {
  endings: [":"],
  words: [...wordSet("and class def elif else for from if import in not or return while")],
  failingBody: (lineBreaks) => `raise NotImplementedError("${SET_ASIDE}")${lineBreaks}`,
};
