import { expect, test } from "vitest";
import { rollgrade, succeed } from "../../test/cli.ts";

const SAMPLE_RUN_1 = `Welcome to Yahtzee!
Roll #1: 3 3 3 3 6
3 total: 12
6 total: 6
3 of a kind: 18
4 of a kind: 18
chance: 18
Roll again? yes
Roll again? no
Roll again? n
Your score is 18. Goodbye.
`;

const SAMPLE_RUN_2 = `Welcome to Yahtzee!
Roll #1: 1 1 2 3 4
1 total: 2
2 total: 2
3 total: 3
4 total: 4
small straight: 30
chance: 11
Roll again? y
Indicate which dice to roll using y and n: nnnnn
Indicate which dice to roll using y and n: ynnnnyy
Indicate which dice to roll using y and n: ynynQ
Indicate which dice to roll using y and n: nnyyy
Roll #2: 1 1 1 5 5
1 total: 3
5 total: 10
3 of a kind: 13
full house: 25
chance: 13
Roll again? y
Indicate which dice to roll using y and n: nnnyy
Roll #3: 1 1 1 1 1
1 total: 5
3 of a kind: 5
4 of a kind: 5
full house: 25
chance: 5
yahtzee: 50
Your score is 50. Goodbye.
`;

const play = async (flags, input = "") => (await succeed(["play", ...flags], { input })).stdout;

test.for(["yes\nno\nn\n", "\uFEFFyes\r\nno\r\nn"])("the answers %j print sample run 1 byte for byte", async (input) => {
  expect(await play(["--rolls", "3,3,3,3,6"], input)).toBe(SAMPLE_RUN_1);
});

test("sample run 2 is printed byte for byte", async () => {
  const input = "y\nnnnnn\nynnnnyy\nynynQ\nnnyyy\ny\nnnnyy\n";
  expect(await play(["--rolls", "1,1,2,3,4,1,5,5,1,1"], input)).toBe(SAMPLE_RUN_2);
});

test("the reference of yahtzee-class prints 13 passes", async () => {
  const passes = Array.from({ length: 13 }, (_, at) => `Test ${at + 1} Passed\n`);
  expect(await play(["--spec", "yahtzee-class"])).toBe(passes.join(""));
});

test("a seed gives the same game again, and another seed another", async () => {
  const [first, again, other] = await Promise.all(["7", "7", "8"].map((seed) => play(["--seed", seed], "n\n")));
  expect(again).toBe(first);
  expect(other).not.toBe(first);
});

test.for([
  [["--rolls", "1,7"], /7 is not a face/],
  [["--rolls", "1", "--seed", "1"], /mutually exclusive/],
  [["--seed", "many"], /--seed is "many"/],
  [["--spec", "yahtzee-class", "--rolls", "1"], /no dice to steer/],
])("play %j is wrong usage", async ([flags, says]) => {
  expect(await rollgrade(["play", ...flags])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(says) });
});
