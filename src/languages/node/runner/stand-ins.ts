import type { Batch, Binding, CallQuestion, Reply, StandIn, Traced } from "../../../model/protocol.ts";
import type { MethodKey } from "../../../model/steps.ts";
import { ANY } from "../../../model/value-type.ts";
import { type Call, ITSELF, type Made, type Value } from "../../../model/values.ts";
import { Data, make, overwrite } from "./arguments.ts";
import { Case } from "./case.ts";
import { encode } from "./encode.ts";
import { ask, send } from "./harness.ts";

export type Method = (this: unknown, ...args: unknown[]) => unknown;

/** A call that has been stopped on its way to the student's method. */
interface HeldCall {
  call: Call;
  binding: Binding;
  args: unknown[];
  runOwn(): unknown;
}

/** Sits in front of each of the spec's methods, to put its calls to the harness or to record them. */
export class StandIns {
  readonly entered = new Set<MethodKey>();
  traced: Map<string, Traced> | undefined;
  /** Whether to remember how the steps made their objects. */
  keepsOrigins = false;
  standIns: Record<MethodKey, StandIn> = {};
  private careful = false;
  private readonly lasting = new Map<string, Reply>();

  begin({ standIns, trace, careful = false, steps }: Batch): void {
    this.entered.clear();
    this.lasting.clear();
    this.traced = trace ? new Map() : undefined;
    // The objects in a list are told apart by how they were made, should a method put them in another order.
    this.keepsOrigins = Boolean(trace || standIns || JSON.stringify(steps).includes('"list":'));
    this.standIns = standIns ?? {};
    this.careful = careful;
  }

  enter(key: MethodKey): void {
    if (this.careful && !this.entered.has(key)) send(`+${key}`);
    this.entered.add(key);
  }

  wrap(key: MethodKey, binding: Binding, own: Method): Method {
    const hooks = this;
    return function (...all) {
      hooks.enter(key);
      const standIn = hooks.standIns[key];
      if (!standIn && !hooks.traced) return Reflect.apply(own, this, all);
      const args = all.slice(0, binding.order.length);
      const held = {
        call: describe(key, binding, this, args),
        binding,
        args,
        runOwn: () => Reflect.apply(own, this, all),
      };
      const result = standIn ? hooks.standIn(held, standIn) : hooks.trace(held);
      return own.constructor.name === "AsyncFunction" ? Promise.resolve(result) : result;
    };
  }

  private standIn(held: HeldCall, { runOwn, draws: count = 0 }: StandIn): unknown {
    if (!runOwn) return this.answer(held, count);
    const { draws } = Case.now;
    const wasAside = draws.aside;
    draws.aside ||= count > 0;
    return whenSettled(held.runOwn(), (value) => {
      draws.aside = wasAside;
      return this.answer(held, count, { value });
    });
  }

  private answer({ call, binding, args, runOwn }: HeldCall, draws: number, ran?: { value: unknown }): unknown {
    const now = Case.now;
    const own: CallQuestion["own"] = ran && {
      value: encode(ran.value, binding.returns),
      after: encodeAll(args, binding),
    };
    const levels = Array.from({ length: draws }, () => now.draws.level());
    const text = JSON.stringify([call, own]);
    const reply = this.lasting.get(text) ?? ask({ call, own, levels, at: now.setup.at, read: now.terminal.linesRead });
    if (reply.lasting) this.lasting.set(text, reply);
    if (reply.mark) now[reply.mark].add(call.method);
    if (!reply.give) return ran ? ran.value : runOwn();

    const { value, after = [], out, read = 0 } = reply.give;
    for (const [at, contents] of after.entries()) overwrite(args[at], contents, binding.takes[at] ?? ANY);
    if (out) now.terminal.replay(out, read);
    // The student's method may return something although the spec's does not.
    return binding.isVoid ? (ran ? ran.value : args[0]) : make(new Data(value), binding.returns);
  }

  private trace({ call, binding, args, runOwn }: HeldCall): unknown {
    const text = JSON.stringify(call);
    if (this.traced?.has(text)) return runOwn();
    const { terminal, draws, effects } = Case.now;
    const [lines, drawn, printed] = [terminal.linesRead, draws.total, terminal.screen.length];
    return whenSettled(runOwn(), (value) => {
      const out = terminal.screen.slice(printed) || undefined;
      const record = { call, value: encode(value, binding.returns), after: encodeAll(args, binding), out };
      if (terminal.linesRead === lines && draws.total === drawn) this.traced?.set(text, record);
      else effects.push({ ...record, lines: [lines, terminal.linesRead], draws: [drawn, draws.total] });
      return value;
    });
  }
}

/** What an object answers may depend on the steps that it has taken part in. An origin is replaced, never changed. */
export function noteStep(key: MethodKey, binding: Binding, self: unknown, args: unknown[]): void {
  const { origins } = Case.now;
  const updated = [self, ...args].flatMap((object): [unknown, Made][] => {
    const origin = origins.get(object) as Made | undefined;
    if (!origin) return [];
    origins.set(object, ITSELF);
    const since = [...(origin.since ?? []), describe(key, binding, self, args)];
    origins.set(object, origin);
    return [[object, { ...origin, since }]];
  });
  for (const [object, origin] of updated) origins.set(object, origin);
}

export function encodeAll(args: unknown[], { takes }: Binding): Value[] {
  return args.map((arg, at) => encode(arg, takes[at]));
}

function describe(method: MethodKey, binding: Binding, self: unknown, args: unknown[]): Call {
  return { method, on: binding.isStatic ? undefined : encode(self), args: encodeAll(args, binding) };
}

function whenSettled(result: unknown, then: (value: unknown) => unknown): unknown {
  return result instanceof Promise ? result.then(then) : then(result);
}
