import { Mistake } from "../model/errors.ts";
import { CONSTRUCTS, type SourceRule } from "../model/spec.ts";
import { nearest } from "../support/nearest.ts";
import type { CaseReader } from "./cases.ts";
import type { WrittenRule } from "./schema.ts";
import { parseField, parseModifiers } from "./signature.ts";

export function readRule({ in: where, ...rules }: WrittenRule, reader: CaseReader): SourceRule {
  if (Object.keys(rules).length !== 1)
    throw new Mistake("A check holds one source rule. Give each rule a part of its own.");
  if (rules.field) return { kind: "field", ...parseField(rules.field), className: where };
  const method = where === undefined ? undefined : reader.methodNamed(where);
  if (rules.bubbleSort) return { kind: "bubbleSort", method: reader.methodNamed(rules.bubbleSort) };
  if (rules.recursive) return { kind: "recursive", method: reader.methodNamed(rules.recursive) };
  if (rules.methodLines) return { kind: "methodLines", countEveryLine: false, ...rules.methodLines };
  if (rules.helpers) return { kind: "helpers", modifiers: parseModifiers(rules.helpers) };
  if (rules.forbids) return { kind: "forbids", features: featuresIn(rules.forbids), method };
  if (rules.requires) return { kind: "requires", features: featuresIn(rules.requires), method };
  if (!method) throw new Mistake('This rule is about one method. Name it under "in".');
  if (rules.declares) return { kind: "declares", method, type: parseField(rules.declares).type };
  return { kind: "neverSays", method, text: rules.neverSays ?? "" };
}

/** Any other name is taken for the library's, so a misspelt word would make a rule that no program breaks. */
function featuresIn(written: string | string[]): string[] {
  const features = [written].flat();
  for (const feature of features) {
    const meant = nearest(feature, CONSTRUCTS);
    // Names such as `xor` and `fork` are as near to `for` as a slip is.
    const isSlip = meant !== undefined && meant !== feature && (meant !== "for" || /^for$/i.test(feature));
    if (isSlip || /\s/.test(feature))
      throw new Mistake(`"${feature}" is no name of the library. The words for code are ${CONSTRUCTS.join(", ")}.`);
  }
  return features;
}
