import { existsSync, realpathSync } from "node:fs";
import { Dice } from "./Dice.ts";
import { Yahtzee } from "./Yahtzee.ts";

/** The assignment's 13 acceptance tests. They share the seeded dice, so they pass only before any other roll. */
// biome-ignore lint/complexity/noStaticOnlyClass: it mirrors the Java class that students are given.
export class TestGame {
  static main(_args: string[] = []): void {
    const first = new Yahtzee();
    const fixed = gameOf(2, 5, 3, 5, 6);
    const firstReordered = gameOf(6, 1, 1, 5, 2);

    report(1, first.toString() === "Dice: {2, 1, 6, 5, 1}");
    report(2, fixed.toString() === "Dice: {2, 5, 3, 5, 6}");
    report(3, !first.equals(fixed));
    report(4, first.equals(firstReordered));
    reportArray(5, first.getValueCount(), [2, 1, 0, 0, 1, 1]);
    reportArray(6, new Yahtzee().getValueCount(), [0, 2, 0, 1, 1, 1]);
    reportArray(7, gameOf(5, 3, 5, 5, 4).getScoreOptions(), [0, 0, 3, 4, 15, 0, 22, 0, 0, 0, 0, 0, 22]);
    reportArray(8, gameOf(4, 4, 4, 4, 4).getScoreOptions(), [0, 0, 0, 20, 0, 0, 20, 20, 0, 0, 0, 50, 20]);
    reportArray(9, gameOf(1, 3, 1, 3, 3).getScoreOptions(), [2, 0, 9, 0, 0, 0, 11, 0, 25, 0, 0, 0, 11]);
    reportArray(10, gameOf(4, 5, 5, 6, 3).getScoreOptions(), [0, 0, 3, 4, 10, 6, 0, 0, 0, 30, 0, 0, 23]);
    reportArray(11, new Yahtzee().score(), [21, 12]);
    reportArray(12, gameOf(4, 5, 1, 2, 3).score(), [40, 10]);
    // The last test scores the seventh random game.
    for (let game = 4; game < 7; game++) new Yahtzee();
    reportArray(13, new Yahtzee().score(), [15, 6]);
  }

  static showArray(values: number[]): string {
    return `[${values.join(", ")}]`;
  }
}

function gameOf(...faces: number[]): Yahtzee {
  return new Yahtzee(faces.map((face) => new Dice(face)));
}

function reportArray(test: number, actual: number[], expected: number[]): void {
  report(test, TestGame.showArray(actual) === TestGame.showArray(expected));
}

function report(test: number, passed: boolean): void {
  console.log(`Test ${test} ${passed ? "Passed" : "Failed"}`);
}

/** `import.meta.main` would say this, but Node 20 lacks it. */
function isStartedByNode(): boolean {
  const [thisFile, script] = [import.meta.filename, process.argv[1]];
  return Boolean(thisFile && script && existsSync(script) && realpathSync(script) === thisFile);
}

if (isStartedByNode()) TestGame.main();
