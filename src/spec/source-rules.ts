import { Mistake } from "../model/errors.ts";
import type { SourceRule } from "../model/spec.ts";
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
  if (rules.forbids) return { kind: "forbids", features: [rules.forbids].flat(), method };
  if (rules.requires) return { kind: "requires", features: [rules.requires].flat(), method };
  if (!method) throw new Mistake('This rule is about one method. Name it under "in".');
  if (rules.declares) return { kind: "declares", method, type: parseField(rules.declares).type };
  return { kind: "neverSays", method, text: rules.neverSays ?? "" };
}
