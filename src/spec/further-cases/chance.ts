import { fractionOf, seededLevel } from "../../model/levels.ts";

/** Choices that look random, and are the same in every run for one seed. */
export class Chance {
  private readonly seed: number;
  private drawn = 0;

  constructor(seed: number) {
    this.seed = seed;
  }

  /** A whole number from 0 up to, but not including, this one. */
  below(limit: number): number {
    return Math.floor(fractionOf(seededLevel(this.seed, this.drawn++)) * limit);
  }

  pick<T>(choices: T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  /** At most so many of the choices, each at most once, in any order. */
  some<T>(choices: T[], count: number): T[] {
    const left = [...choices];
    return choices.slice(0, count).flatMap(() => left.splice(this.below(left.length), 1));
  }

  /** A number between two neighbours of these rising marks, so that small numbers come as often as large ones do. */
  between(marks: number[], step: number): number {
    const at = this.below(marks.length);
    const [from = 0, to = from] = marks.slice(at);
    return Number((from + step * this.below((to - from) / step)).toPrecision(15));
  }
}
