import { randomInt } from "node:crypto";
import { describeProblem } from "../grading/describe/problems.ts";
import { withReference } from "../grading/plan/reference.ts";
import { type ToolchainOptions, Toolchains } from "../grading/toolchains.ts";
import { stemOf } from "../languages/given.ts";
import { UsageError } from "../model/errors.ts";
import { faceAt, levelFor, seededLevel } from "../model/levels.ts";
import { drawCount, parseObservation } from "../model/protocol.ts";
import { programOf } from "../model/signature.ts";
import type { Spec } from "../model/spec.ts";
import { reword } from "../model/transcript.ts";

export interface PlayOptions extends ToolchainOptions {
  /** Faces to throw first. The seed decides any after them. */
  rolls?: number[];
  seed?: number;
  /** The command line of `main`. */
  args?: string[];
  /** The class to run, where the reference has several programs. */
  program?: string;
  /** Shows more of the game. What was typed is marked as in a transcript. */
  show(output: string): void;
  /** The player's next line, or undefined at the end of the input. */
  ask(): Promise<string | undefined>;
}

export interface Game {
  output: string;
  seed: number;
  faces: number[];
  args?: string[];
  program?: string;
  /** The program read to the end of its input, and then ended as it should. */
  endOfInput?: boolean;
  /** The input ended before the game did. */
  cutShort: boolean;
}

const SPARE_DRAWS = 2000;

/**
 * Plays the reference, or a given tester if the reference has no `main`. With its draws fixed a game always goes
 * the same way, so it is simply run again from the start with each new answer.
 */
export async function play(spec: Spec, options: PlayOptions): Promise<Game> {
  const { rolls = [], seed = randomInt(100_000), args = [], show, ask } = options;
  const faces = spec.dice?.faces ?? 0;
  if (rolls.length > 0 && !faces)
    throw new UsageError(`The spec ${spec.name} has no dice to steer. Leave out --rolls.`);
  const wrong = rolls.find((face) => !Number.isInteger(face) || face < 1 || face > faces);
  if (wrong !== undefined)
    throw new UsageError(`${wrong} is not a face. Give --rolls numbers from 1 to ${faces}, with commas between.`);
  const stream = [
    ...rolls.map((face) => levelFor(face, faces)),
    ...Array.from({ length: SPARE_DRAWS }, (_, at) => seededLevel(seed, at)),
  ];
  const testers = spec.given.map(({ path }) => programOf(stemOf(path)));
  const programs = options.program
    ? [programOf(options.program)]
    : [...spec.classes.map(({ name }) => programOf(name)), ...testers];
  const files = dataFilesOf(spec);

  const toolchains = new Toolchains(options);
  const game = withReference({ ...spec, givenCalls: testers }, toolchains, async (program, session) => {
    const call = programs.find((key) => program.bindings[key]);
    if (!call)
      throw new UsageError(
        `The spec ${spec.name} has no main method${options.program ? ` in ${options.program}` : ""}, so there is nothing to play.`,
      );
    const steps = [{ expression: { call, args: [{ value: args }] } }];
    const input: string[] = [];
    for (let shown = 0, cutShort = false; ; ) {
      const { lines } = await session.run({
        steps,
        domains: [],
        showDraws: true,
        cases: [{ at: 0, input, levels: [stream], seed, files, thenEnd: cutShort }],
      });
      const { out = "", problems: [problem] = [], draws } = parseObservation(lines[0]);
      const wantsMore = !cutShort && problem?.kind === "starved";
      const output = reword(out, spec.output.reword);
      show(output.slice(shown));
      shown = output.length;
      if (!wantsMore) {
        if (problem && !cutShort)
          throw new UsageError(
            `The reference ${describeProblem(problem, spec.limits, program.locate(problem.frames ?? []))}.`,
          );
        const drawn = stream.slice(0, drawCount({ draws }));
        return {
          output,
          seed,
          args,
          program: options.program,
          endOfInput: cutShort && !problem && input.length > 0,
          cutShort,
          faces: faces ? drawn.map((level) => faceAt(level, faces)) : [],
        };
      }
      const line = await ask();
      if (line === undefined) cutShort = true;
      else input.push(line);
    }
  });
  return game.finally(() => toolchains.close());
}

/** The data files that the spec's cases have, as far as they are plain text. The first of each name is taken. */
function dataFilesOf({ caseSets }: Spec): Record<string, string> {
  const files = caseSets
    .flatMap((set) => Object.entries(set.files ?? {}))
    .filter((file): file is [string, string] => typeof file[1] === "string");
  return Object.fromEntries(files.toReversed());
}
