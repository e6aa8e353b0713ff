import * as rules from "../rules.ts";
import { Dice } from "./Dice.ts";

/** Five dice, kept in the order in which they came, and what they can score. */
export class Yahtzee {
  private dice: Dice[];

  /** Rolls five new dice unless it is given some. */
  constructor(dice?: Dice[]) {
    this.dice = dice ? [...dice] : Array.from({ length: rules.DICE_COUNT }, rolledDie);
  }

  /** How many dice show each face, the ones first. */
  getValueCount(): number[] {
    return rules.faceCounts(this.faces());
  }

  /** The 13 categories. In this assignment five alike is no full house, and chance comes last. */
  getScoreOptions(): number[] {
    const faces = this.faces();
    return [
      ...rules.FACES.map((face) => rules.faceTotal(faces, face)),
      rules.threeOfAKind(faces),
      rules.fourOfAKind(faces),
      rules.isTripleAndPair(faces) ? rules.FULL_HOUSE_POINTS : 0,
      rules.smallStraight(faces),
      rules.largeStraight(faces),
      rules.yahtzee(faces),
      rules.chance(faces),
    ];
  }

  /** The best score, then the first category that gives it. */
  score(): number[] {
    const options = this.getScoreOptions();
    const best = Math.max(...options);
    return [best, options.indexOf(best)];
  }

  /** Whether both games show the same faces, in any order. */
  equals(other: Yahtzee): boolean {
    const theirs = other.getValueCount();
    return this.getValueCount().every((count, index) => count === theirs[index]);
  }

  toString(): string {
    return `Dice: {${this.faces().join(", ")}}`;
  }

  private faces(): number[] {
    return this.dice.map((die) => die.getValue());
  }
}

function rolledDie(): Dice {
  const die = new Dice();
  die.roll();
  return die;
}
