import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { range } from "../../model/domains.ts";
import { drawCount, TYPED_END, TYPED_START } from "../../model/protocol.ts";
import { withoutTyping } from "../../model/transcript.ts";
import type { WrittenCase } from "../../spec/schema.ts";
import type { Clues } from "./clues.ts";
import { argumentsIn, type Sample } from "./samples.ts";
import { Dialogues } from "./search/dialogues.ts";
import type { Script, Scripts } from "./search/scripts.ts";
import { isNumber, tokensOf } from "./search/shapes.ts";
import type { Run } from "./search/steer.ts";
import type { Tryout } from "./tryout.ts";

/** The first runs of a program, from which the search for its cases starts: the handout's, or else guessed ones. */

const COMMAND_LINES = [
  ["3", "4", "5", "12", "7", "2"],
  ["apple", "Level", "noon", "banana", "x", "pear"],
];
const MADE_UP_FILES = [
  ["3\n14\n5\n9\n", "7\n", "20\n4\n4\n31\n8\n2\n"],
  ["the cat and the hat\ntwo words\napple\n", "one line\n", "red\ngreen\nblue\nred\ngrey\n"],
];

/** Runs the handout's samples, and says where the reference does not do what they show. */
export async function sampleScripts(
  samples: Sample[],
  scripts: Scripts,
  { usesCommandLine }: Clues,
): Promise<{ runs: Run<Script>[]; conflicts: string[] }> {
  const runs: Run<Script>[] = [];
  const conflicts: string[] = [];
  for (const { name, args, input, output } of samples) {
    // Without a file of arguments, a program that needs some finds them on the first line.
    const [command = "", ...rest] = input;
    const readings: Script[] = [
      ...(usesCommandLine && !args ? [{ args: argumentsIn(command), input: rest }] : []),
      { args: args ?? [], input },
    ].flatMap((script) => [script, { ...script, endOfInput: true as const }]);
    const tried: Run<Script>[] = [];
    for (const script of readings) tried.push({ input: script, tried: await scripts.play(script) });
    const ended = tried.filter(
      (run) => ["fine", "huge", "nonsense"].includes(run.tried.ending) && !run.tried.seen.problems,
    );
    const agreeing = ended.find((run) => missingIn(output, run) === undefined);
    const run = agreeing ?? ended[0] ?? tried.find((one) => drawCount(one.tried.seen) > 0);
    if (run) runs.push({ ...run, input: { ...run.input, input: run.input.input.slice(0, run.tried.seen.read ?? 0) } });
    if (!run) conflicts.push(`The reference does not end well on the sample ${name}.`);
    else if (!agreeing && drawCount(run.tried.seen) === 0)
      conflicts.push(`The sample ${name} shows "${missingIn(output, run)}", which the reference does not print.`);
  }
  return { runs, conflicts };
}

/** The first line of a sample's output that the run lacks. A sample may leave out prompts and what is typed. */
function missingIn(output: string | undefined, { tried }: Run<Script>): string | undefined {
  const piecesOf = (text: string): string[] => tokensOf(text.toLowerCase()).filter((token) => token.trim());
  const printed = piecesOf((tried.seen.out ?? "").replaceAll(TYPED_START, " ").replaceAll(TYPED_END, " "));
  const isSame = (a: string, b: string): boolean =>
    a === b || (isNumber(a) && Math.abs(Number(a) - Number(b)) <= 1e-9 * Math.abs(Number(a)));
  let from = 0;
  return (output ?? "").split("\n").find((line) =>
    piecesOf(line).some((piece) => {
      from = printed.findIndex((other, at) => at >= from && isSame(piece, other)) + 1;
      return from === 0;
    }),
  );
}

export async function guessedScripts(
  given: WrittenCase,
  scripts: Scripts,
  clues: Clues,
  tryout: Tryout,
): Promise<Run<Script>[]> {
  const withFiles = clues.usesFiles && Object.keys(scripts.files).length === 0 ? await madeUpFiles(scripts, clues) : [];
  if (withFiles.length > 0) return withFiles;
  const commandLines = clues.usesCommandLine ? await commandLinesFor(scripts) : [[]];
  const [args] = commandLines;
  if (!args) return [];
  const set = tryout.setOf({ ...given, args: args.length > 0 ? args : undefined, input: [] });
  const dialogues = await new Dialogues(tryout, set, clues).find();
  const found = dialogues.some(({ input }) => input.length > 0)
    ? dialogues.map(({ input, endOfInput }) => ({ args, input, endOfInput }))
    : commandLines.slice(0, dialogues.length > 0 ? undefined : 0).map((words) => ({ args: words, input: [] }));
  const runs: Run<Script>[] = [];
  for (const input of found) runs.push({ input, tried: await scripts.play(input) });
  // Without the files that it works on, a program can only complain, and that is not the assignment.
  const writes = clues.usesFiles && runs[0] && (await writtenFiles(runs[0].input, scripts, clues));
  return clues.usesFiles && !writes && Object.keys(scripts.files).length === 0 ? [] : runs;
}

/** The data files that the reference names, and that lie beside it. */
export function filesBeside({ fileNames }: Clues, tryout: Tryout): Record<string, { from: string }> | undefined {
  const paths = fileNames.map((name) => [name, { from: join(dirname(tryout.firstFile), name) }] as const);
  const there = paths.filter(([, { from }]) => existsSync(from));
  return there.length > 0 ? Object.fromEntries(there) : undefined;
}

/** Of the files that the reference or the script names, those that the run makes or changes. */
export async function writtenFiles(script: Script, scripts: Scripts, clues: Clues): Promise<string[] | undefined> {
  const typed = [...script.args, ...script.input].filter(isFileName);
  const names = clues.writesFiles ? [...new Set([...clues.fileNames, ...typed])] : [];
  if (names.length === 0) return undefined;
  const { seen } = await scripts.play(script, names);
  const before = { ...scripts.files, ...script.files };
  const changed = names.filter((name) => (seen.files?.[name] ?? before[name]) !== before[name]);
  return changed.length > 0 ? changed : undefined;
}

/** Runs on files of numbers or of words, if the program's output depends on what the file holds. */
async function madeUpFiles(scripts: Scripts, { fileNames: [name = "data.txt"] }: Clues): Promise<Run<Script>[]> {
  const ways = [
    [[], []],
    [[], [name]],
    [[name], []],
  ];
  for (const texts of MADE_UP_FILES.toReversed())
    for (const [args = [], input = []] of ways) {
      const runs: Run<Script>[] = [];
      for (const script of texts.map((text) => ({ args, input, files: { [name]: text } })))
        runs.push({ input: script, tried: await scripts.play(script) });
      const outputs = new Set(runs.map(({ tried }) => withoutTyping(tried.seen.out ?? "")));
      if (outputs.size > 1 && runs.every(({ tried }) => tried.ending === "fine")) return runs;
    }
  return [];
}

/** Command lines of the first kind and length for which the output depends on the words. */
async function commandLinesFor(scripts: Scripts): Promise<string[][]> {
  const play = (args: string[] = []) => scripts.play({ args, input: [] });
  for (const words of COMMAND_LINES) {
    const found: string[][] = [];
    for (const count of [1, 2, 3]) {
      const lines = range(4).map((from) => words.slice(from, from + count));
      const tried = [];
      for (const args of lines) tried.push(await play(args));
      const works = tried.every(({ ending, seen }) => (ending === "fine" || ending === "asks") && !seen.exit);
      const outputs = new Set(tried.map(({ seen }) => seen.out));
      // A word that makes no difference is one more than the program takes.
      const shorter = await play(words.slice(0, count - 1));
      if (works && outputs.size > 1 && shorter.seen.out !== tried[0]?.seen.out) found.push(...lines);
    }
    const isForText = (await play(COMMAND_LINES[1]?.slice(0, found[0]?.length))).ending === "fine";
    if (found.length > 0 && (words === COMMAND_LINES[1] || !isForText)) return found;
  }
  return [];
}

export function isFileName(text: string): boolean {
  return /^[\w-]+\.[a-z]{2,4}$/.test(text);
}
