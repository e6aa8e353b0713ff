import { callName } from "../../../model/call-name.ts";
import { faceAt } from "../../../model/levels.ts";
import type { PlannedEffect, Roll } from "../../../model/plan.ts";
import type { Answer, CallQuestion, Reply, StandIn } from "../../../model/protocol.ts";
import { sameValue } from "../../../model/same-value.ts";
import { isConstructor } from "../../../model/signature.ts";
import { signatureOf } from "../../../model/spec.ts";
import type { MethodKey } from "../../../model/steps.ts";
import { findValue, hasTag, sorted, type Value } from "../../../model/values.ts";
import type { Request } from "../../../sandbox/session.ts";
import type { Modes } from "../../cases/modes.ts";
import { isDie, randomMethodFor, randomMethodOf, rollsUnasked } from "../../cases/random-methods.ts";
import type { Cases, Testbed } from "../../cases/testbed.ts";
import { Answers } from "./answers.ts";
import { changesItsObject, fieldFilledBy } from "./objects.ts";

/** Answers in the place of one submission's faulty methods, so that the methods that call them can be judged. */
export class StandIns {
  private readonly bed: Testbed;
  private readonly answers: Answers;
  private readonly sorts: (method: MethodKey) => boolean;

  /** `sorts` says whether the rest of the program may rely on a method to leave its argument in order. */
  constructor(bed: Testbed, sorts: StandIns["sorts"]) {
    this.sorts = sorts;
    this.bed = bed;
    this.answers = new Answers(bed);
  }

  /** The part of a request that puts these stand-ins in place. With `cases`, they also read and draw as the reference did. */
  for(modes: Modes, cases?: Cases): Pick<Request, "standIns" | "answer"> {
    const { spec, plan } = this.bed;
    const standIns: Record<MethodKey, StandIn> = {};
    for (const [key, mode] of modes) {
      const field = fieldFilledBy(key, this.bed);
      if (field || !isConstructor(key))
        standIns[key] = {
          runOwn: mode === "correct",
          field,
          draws: rollsUnasked(key, spec) ? plan.randomMethods[key]?.count : undefined,
        };
    }
    if (Object.keys(standIns).length === 0) return {};
    const given = new Map<Roll, number>();
    return { standIns, answer: (question) => this.reply(question, cases, given) };
  }

  private async reply(question: CallQuestion, cases: Cases | undefined, given: Map<Roll, number>): Promise<Reply> {
    const { call, levels = [], at } = question;
    const effects = cases?.planned.cases?.[at]?.effects ?? [];
    const effect = levels.length === 0 ? this.effectFor(question, effects) : undefined;
    if (effect)
      return this.give(question, question.own ? { ...effect, out: undefined } : { ...effect, read: effect.lines[1] });
    const lasting = levels.length === 0 && !cases?.planned.cases;
    const rolls = cases?.planned.cases?.[at]?.rolls ?? [];
    const answer = levels.length > 0 ? await this.rolled(question, rolls, given) : await this.answers.to(call);
    // A call that the reference cannot answer either is the caller's own mistake, unless the case is meant to throw.
    const isCallersOwn =
      answer === "overran" ||
      (answer === "threw" && !cases?.set.mayThrow) ||
      (answer === "unknown" && effects.some(({ method }) => method === call.method));
    if (typeof answer === "string") return { mark: isCallersOwn ? undefined : "unsure", lasting };
    if (findValue(answer.value, isObject) !== undefined) return { mark: "unsure", lasting };
    const reply = this.give(
      question,
      question.own ? { ...answer, out: undefined } : { ...answer, read: answer.out ? question.read : undefined },
    );
    return { ...reply, mark: changesItsObject(call.method, this.bed.spec) ? "unsure" : reply.mark, lasting };
  }

  /** What the reference's method did with these arguments, beginning or, after the student's own, ending at this line. */
  private effectFor({ call, own, read }: CallQuestion, effects: PlannedEffect[]): PlannedEffect | undefined {
    const name = effects.length > 0 && callName(call, this.bed.spec.givenCalls);
    return effects.find(
      ({ method, before, lines }) => method === call.method && before === name && lines[own ? 1 : 0] === read,
    );
  }

  /**
   * A die's stand-in scales its draws in the simplest way. Any other source gives what the reference's did, in turn,
   * since a right program may draw from its sources in any order. `given` counts how often each roll has served.
   */
  private async rolled(
    { call, levels = [] }: CallQuestion,
    rolls: Roll[],
    given: Map<Roll, number>,
  ): ReturnType<Answers["to"]> {
    const { spec, plan, reference } = this.bed;
    const [randomMethod, shape] = [randomMethodFor(call, spec), plan.randomMethods[call.method]];
    if (!randomMethod || !shape) return (await reference?.answer(call, levels)) ?? "unknown";
    const [next] = rolls
      .filter(
        (made) =>
          !isDie(randomMethod, spec) && made.faces.length > 0 && made.by && randomMethodOf(made, spec) === randomMethod,
      )
      .sort((a, b) => (given.get(a) ?? 0) - (given.get(b) ?? 0));
    if (next) given.set(next, (given.get(next) ?? 0) + 1);
    const faces = next?.faces ?? levels.map((level) => faceAt(level, randomMethod.outcomes.length));
    const outcomes = faces.map((face) => randomMethod.outcomes[face - 1] ?? null);
    if (shape.into < 0) return { value: shape.single ? (outcomes[0] ?? null) : outcomes };
    return { value: null, after: call.args.map((_, at) => (at === shape.into ? outcomes : null)) };
  }

  private give({ call, own }: CallQuestion, { value, after, out, read }: Answer): Reply {
    const signature = signatureOf(this.bed.spec, call.method);
    const args = after?.map((arg) =>
      findValue(arg, isObject) !== undefined ? null : Array.isArray(arg) && this.sorts(call.method) ? sorted(arg) : arg,
    );
    const isSame =
      own &&
      (signature?.returns === "void" || sameValue(value, own.value, signature?.returnType)) &&
      (args ?? []).every((arg, at) => arg === null || sameValue(arg, own.after[at] ?? null));
    return isSame ? {} : { give: { value, after: args, out, read }, mark: "corrected" };
  }
}

/** A stand-in cannot make one of the student's objects. */
function isObject(value: Value): boolean {
  return hasTag(value, "opaque") || hasTag(value, "made") || hasTag(value, "object");
}
