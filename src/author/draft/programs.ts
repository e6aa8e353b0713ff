import { setupOf } from "../../grading/cases/setup.ts";
import { stretchesOf } from "../../grading/compare/prompts/stretches.ts";
import { range } from "../../model/domains.ts";
import { drawCount } from "../../model/protocol.ts";
import { withoutTyping } from "../../model/transcript.ts";
import type { WrittenCase, WrittenItem } from "../../spec/schema.ts";
import { oneOrMore } from "./calls.ts";
import type { Clues } from "./clues.ts";
import { filesBeside, guessedScripts, sampleScripts, writtenFiles } from "./first-runs.ts";
import type { RandomSources } from "./randomness.ts";
import type { Sample } from "./samples.ts";
import { type Dialogue, Dialogues } from "./search/dialogues.ts";
import { type Script, Scripts } from "./search/scripts.ts";
import { type Run, steer } from "./search/steer.ts";
import type { Ask, Tried, Tryout } from "./tryout.ts";
import { askAboutBlank } from "./varied-calls.ts";

/** An item for a method, or why it has none. There may be both, where the item covers only some of it. */
export interface Drafted {
  item?: WrittenItem;
  /** It follows the method's name in a sentence. */
  gap?: string;
  /** Nothing can show that it was written, so students need not write it. */
  isIdle?: boolean;
  /** The samples that the reference does not agree with, as sentences. */
  conflicts?: string[];
  /** For an item whose cases come from examples: whether a further case stays within what those show. */
  admits?(written: WrittenCase): Promise<boolean>;
}

export interface ProgramContext {
  clues: Clues;
  tryout: Tryout;
  sources: RandomSources;
  ask: Ask;
}

const WANTED_RUNS = { ofSamples: 30, ofGuesses: 16 };
const GAMES = 30;
/** A script must fit so many seeds before it is taken to fit all. */
const REPLAYS = 200;
const NO_RUN = "did not end well with any input that was tried. Put a run from the handout into --samples.";

/** Drafts the item of a `main`, or of a method that reads input. `start` is the case that calls it. */
export async function draftProgram(start: WrittenCase, samples: Sample[], context: ProgramContext): Promise<Drafted> {
  const { clues, tryout, ask } = context;
  const given = { ...start, files: filesBeside(clues, tryout) };
  const scripts = new Scripts(tryout, tryout.setOf({ ...given, input: [] }), clues);
  const { runs, conflicts } = await sampleScripts(samples, scripts, clues);
  // Where there are several programs, a sample that one of them cannot run is meant for another.
  const told = { conflicts: start.program ? [] : conflicts };
  const hasExamples = runs.length > 0;
  const seeds = hasExamples ? runs : await guessedScripts(given, scripts, clues, tryout);
  const [first] = seeds;
  if (!first) return { ...told, gap: NO_RUN };
  if (seeds.some(({ tried }) => drawCount(tried.seen) > 0)) return draftGames(given, seeds, hasExamples, context);

  await scripts.learn(seeds);
  const chosen = await steer(seeds, scripts, {
    ...{ clues, hasExamples, chance: tryout.chance },
    wanted: Math.max(seeds.length, hasExamples ? WANTED_RUNS.ofSamples : WANTED_RUNS.ofGuesses),
    demandsBlank: (values) => askAboutBlank(values, "the program", tryout, ask),
    demandsComplaint: (line) =>
      ask(`For input that no sample shows, the program prints "${line}". Does the handout ask for that?`),
  });
  const endOfInput = chosen.some(({ input }) => input.endOfInput) || undefined;
  const cases: WrittenCase[] = [];
  for (const { input: script } of chosen) {
    const writes = await writtenFiles(script, scripts, clues);
    cases.push({ ...caseOf(script, given), writes });
  }
  const tried = chosen.map((run) => run.tried);
  if (cases.every(({ writes }) => !writes) && tried.every(({ seen }) => !seen.out && seen.values.at(-1) === null))
    return { ...told, gap: "prints nothing, so there is nothing to compare." };
  const joins =
    "reads several values after one prompt, and is given each on a line of its own. If they share a line, show that in --samples.";
  const admits = ({ args = [], input = [], files }: WrittenCase): Promise<boolean> =>
    files ? Promise.resolve(false) : scripts.admits({ args: args.map(String), input: input.map(String), endOfInput });
  return {
    ...told,
    item: { ...given, output: toleranceFor(tried, clues), endOfInput, ...oneOrMore(cases) },
    gap: !hasExamples && !endOfInput && tried.some(readsSeveralAtOnce) ? joins : undefined,
    admits: hasExamples || first.input.files ? admits : undefined,
  };
}

/** A case that names files of its own no longer has those of its item, so it repeats them. */
function caseOf({ args, input, files }: Script, given: WrittenCase): WrittenCase {
  return {
    args: args.length > 0 ? args.map(asWritten) : undefined,
    input: input.length > 0 || args.length === 0 ? input.map(asWritten) : undefined,
    files: files && { ...given.files, ...files },
  };
}

/** The item of a program that draws random numbers. A sample's answers fit only its own draws, so new ones are found. */
async function draftGames(
  given: WrittenCase,
  seeds: Run<Script>[],
  hasExamples: boolean,
  context: ProgramContext,
): Promise<Drafted> {
  const { clues, tryout, sources } = context;
  const { args } = caseOf(seeds[0]?.input as Script, given);
  const set = tryout.setOf({ ...given, args, input: [] });
  const dialogues = await new Dialogues(tryout, set, clues).find();
  const output = toleranceFor(dialogues, clues);
  const endOfInput = dialogues[0]?.endOfInput ?? seeds[0]?.input.endOfInput;
  const asCase = ({ input }: Pick<Dialogue, "input">): WrittenCase => ({ args, input: input.map(asWritten) });
  const reads = dialogues.some(({ input }) => input.length > 0);
  const setupFor = ({ input, seed }: Pick<Dialogue, "input" | "seed">) => ({
    ...setupOf(set, 0, []),
    input,
    seed,
    thenEnd: endOfInput,
  });
  const traced = await tryout.runWith(set, dialogues.map(setupFor), true);
  const seeded = reads
    ? { cases: dialogues.map((one) => ({ ...asCase(one), seed: one.seed })) }
    : { args, seed: 1, repeat: GAMES };
  if (traced.length > 0 && traced.every(({ seen }) => sources.steerAllOf(seen)))
    return { item: { ...given, output, endOfInput, ...seeded } };
  // The handout's own run comes first, if its answers fit whatever is drawn.
  const samples = seeds.map(({ input: { input } }) => ({ input })).sort((a, b) => b.input.length - a.input.length);
  for (const { input } of [
    ...samples.slice(0, hasExamples ? 1 : 0),
    ...dialogues.slice(dialogues.length >> 1).slice(0, 1),
  ]) {
    const again = await tryout.runWith(
      set,
      range(REPLAYS).map((seed) => setupFor({ input, seed })),
    );
    if (again.every(({ ending, seen }) => ending === "fine" && (seen.read ?? 0) === input.length))
      return { item: { ...given, endOfInput, ...asCase({ input }), distribution: true } };
  }
  if (dialogues.length === 0) return { gap: NO_RUN };
  return {
    item: { ...given, output, endOfInput, ...seeded },
    gap: 'draws random numbers itself, so a student with another formula is flagged for review. Draw in a public method of its own and use --kind both, or see "dice".',
  };
}

/** Right programs round a half in different ways, and differ in whether they print 5 or 5.0. */
export function toleranceFor(tried: Tried[], { computesReals }: Clues): WrittenCase["output"] {
  const texts = tried.flatMap(({ seen }) => [
    withoutTyping(seen.out ?? ""),
    ...seen.values.filter((value) => typeof value === "string"),
  ]);
  const places = texts.flatMap((text) => text.match(/(?<=\d\.)\d+/g) ?? []);
  if (places.length === 0) return undefined;
  const [{ length }] = places as [string];
  const isRounded =
    length <= 4 && places.length > 3 && places.every((digits) => digits.length === length) && places.some(Number);
  if (isRounded && !computesReals) return undefined;
  return isRounded ? { tolerance: Number(`1e-${length}`), rounded: true } : { tolerance: 0.000001 };
}

function readsSeveralAtOnce({ seen }: Tried): boolean {
  const prompts = stretchesOf(seen.out ?? "").slice(0, -1);
  return prompts.some((prompt, at) => !prompt && prompts[at - 1]);
}

function asWritten(line: string): string | number {
  return String(Number(line)) === line ? Number(line) : line;
}
