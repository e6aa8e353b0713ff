import { chooseWithBraces, labelOf, type VariantGrammar } from "../../../syntax/variants/variant-grammar.ts";

/** The runner's Submission, by the name that instrument.ts gives it. */
const METER = "__rollgrade.meter";

export const variants: VariantGrammar = {
  support: [],
  notStatements: [],
  passSite: (site) => `${METER}.passSite(${site}); `,
  passSiteInValue: (site) => `${METER}.passSite(${site}) ? undefined : `,
  hasBareBodies: true,
  // instrument.ts tells a file's exports and its start from the rest of its top level by their shape.
  canChoose: (statements) => !statements.some(({ text }) => /\bexports\b|require\.main|import\.meta/.test(text)),
  chooseStatements: (copies) => chooseWithBraces(copies, `${METER}.variant`),
  chooseValue: (copies) => {
    const choices = copies.map(
      ({ variant, text }) =>
        `\n/* ${labelOf(variant)} */ ${variant > 0 ? `${METER}.variant == ${variant} ? ` : ""}(${text})`,
    );
    return `(${choices.join(" :")})`;
  },
};
