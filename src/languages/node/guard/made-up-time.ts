import { promisify } from "node:util";
import type { Modules } from "./modules.ts";
import { Timer, type Timers } from "./timers.ts";

type Callback = (...args: unknown[]) => void;

/** Replaces the global timers and `Date`, and returns the modules of timers that go with them. */
export function makeUpTime(timers: () => Timers, nowMs: () => number): Modules {
  const clear = (timer: unknown): void => timers().clear(timer);
  const wait = <T>(ms?: number, value?: T): Promise<T | undefined> =>
    new Promise((resolve) => setTimeout(() => resolve(value), ms));
  const setTimeout = (fire: Callback, ms = 0, ...args: unknown[]): Timer =>
    timers().add(new Timer(() => fire(...args)), ms);
  const functions = {
    setTimeout: Object.assign(setTimeout, { [promisify.custom]: wait }),
    setInterval: (fire: Callback, ms = 0, ...args: unknown[]): Timer =>
      timers().add(new Timer(() => fire(...args), ms), ms),
    setImmediate: (fire: Callback, ...args: unknown[]): Timer => setTimeout(fire, 0, ...args),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
  const clock = new Proxy(Object.assign(Date, { now: nowMs }), {
    construct: (type, args, made) => Reflect.construct(type, args.length > 0 ? args : [nowMs()], made),
  });
  setGlobals({ ...functions, Date: clock });
  Object.assign(Atomics, {
    wait: (_array: unknown, _at: number, _value: unknown, ms = Number.POSITIVE_INFINITY): string => {
      timers().pause(ms);
      return "timed-out";
    },
  });
  return {
    timers: () => functions,
    "timers/promises": () => ({ setTimeout: wait, setImmediate: (value: unknown) => wait(0, value) }),
  };
}

export function setGlobals(values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values))
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}
