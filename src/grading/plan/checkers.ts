import { languageOfAll } from "../../languages/choose.ts";
import { describeErrors } from "../../languages/compile-errors.ts";
import { inputsAt } from "../../model/domains.ts";
import type { Observation } from "../../model/protocol.ts";
import { parseKey, type Signature } from "../../model/signature.ts";
import { type Spec, viewsOf } from "../../model/spec.ts";
import { argumentsOf, calledIn, type MethodKey, type Step } from "../../model/steps.ts";
import { withoutTyping } from "../../model/transcript.ts";
import { ANY } from "../../model/value-type.ts";
import type { Value } from "../../model/values.ts";
import type { CheckersVerdict, PlayedCase } from "../cases/testbed.ts";
import { describeProblem } from "../describe/problems.ts";
import { isBuilt, type Toolchains } from "../toolchains.ts";
import { ReferenceFault, type Running } from "./reference.ts";
import { SharedProgram } from "./shared-program.ts";

const MAX_REMEMBERED = 100_000;

/** The instructor's checkers, in a process of their own that is started by the first answer to judge. */
export class Checkers {
  private readonly spec: Spec;
  private readonly toolchains: Toolchains;
  private readonly program = new SharedProgram(() => this.start());
  private readonly verdicts = new Map<string, Promise<Observation | undefined>>();

  constructor(spec: Spec, toolchains: Toolchains) {
    this.spec = spec;
    this.toolchains = toolchains;
  }

  /** A checker accepts with true, empty text or nothing. It refuses with false, or with text that says why. */
  async judge(checker: Step, pair: PlayedCase): Promise<CheckersVerdict> {
    const { cases, at, view, actual, expected } = pair;
    const result = resultOf(actual, pair);
    const typed = cases.planned.cases?.[at]?.input.map((line) => `${line}\n`).join("") ?? "";
    const reference = resultOf(expected, pair) ?? (expected.out ? withoutTyping(expected.out) : null);
    const seen = await this.ask(checker, [
      result,
      withoutTyping(actual.out ?? ""),
      typed,
      reference,
      ...inputsAt(cases.set.domains, at),
    ]);
    const refusal = (says: string): CheckersVerdict => ({
      mismatch: { kind: "rejected", step: view.steps.at(-1) ?? 0, says, result },
    });
    const [problem] = seen?.problems ?? [];
    if (problem && result === null && resultOf(expected, pair) !== null) return refusal("");
    if (problem)
      return { undecided: `The checker ${describeProblem(problem, this.spec.limits)} on this program's answer.` };
    const verdict = seen?.values[0] ?? "";
    return verdict === true || verdict === "" ? {} : refusal(typeof verdict === "string" ? verdict : "");
  }

  close(): Promise<void> {
    return this.program.close();
  }

  private ask(checker: Step, inputs: Value[]): Promise<Observation | undefined> {
    const name = JSON.stringify([checker, inputs]);
    if (this.verdicts.size >= MAX_REMEMBERED) this.verdicts.clear();
    const verdict =
      this.verdicts.get(name) ??
      this.program.use(async ({ session }) => {
        const [seen] = await session.observe({ steps: [checker], domains: inputs.map((value) => [value]) });
        return seen;
      });
    this.verdicts.set(name, verdict);
    return verdict;
  }

  private async start(): Promise<Running> {
    const { checkers, checks } = this.spec;
    const keys = [...new Set(checks.flatMap(viewsOf).flatMap(({ checker }) => calledIn(checker) ?? []))];
    const classes = [...new Set(keys.map((key) => parseKey(key).className))].map((name) => ({ name }));
    const spec = {
      ...this.spec,
      className: classes[0]?.name ?? "",
      classes,
      methods: keys.map(takingAnything),
      given: [],
      givenCalls: [],
      unitTests: undefined,
      dice: undefined,
    };
    const {
      build: { outcome },
      session,
    } = await this.toolchains.start(languageOfAll(checkers).name, checkers, spec);
    const missing = keys.find((key) => !isBuilt(outcome) || !outcome.bindings[key]);
    if (isBuilt(outcome) && !missing) return { program: outcome, session };
    await session.close();
    if (outcome.errors.length > 0)
      throw new ReferenceFault(`The checker does not compile:\n${describeErrors(outcome.errors, checkers)}`);
    const { className, name, arity } = parseKey(missing ?? "");
    throw new ReferenceFault(
      `The checker ${className} has no method ${name} with ${arity} parameters. Correct the call, or the checker.`,
    );
  }
}

/** What the last step returned or, if nothing, what it left in its first collection. */
function resultOf({ values, after }: Observation, { view, cases, at }: PlayedCase): Value {
  const returned = values[view.compared.at(-1) ?? 0] ?? null;
  if (returned !== null || !cases.planned.changesArguments) return returned;
  return (
    (after ?? argumentsOf(cases.set.steps.at(-1)?.expression, inputsAt(cases.set.domains, at))).find(
      (arg) => typeof arg === "object" && arg,
    ) ?? null
  );
}

function takingAnything(key: MethodKey): Signature {
  const { name, arity } = parseKey(key);
  const parameters = Array.from({ length: arity }, (_, at) => ({ name: `value${at}`, type: ANY.name }));
  return {
    key,
    name,
    modifiers: ["public", "static"],
    returns: ANY.name,
    returnType: ANY,
    parameters,
    takes: parameters.map(() => ANY),
  };
}
