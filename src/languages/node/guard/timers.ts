/** A timer this far off loses the race against a person who is being asked something. */
export const PATIENCE_MS = 5000;

export class Timer {
  keepsAlive = true;
  dueMs = 0;
  readonly fire: () => void;
  readonly everyMs: number | undefined;

  constructor(fire: () => void, everyMs?: number) {
    this.fire = fire;
    this.everyMs = everyMs;
  }

  ref(): this {
    this.keepsAlive = true;
    return this;
  }

  unref(): this {
    this.keepsAlive = false;
    return this;
  }
}

/** A pause for effect takes no time here, but one that outlasts the limit ends the case. */
export class Timers {
  /** Since the program last printed or read. */
  pausedMs = 0;
  private readonly limitMs: number;
  private readonly stop: () => Error;
  private readonly moveClock: (ms: number) => void;
  private waiting: Timer[] = [];
  private nowMs = 0;

  constructor(limitMs: number, stop: () => Error, moveClock: (ms: number) => void) {
    this.limitMs = limitMs;
    this.stop = stop;
    this.moveClock = moveClock;
  }

  /** How long until the next one is due; undefined if none would keep the program alive. */
  get nextInMs(): number | undefined {
    const [next] = this.waiting;
    return next && this.waiting.some(({ keepsAlive }) => keepsAlive) ? next.dueMs - this.nowMs : undefined;
  }

  add(timer: Timer, delayMs: number): Timer {
    timer.dueMs = this.nowMs + Math.max(0, Number(delayMs) || 0);
    this.waiting.splice(this.waiting.findLastIndex(({ dueMs }) => dueMs <= timer.dueMs) + 1, 0, timer);
    return timer;
  }

  clear(timer: unknown): void {
    this.waiting = this.waiting.filter((other) => other !== timer);
  }

  fireNext(): void {
    const timer = this.waiting.shift();
    if (!timer) return;
    this.pause(timer.dueMs - this.nowMs);
    if (timer.everyMs !== undefined) this.add(timer, timer.everyMs);
    timer.fire();
  }

  pause(ms: number): void {
    this.nowMs += Math.max(0, ms);
    this.pausedMs += Math.max(1, ms);
    if (this.pausedMs >= this.limitMs) throw this.stop();
    this.moveClock(ms);
  }
}
