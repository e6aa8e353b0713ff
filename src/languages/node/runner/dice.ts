import { fractionOf, seededLevel } from "../../../model/levels.ts";
import { type Frame, MAX_ROUNDS } from "../../../model/protocol.ts";
import { type Case, framesOf } from "./case.ts";

const QUICK_LOOKS = 40;

/** Gives a case its draws and its clock. The twin of Dice.java. */
export class Dice {
  /** Draws by the number of lines read. */
  counts: number[] = [];
  total = 0;
  lastLevel = 0;
  site: Frame[] | undefined;
  /** Set while a method runs whose dice a stand-in will replace. */
  aside = false;
  private readonly owner: Case;
  private queued: number[] | undefined;
  private queuedAt = 0;
  private lastLine = -1;
  private others = 0;
  private elapsedMs = 0;
  private looks = 0;

  constructor(owner: Case) {
    this.owner = owner;
  }

  draw(): number {
    if (this.aside) return fractionOf(this.scatter(--this.others));
    const { input = [], stream, throws, findSite, maxDraws } = this.owner.setup;
    const line = this.owner.terminal.linesRead;
    if (this.total === 0) {
      this.counts = new Array<number>(input.length + 1).fill(0);
      if (findSite) this.site = framesOf(new Error());
    }
    if (this.total === maxDraws) throw this.owner.stop("draws");
    const made = this.counts[line] ?? 0;
    const [levels = [], index] = stream
      ? [stream, this.total]
      : this.queued
        ? [this.queued, this.queuedAt++]
        : [throws?.[line], made];
    const isSpent = !stream && index >= levels.length * MAX_ROUNDS;
    this.lastLevel = (isSpent ? undefined : levels[index % levels.length]) ?? this.scatter(this.total);
    this.counts[line] = made + 1;
    this.total++;
    this.lastLine = line;
    return fractionOf(this.lastLevel);
  }

  /** A program that has read all of its input gets the throws that it has not made yet, in order. */
  queueRemainingThrows(): void {
    this.queued = this.owner.setup.throws?.slice(this.lastLine + 1).flat();
  }

  /** Moves by an irregular step at each look, the same in every run; slowly at first, as in life. */
  clockMs(skippedMs = 0): number {
    if (this.looks++ === 0) this.elapsedMs = this.scatter(--this.others);
    this.elapsedMs += skippedMs + fractionOf(this.scatter(--this.others)) * (this.looks > QUICK_LOOKS ? 20 : 0.02);
    return this.elapsedMs;
  }

  private scatter(index: number): number {
    return seededLevel(this.owner.setup.seed ?? 0, index);
  }
}
