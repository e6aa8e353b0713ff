import * as rules from "../rules.ts";
import { Keyboard } from "./Keyboard.ts";

const MAX_ROLLS = 3;
const keyboard = new Keyboard();

/** One game of Yahtzee at the console: a roll, up to two rerolls, and the best score. */
// biome-ignore lint/complexity/noStaticOnlyClass: the assignment asks for a class of static methods.
export class YahtzeeGame {
  static main(_args: string[] = []): void {
    const dice = new Array<number>(rules.DICE_COUNT).fill(0);
    console.log("Welcome to Yahtzee!");
    YahtzeeGame.roll(dice);
    for (let rollNumber = 1; ; rollNumber++) {
      YahtzeeGame.sort(dice);
      console.log(`Roll #${rollNumber}: ${YahtzeeGame.toString(dice)}`);
      YahtzeeGame.scoreChoices(dice);
      if (rollNumber === MAX_ROLLS || keyboard.ask("Roll again? ", isYesOrNo) !== "y") break;
      YahtzeeGame.reroll(dice);
      if (keyboard.ended) break;
    }
    // No Enter was typed to end the prompt's line.
    if (keyboard.ended) console.log("");
    console.log(`Your score is ${YahtzeeGame.maxScore(dice)}. Goodbye.`);
  }

  static roll(dice: number[]): void {
    for (let i = 0; i < dice.length; i++) dice[i] = rollDie();
  }

  /** Bubble sort: each pass carries the largest die that is left to the end. */
  static sort(dice: number[]): void {
    for (let end = dice.length - 1; end > 0; end--) {
      for (let i = 0; i < end; i++) {
        const left = dice[i] as number;
        const right = dice[i + 1] as number;
        if (left > right) {
          dice[i] = right;
          dice[i + 1] = left;
        }
      }
    }
  }

  static toString(dice: number[]): string {
    return dice.join(" ");
  }

  /** Keeps all the dice if the input ends before a valid answer. */
  static reroll(dice: number[]): void {
    const choice = keyboard.ask("Indicate which dice to roll using y and n: ", isChoiceOfDice);
    if (choice === undefined) return;
    for (let i = 0; i < dice.length; i++) {
      if (choice[i] === "y") dice[i] = rollDie();
    }
  }

  static yahtzee(dice: number[]): number {
    return rules.yahtzee(dice);
  }

  static fourOfAKind(dice: number[]): number {
    return rules.fourOfAKind(dice);
  }

  static threeOfAKind(dice: number[]): number {
    return rules.threeOfAKind(dice);
  }

  static largeStraight(dice: number[]): number {
    return rules.largeStraight(dice);
  }

  static smallStraight(dice: number[]): number {
    return rules.smallStraight(dice);
  }

  /** In this assignment five alike is a full house too. */
  static fullHouse(dice: number[]): number {
    return rules.isTripleAndPair(dice) || rules.isFiveAlike(dice) ? rules.FULL_HOUSE_POINTS : 0;
  }

  static sum(dice: number[], key: number): number {
    return rules.faceTotal(dice, key);
  }

  static chance(dice: number[]): number {
    return rules.chance(dice);
  }

  static scoreChoices(dice: number[]): void {
    for (const [category, points] of scoreSheet(dice)) {
      if (points > 0) console.log(`${category}: ${points}`);
    }
  }

  static maxScore(dice: number[]): number {
    return Math.max(...scoreSheet(dice).map(([, points]) => points));
  }
}

type Option = [category: string, points: number];

function scoreSheet(dice: number[]): Option[] {
  return [
    ...rules.FACES.map((face): Option => [`${face} total`, YahtzeeGame.sum(dice, face)]),
    ["3 of a kind", YahtzeeGame.threeOfAKind(dice)],
    ["4 of a kind", YahtzeeGame.fourOfAKind(dice)],
    ["full house", YahtzeeGame.fullHouse(dice)],
    ["small straight", YahtzeeGame.smallStraight(dice)],
    ["large straight", YahtzeeGame.largeStraight(dice)],
    ["chance", YahtzeeGame.chance(dice)],
    ["yahtzee", YahtzeeGame.yahtzee(dice)],
  ];
}

function rollDie(): number {
  return Math.floor(Math.random() * 6) + 1;
}

function isYesOrNo(answer: string): boolean {
  return answer === "y" || answer === "n";
}

function isChoiceOfDice(answer: string): boolean {
  return /^[yn]{5}$/.test(answer) && answer.includes("y");
}
