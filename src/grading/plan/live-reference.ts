import { parseObservation } from "../../model/protocol.ts";
import type { CaseSet, Spec } from "../../model/spec.ts";
import type { Expression, Step } from "../../model/steps.ts";
import { type Call, hasTag, type Value } from "../../model/values.ts";
import { withoutSteps } from "../cases/sequences.ts";
import type { Cases, LiveAnswer, Reference } from "../cases/testbed.ts";
import type { Toolchains } from "../toolchains.ts";
import { planSet } from "./plan-set.ts";
import { startReference } from "./reference.ts";
import { SharedProgram } from "./shared-program.ts";

const MAX_REMEMBERED = 100_000;

/** The reference, kept running to answer what the plan did not foresee. It is started by the first question. */
export class LiveReference extends SharedProgram implements Reference {
  private readonly spec: Spec;
  private readonly answers = new Map<string, Promise<LiveAnswer>>();

  constructor(spec: Spec, toolchains: Toolchains) {
    super(() => startReference(spec, toolchains));
    this.spec = spec;
  }

  plan(set: CaseSet, caseMs = Number.POSITIVE_INFINITY): Promise<Cases> {
    return this.use(async ({ program, session }) => {
      const { planned } = await planSet(this.spec, set, { program, session: session.hurried(caseMs) });
      return { set: withoutSteps(set, planned.leftOut), planned };
    });
  }

  answer(call: Call, levels?: number[]): Promise<LiveAnswer> {
    const name = JSON.stringify([call, levels]);
    if (this.answers.size >= MAX_REMEMBERED) this.answers.clear();
    const answer = this.answers.get(name) ?? this.ask(call, levels);
    this.answers.set(name, answer);
    return answer;
  }

  private async ask(call: Call, levels: number[] | undefined): Promise<LiveAnswer> {
    const steps = stepsFor(call);
    const cases = [{ at: 0, thenEnd: false, levels: levels && [levels] }];
    const { lines } = await this.use(({ session }) => session.run({ steps, domains: [], cases, showDraws: true }));
    const { values, after, out, draws, problems: [problem] = [] } = parseObservation(lines[0]);
    if (problem?.kind === "starved" || (draws && !levels) || (problem && problem.step < steps.length - 1))
      return "unknown";
    if (problem) return problem.kind === "crash" ? "threw" : "overran";
    return { value: values.at(-1) ?? null, after, out };
  }
}

/** Steps that make a call's objects again, do to them what has been done since, and end in the call. */
function stepsFor(call: Call): Step[] {
  const steps: Step[] = [];
  const callOf = ({ method, on, args }: Call, self?: Expression): Expression => ({
    call: method,
    on: on === undefined || on === null ? undefined : expressionOf(on, self),
    args: args.map((arg) => expressionOf(arg, self)),
  });
  const expressionOf = (value: Value, self?: Expression): Expression => {
    if (self && hasTag(value, "opaque")) return self;
    if (Array.isArray(value) && value.some((element) => hasTag(element, "made")))
      return { list: value.map((element) => expressionOf(element, self)) };
    if (!hasTag(value, "made")) return { value };
    const expression = callOf({ method: value.made, args: value.args });
    const variable = `object${steps.length}`;
    steps.push({ save: variable, expression });
    for (const earlier of value.since ?? []) steps.push({ expression: callOf(earlier, { variable }) });
    return { variable };
  };
  const expression = callOf(call);
  return [...steps, { expression }];
}
