import { callName } from "../../../model/call-name.ts";
import type { Answer } from "../../../model/protocol.ts";
import { sameValue } from "../../../model/same-value.ts";
import { signatureOf } from "../../../model/spec.ts";
import type { MethodKey } from "../../../model/steps.ts";
import { kindOf } from "../../../model/value-type.ts";
import { type Call, findValue, hasTag, sorted, type Value } from "../../../model/values.ts";
import type { LiveAnswer, Testbed } from "../../cases/testbed.ts";
import { changesItsObject } from "./objects.ts";

/** The most calls that one submission may put to the live reference. */
const MAX_LIVE_CALLS = 20_000;
/** Once earlier calls on an object have made no difference this many times, they are taken never to. */
const ENOUGH_AGREEMENTS = 100;

/** Finds the reference's answer to a call: in the plan, or else by asking it. */
export class Answers {
  private readonly bed: Testbed;
  private liveCalls = 0;
  private readonly agreements = new Map<string, number>();
  /** A method whose arguments made the reference overrun is not asked about again. */
  private readonly overran = new Set<MethodKey>();

  constructor(bed: Testbed) {
    this.bed = bed;
  }

  async to(call: Call): Promise<LiveAnswer> {
    const { reference } = this.bed;
    if (findValue([call.on ?? null, call.args], (part) => hasTag(part, "opaque")) !== undefined) return "unknown";
    const recorded = this.recorded(call) ?? this.inAnyOrder(call);
    if (recorded) return recorded;
    const untouched = this.recorded(this.untouched(call));
    const history = JSON.stringify([call.method, ...[call.on, ...call.args].map(stepsDoneTo)]);
    const agreed = this.agreements.get(history) ?? 0;
    if (untouched && (reference ? agreed >= ENOUGH_AGREEMENTS : this.hasOnlyLooked(call))) return untouched;
    if (this.overran.has(call.method)) return "overran";
    if (!reference || ++this.liveCalls > MAX_LIVE_CALLS) return "unknown";
    const answer = await reference.answer(call);
    if (answer === "overran") this.overran.add(call.method);
    const agrees = typeof answer !== "string" && untouched && sameValue(untouched.value, answer.value);
    if (untouched)
      this.agreements.set(history, agrees && this.hasOnlyLooked(call) ? agreed + 1 : Number.NEGATIVE_INFINITY);
    return answer;
  }

  private recorded(call: Call): Answer | undefined {
    const { plan, spec } = this.bed;
    const [answers = {}, name] = [plan.answers[call.method], callName(call, spec.givenCalls)];
    return Object.hasOwn(answers, name) ? answers[name] : undefined;
  }

  /** The same call on objects to which nothing has been done since they were made. */
  private untouched(call: Call): Call {
    const asMade = (value: Value): Value => (hasTag(value, "made") ? { ...value, since: [] } : value);
    return { ...call, on: call.on && asMade(call.on), args: call.args.map(asMade) };
  }

  private hasOnlyLooked({ on, args }: Call): boolean {
    return ![on, ...args].flatMap(stepsDoneTo).some((method) => changesItsObject(method, this.bed.spec));
  }

  /** Where arguments may be sorted, a number that is worked out from them is the same in any order. */
  private inAnyOrder(call: Call): Answer | undefined {
    const { spec } = this.bed;
    const returns = signatureOf(spec, call.method)?.returnType;
    if (!spec.maySortArguments || !returns || !["whole", "real"].includes(kindOf(returns))) return undefined;
    return this.recorded({ ...call, args: call.args.map((arg) => (Array.isArray(arg) ? sorted(arg) : arg)) });
  }
}

function stepsDoneTo(value: Value | undefined): MethodKey[] {
  return hasTag(value, "made") ? (value.since ?? []).map(({ method }) => method) : [];
}
