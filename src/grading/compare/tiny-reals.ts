import { spread } from "../../model/domains.ts";
import { parseObservation } from "../../model/protocol.ts";
import type { View } from "../../model/spec.ts";
import { findValue, type Value } from "../../model/values.ts";
import type { Testbed } from "../cases/testbed.ts";
import { viewsJudging } from "./prompts/learnt.ts";

const TINY = 1e-9;
const MAX_SAMPLED = 30;

export function hasTinyReal(value: Value): boolean {
  return findValue([value], (part) => typeof part === "number" && part !== 0 && Math.abs(part) < TINY) !== undefined;
}

/** Whether most of the reference's answers for this method hold a number of an ordinary size. */
export function isAmidLarger({ spec, plan }: Testbed, { subject }: View): boolean {
  const answers = viewsJudging(subject, spec).flatMap(({ set, compared }) =>
    spread(plan.sets[set]?.expected ?? [], MAX_SAMPLED).flatMap((line) => {
      const { values } = parseObservation(line);
      return compared.map((step) => values[step] ?? null);
    }),
  );
  const isOrdinary = (answer: Value): boolean =>
    findValue([answer], (part) => typeof part === "number" && Math.abs(part) >= TINY) !== undefined;
  return (
    answers.filter(isOrdinary).length > answers.filter((answer) => !isOrdinary(answer) && hasTinyReal(answer)).length
  );
}
