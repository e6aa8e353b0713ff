import { fractionOf, seededLevel } from "../../../model/levels.ts";
import type { Frame } from "../../../model/protocol.ts";
import { framesOf } from "../guard/thrown.ts";
import type { Case } from "./case.ts";

const QUICK_LOOKS = 40;

/** Gives a case the draws that the harness chose for it, and its clock. */
export class Draws {
  /** Draws by the number of lines read. */
  counts: number[] = [];
  total = 0;
  lastLevel = 0;
  site: Frame[] | undefined;
  /** Set while a method runs whose dice a stand-in will replace. */
  aside = false;
  private readonly owner: Case;
  private list: number[] | undefined;
  private taken = 0;
  private others = 0;
  private elapsedMs = 0;
  private looks = 0;

  constructor(owner: Case) {
    this.owner = owner;
  }

  fraction(): number {
    return fractionOf(this.level());
  }

  level(): number {
    if (this.aside) return this.scatter(--this.others);
    const { input = [], levels = [], rounds = Number.POSITIVE_INFINITY, findSite, maxDraws } = this.owner.setup;
    const line = this.owner.terminal.linesRead;
    if (this.total === 0) {
      this.counts = new Array<number>(input.length + 1).fill(0);
      if (findSite) this.site = framesOf(new Error());
    }
    if (this.total === maxDraws) throw this.owner.stop("draws");
    const list = levels[line] ?? levels.at(-1) ?? [];
    if (list !== this.list) [this.list, this.taken] = [list, 0];
    const planned = this.taken < list.length * rounds ? list[this.taken++ % list.length] : undefined;
    this.lastLevel = planned ?? this.scatter(this.total);
    this.counts[line] = (this.counts[line] ?? 0) + 1;
    this.total++;
    return this.lastLevel;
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
