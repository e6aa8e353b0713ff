import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { setupOf } from "../../grading/cases/setup.ts";
import { stretchesOf } from "../../grading/compare/prompts.ts";
import { range } from "../../model/domains.ts";
import { drawCount } from "../../model/protocol.ts";
import { withoutTyping } from "../../model/transcript.ts";
import type { WrittenCase, WrittenItem } from "../../spec/schema.ts";
import { oneOrMore } from "./calls.ts";
import type { Clues } from "./clues.ts";
import { type Dialogue, Dialogues } from "./dialogues.ts";
import type { RandomSources } from "./randomness.ts";
import type { Tried, Tryout } from "./tryout.ts";

/** An item for a method, or why it has none. There may be both, where the item covers only some of it. */
export interface Drafted {
  item?: WrittenItem;
  /** It follows the method's name in a sentence. */
  gap?: string;
}

const COMMAND_LINES = [
  [3, 4, 5, 12, 7, 2],
  ["apple", "Level", "noon", "banana", "x", "pear"],
];
const GAMES = 30;
/** A script must fit so many seeds before it is taken to fit all. */
const REPLAYS = 200;

/** Drafts the item of a `main`, or of a method that reads input. `start` is the case that calls it. */
export async function draftProgram(
  start: WrittenCase,
  clues: Clues,
  tryout: Tryout,
  sources: RandomSources,
): Promise<Drafted> {
  const around = { ...start, ...(await filesFor(start, clues, tryout)) };
  const gaps = clues.usesFiles && !around.files && !around.writes ? ['uses files. Give it "files" and "writes".'] : [];
  const commandLines = clues.usesCommandLine ? await commandLinesFor(around, tryout) : [];
  if (clues.usesCommandLine && commandLines.length === 0)
    gaps.push('uses its command line. Give it cases with "args".');
  // Without what it works on, a program can only complain, and that is not the assignment.
  if (gaps.length > 0) return { gap: gaps.join(" It ") };

  const first = { ...around, args: commandLines[0]?.args };
  const set = tryout.setOf({ ...first, input: [] });
  const dialogues = await new Dialogues(tryout, set, clues).find();
  if (dialogues.length === 0)
    return {
      gap: 'did not end well with any input that was tried. Give it cases with "input", or use "rollgrade record".',
    };
  const output = toleranceFor(dialogues);
  const endOfInput = dialogues[0]?.endOfInput;
  const asCase = ({ input }: Dialogue): WrittenCase => ({ args: first.args, input: input.map(asWritten) });
  const reads = dialogues.some(({ input }) => input.length > 0);
  if (!dialogues.some(({ seen }) => drawCount(seen) > 0)) {
    if (!reads && !around.writes && dialogues.every(({ seen }) => !seen.out))
      return { gap: "prints nothing, so there is nothing to compare." };
    const cases = reads || commandLines.length === 0 ? dialogues.map(asCase) : commandLines;
    const gap = dialogues.some(readsSeveralAtOnce)
      ? "reads several values after one prompt, and is given each on a line of its own. If they share a line, join them."
      : undefined;
    return { item: { ...around, output, endOfInput, ...oneOrMore(cases) }, gap };
  }

  const setupFor = ({ input, seed }: Pick<Dialogue, "input" | "seed">) => ({
    ...setupOf(set, 0, []),
    input,
    seed,
    thenEnd: endOfInput,
  });
  const traced = await tryout.runWith(set, dialogues.map(setupFor), true);
  const seeded = reads
    ? { cases: dialogues.map((one) => ({ ...asCase(one), seed: one.seed })) }
    : { args: first.args, seed: 1, repeat: GAMES };
  if (traced.every(({ seen }) => sources.steerAllOf(seen)))
    return { item: { ...around, output, endOfInput, ...seeded } };
  const middle = dialogues[dialogues.length >> 1] as Dialogue;
  const again = await tryout.runWith(
    set,
    range(REPLAYS).map((seed) => setupFor({ ...middle, seed })),
  );
  if (again.every(({ ending, seen }) => ending === "fine" && seen.read === middle.seen.read))
    return { item: { ...around, endOfInput, ...asCase(middle), distribution: true } };
  return {
    item: { ...around, output, endOfInput, ...seeded },
    gap: 'draws random numbers itself, so a student with another formula is flagged for review. Draw in a public method of its own, or see "dice".',
  };
}

/** The data files that lie beside the reference, and the files that it writes. */
async function filesFor(
  start: WrittenCase,
  { fileNames }: Clues,
  tryout: Tryout,
): Promise<Pick<WrittenCase, "files" | "writes">> {
  const folder = dirname(tryout.firstFile);
  const there = fileNames.filter((name) => existsSync(join(folder, name)));
  const files = there.length > 0 ? there.map((name) => join(folder, name)) : undefined;
  if (fileNames.length === 0) return {};
  const { seen } = await tryout.runOne({ ...start, files, writes: fileNames, input: Array(8).fill(3) });
  const given = tryout.setOf({ ...start, files, input: [] }).files ?? {};
  const writes = fileNames.filter((name) => (seen.files?.[name] ?? given[name]) !== given[name]);
  return { files, writes: writes.length > 0 ? writes : undefined };
}

/** Command lines of the first kind and length for which the output depends on the words. */
async function commandLinesFor(around: WrittenCase, tryout: Tryout): Promise<WrittenCase[]> {
  for (const words of COMMAND_LINES) {
    const found: WrittenCase[] = [];
    for (const count of [1, 2, 3]) {
      const cases = range(4).map((from) => ({ args: words.slice(from, from + count) }));
      const tried: Tried[] = [];
      for (const one of cases) tried.push(await tryout.runOne({ ...around, ...one }));
      const works = tried.every(({ ending, seen }) => (ending === "fine" || ending === "asks") && !seen.exit);
      const outputs = new Set(tried.map(({ seen }) => seen.out));
      // A word that makes no difference is one more than the program takes.
      const shorter = await tryout.runOne({ ...around, args: words.slice(0, count - 1) });
      if (works && outputs.size > 1 && shorter.seen.out !== tried[0]?.seen.out) found.push(...cases);
    }
    const isForText =
      (await tryout.runOne({ ...around, args: COMMAND_LINES[1]?.slice(0, found[0]?.args?.length) })).ending === "fine";
    if (found.length > 0 && (words === COMMAND_LINES[1] || !isForText)) return found;
  }
  return [];
}

/** Languages round a half in different ways, and differ in whether they print 5 or 5.0. */
export function toleranceFor(tried: Tried[]): WrittenCase["output"] {
  const texts = tried.flatMap(({ seen }) => [
    withoutTyping(seen.out ?? ""),
    ...seen.values.filter((value) => typeof value === "string"),
  ]);
  const places = texts.flatMap((text) => text.match(/(?<=\d\.)\d+/g) ?? []);
  if (places.length === 0) return undefined;
  const [{ length }] = places as [string];
  const isRounded =
    length <= 4 && places.length > 3 && places.every((digits) => digits.length === length) && places.some(Number);
  return { tolerance: isRounded ? Number(`1e-${length}`) : 0.000001 };
}

function readsSeveralAtOnce({ seen, endOfInput }: Dialogue): boolean {
  const prompts = stretchesOf(seen.out ?? "").slice(0, -1);
  return !endOfInput && prompts.some((prompt, at) => !prompt && prompts[at - 1]);
}

function asWritten(line: string): string | number {
  return String(Number(line)) === line ? Number(line) : line;
}
