import { chooseWithBraces, labelOf, type VariantGrammar } from "../../../syntax/variants/variant-grammar.ts";

const METER = "rollgrade.runner.VariantMeter";

export const variants: VariantGrammar = {
  // The compiler has no class path. When the program is run, the runner's class takes this one's place.
  support: [
    {
      path: "rollgrade/runner/VariantMeter.java",
      text: "package rollgrade.runner; public class VariantMeter { public static int variant; public static void passSite(int site) {} }",
    },
  ],
  notStatements: ["explicit_constructor_invocation"],
  passSite: (site) => `${METER}.passSite(${site}); `,
  hasBareBodies: true,
  canChoose: () => true,
  chooseStatements: (copies) => chooseWithBraces(copies, `${METER}.variant`),
  // Unlike `?:`, a switch holds each of its values to the variable's type, so one that does not fit is named.
  chooseValue: (copies) => {
    const rules = copies.map(
      ({ variant, text }) => `\n/* ${labelOf(variant)} */ ${variant > 0 ? `case ${variant}` : "default"} -> ${text};`,
    );
    return `switch (${METER}.variant) {${rules.join("")} }`;
  },
};
