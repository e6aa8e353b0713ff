import { afterEach, describe, expect, test, vi } from "vitest";
import { Dice, Yahtzee, YahtzeeGame } from "./index.ts";

const FACES = [1, 2, 3, 4, 5, 6];
const ROLLS = Array.from({ length: 6 ** 5 }, (_, n) => [...n.toString(6).padStart(5, "0")].map((digit) => +digit + 1));
const SORTED_ROLLS = ROLLS.filter((roll) => roll.join("") === spell(roll));

// The rules stated a second time, as patterns in the sorted digits. The reference counts faces instead.
function spell(roll) {
  return roll.toSorted().join("");
}
const addUp = (roll) => roll.reduce((a, b) => a + b, 0);
const pays = (pattern, points) => (roll) => (pattern.test(spell(roll)) ? (points ?? addUp(roll)) : 0);
const totals = (roll) => FACES.map((face) => addUp(roll.filter((die) => die === face)));
const RULES = {
  threeOfAKind: pays(/(.)\1\1/),
  fourOfAKind: pays(/(.)\1\1\1/),
  fullHouse: pays(/(.)\1\1(.)\2|(.)\3(.)\4\4/, 25),
  smallStraight: pays(/1+2+3+4|2+3+4+5|3+4+5+6/, 30),
  largeStraight: pays(/12345|23456/, 40),
  chance: addUp,
  yahtzee: pays(/(.)\1{4}/, 50),
};

const gameOf = (roll) => new Yahtzee(roll.map((face) => new Dice(face)));
const wrongRolls = (actual, expected) =>
  ROLLS.filter((roll) => JSON.stringify(actual([...roll])) !== JSON.stringify(expected(roll))).slice(0, 3);

afterEach(() => vi.restoreAllMocks());

describe("YahtzeeGame, on all 7,776 rolls", () => {
  const LABELS = ["3 of a kind", "4 of a kind", "full house", "small straight", "large straight", "chance", "yahtzee"];
  const options = (roll) => [...totals(roll), ...Object.values(RULES).map((rule) => rule(roll))];

  test.each([
    ["yahtzee", 6],
    ["fourOfAKind", 156],
    ["threeOfAKind", 1656],
    ["fullHouse", 300 + 6],
    ["smallStraight", 1200],
    ["largeStraight", 240],
    ["chance", 7776],
  ])("%s keeps its rule and scores on %i", (method, count) => {
    expect(wrongRolls(YahtzeeGame[method], RULES[method])).toEqual([]);
    expect(ROLLS.filter((roll) => YahtzeeGame[method](roll) > 0)).toHaveLength(count);
  });

  test("sum adds the dice that show the key", () => {
    expect(wrongRolls((roll) => FACES.map((key) => YahtzeeGame.sum(roll, key)), totals)).toEqual([]);
  });

  test("sort puts the array itself in ascending order", () => {
    const sorted = (roll) => {
      YahtzeeGame.sort(roll);
      return roll;
    };
    expect(wrongRolls(sorted, (roll) => roll.toSorted())).toEqual([]);
  });

  test("toString separates the dice by single spaces", () => {
    expect(wrongRolls(YahtzeeGame.toString, ([a, b, c, d, e]) => `${a} ${b} ${c} ${d} ${e}`)).toEqual([]);
  });

  test("maxScore is the best option", () => {
    expect(wrongRolls(YahtzeeGame.maxScore, (roll) => Math.max(...options(roll)))).toEqual([]);
  });

  test("scoreChoices prints the options that score, chance before yahtzee", () => {
    const labels = [...FACES.map((face) => `${face} total`), ...LABELS];
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    const printed = (roll) => {
      log.mockClear();
      YahtzeeGame.scoreChoices(roll);
      return log.mock.calls.flat();
    };
    const expected = (roll) => options(roll).flatMap((points, i) => (points ? [`${labels[i]}: ${points}`] : []));
    expect(wrongRolls(printed, expected)).toEqual([]);
  });

  test("roll takes one draw a die, from left to right", () => {
    const random = vi.spyOn(Math, "random");
    const rolled = (faces) => {
      random.mockImplementation(() => (faces.shift() - 0.5) / 6);
      const dice = [0, 0, 0, 0, 0];
      YahtzeeGame.roll(dice);
      return dice;
    };
    expect(wrongRolls(rolled, (roll) => roll)).toEqual([]);
    expect(random).toHaveBeenCalledTimes(5 * 7776);
  });
});

describe("Yahtzee, on all 7,776 rolls", () => {
  const options = (roll) => [
    ...totals(roll),
    RULES.threeOfAKind(roll),
    RULES.fourOfAKind(roll),
    RULES.yahtzee(roll) ? 0 : RULES.fullHouse(roll),
    RULES.smallStraight(roll),
    RULES.largeStraight(roll),
    RULES.yahtzee(roll),
    RULES.chance(roll),
  ];

  test("getScoreOptions keeps the rules, with yahtzee before chance", () => {
    expect(wrongRolls((roll) => gameOf(roll).getScoreOptions(), options)).toEqual([]);
  });

  test("each category scores as often as it is known to", () => {
    const sheets = ROLLS.map((roll) => gameOf(roll).getScoreOptions());
    const counts = Array.from({ length: 13 }, (_, index) => sheets.filter((sheet) => sheet[index] > 0).length);
    expect(counts).toEqual([...FACES.map(() => 6 ** 5 - 5 ** 5), 1656, 156, 300, 1200, 240, 6, 7776]);
  });

  test("getValueCount counts each face", () => {
    const counts = (roll) => FACES.map((face) => roll.join("").split(String(face)).length - 1);
    expect(wrongRolls((roll) => gameOf(roll).getValueCount(), counts)).toEqual([]);
  });

  test("score gives the best option and its first index", () => {
    const ranked = (roll) => options(roll).map((points, index) => [points, index]);
    const best = (roll) => ranked(roll).sort((a, b) => b[0] - a[0] || a[1] - b[1])[0];
    expect(wrongRolls((roll) => gameOf(roll).score(), best)).toEqual([]);
  });

  test("toString keeps the order of the dice, also after scoring", () => {
    const shown = (roll) => {
      const game = gameOf(roll);
      game.score();
      return game.toString();
    };
    expect(wrongRolls(shown, ([a, b, c, d, e]) => `Dice: {${a}, ${b}, ${c}, ${d}, ${e}}`)).toEqual([]);
  });

  test("equals ignores the order of the dice", () => {
    expect(ROLLS.filter((roll) => !gameOf(roll).equals(gameOf(roll.toSorted())))).toEqual([]);
  });

  test("equals tells all 252 sorted rolls apart", () => {
    const games = SORTED_ROLLS.map(gameOf);
    const matches = games.map((game) => games.filter((other) => game.equals(other)).length);
    expect(matches).toEqual(Array(252).fill(1));
  });
});
