import { buildSync } from "esbuild";
import { execa } from "execa";
import { expect, test } from "vitest";

const WHICH = "Indicate which dice to roll using y and n: ";
const FIRST_ROLL = `Welcome to Yahtzee!
Roll #1: 3 3 3 3 6
3 total: 12
6 total: 6
3 of a kind: 18
4 of a kind: 18
chance: 18
`;
const GOODBYE = "Your score is 18. Goodbye.\n";

test("plays sample run 1", async () => {
  const transcript = `${FIRST_ROLL}Roll again? <<yes>>\nRoll again? <<no>>\nRoll again? <<n>>\n${GOODBYE}`;
  expect(await play([3, 3, 3, 3, 6], typedIn(transcript))).toBe(printedIn(transcript));
});

test("plays sample run 2", async () => {
  const transcript = `Welcome to Yahtzee!
Roll #1: 1 1 2 3 4
1 total: 2
2 total: 2
3 total: 3
4 total: 4
small straight: 30
chance: 11
Roll again? <<y>>
${WHICH}<<nnnnn>>
${WHICH}<<ynnnnyy>>
${WHICH}<<ynynQ>>
${WHICH}<<nnyyy>>
Roll #2: 1 1 1 5 5
1 total: 3
5 total: 10
3 of a kind: 13
full house: 25
chance: 13
Roll again? <<y>>
${WHICH}<<nnnyy>>
Roll #3: 1 1 1 1 1
1 total: 5
3 of a kind: 5
4 of a kind: 5
full house: 25
chance: 5
yahtzee: 50
Your score is 50. Goodbye.
`;
  expect(await play([1, 1, 2, 3, 4, 1, 5, 5, 1, 1], typedIn(transcript))).toBe(printedIn(transcript));
});

test.each([
  ["asks again after a capital, an empty line or a space", "N\n\n n\nn\n", "Roll again? ".repeat(4)],
  ["takes Windows line ends", "n\r\n", "Roll again? "],
  ["takes a last line that has no line end", "n", "Roll again? "],
  ["ends cleanly when the input ends at the first question", "", "Roll again? \n"],
  ["ends cleanly when the input ends in a reroll", "y\nYNNNN\n", `Roll again? ${WHICH}${WHICH}\n`],
])("%s", async (_promise, input, prompts) => {
  expect(await play([6, 3, 3, 3, 3], input)).toBe(FIRST_ROLL + prompts + GOODBYE);
});

test("each of the 31 answers rerolls just its dice, and leaves them unsorted", async () => {
  const answers = Array.from({ length: 31 }, (_, n) =>
    [16, 8, 4, 2, 1].map((bit) => ((n + 1) & bit ? "y" : "n")).join(""),
  );
  const rerollAll = `for (let n = 0; n < 31; n++) {
    const dice = [1, 2, 3, 4, 5];
    YahtzeeGame.reroll(dice);
    console.log(dice.join(""));
  }`;
  const expected = answers.map((answer) => `${WHICH}${answer.replace(/./g, (c, i) => (c === "y" ? 6 : i + 1))}\n`);
  expect(await play(Array(80).fill(6), answers.join("\n"), rerollAll)).toBe(expected.join(""));
});

/** What a real process prints with these faces and this input. */
async function play(faces, input, program = "YahtzeeGame.main();") {
  const contents = `import { YahtzeeGame } from "./YahtzeeGame.ts";
    const faces = ${JSON.stringify(faces)};
    Math.random = () => (faces.shift() - 0.5) / 6;
    ${program}`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  const [bundle] = buildSync({ stdin, bundle: true, platform: "node", write: false }).outputFiles;
  return (await execa(process.execPath, ["-e", bundle.text], { input, stripFinalNewline: false })).stdout;
}

function typedIn(transcript) {
  return [...transcript.matchAll(/<<(.*)>>/g)].map(([, answer]) => `${answer}\n`).join("");
}

function printedIn(transcript) {
  return transcript.replace(/<<.*>>\n/g, "");
}
