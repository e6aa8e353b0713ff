import { fractionOf, seededLevel } from "../../../model/levels.ts";

/** Seeded choices, so that one reference always gives the same spec. */
export class Chance {
  private drawn = 0;

  fraction(): number {
    return fractionOf(seededLevel(0, this.drawn++));
  }

  between(from: number, to: number): number {
    return from + Math.floor(this.fraction() * (to - from + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }
}
