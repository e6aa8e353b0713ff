import { randomInt } from "node:crypto";
import { UsageError } from "../errors.ts";
import { describeProblem } from "../judge/problems.ts";
import { stemOf } from "../languages/language.ts";
import { withReference } from "../plan/reference.ts";
import { faceAt, levelFor, seededLevel } from "../run/levels.ts";
import type { Observation } from "../run/protocol.ts";
import { programOf } from "../spec/signature.ts";
import type { Spec } from "../spec/spec.ts";
import { reword } from "../spec/transcript.ts";
import { Workshop, type WorkshopOptions } from "../workshop.ts";

export interface PlayOptions extends WorkshopOptions {
  /** Faces to throw first. The seed decides any after them. */
  rolls?: number[];
  seed?: number;
  /** Shows more of the game. What was typed is marked as in a transcript. */
  show(output: string): void;
  /** The player's next line, or undefined at the end of the input. */
  ask(): Promise<string | undefined>;
}

export interface Game {
  output: string;
  seed: number;
  faces: number[];
  /** The input ended before the game did. */
  cutShort: boolean;
}

const SPARE_DRAWS = 2000;

/**
 * Plays the reference, or a given tester if the reference has no `main`. With its draws fixed a game always goes
 * the same way, so it is simply run again from the start with each new answer.
 */
export async function play(spec: Spec, options: PlayOptions): Promise<Game> {
  const { rolls = [], seed = randomInt(100_000), show, ask } = options;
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
  const programs = [spec.className, ...spec.given.map(({ path }) => stemOf(path))].map(programOf);

  const workshop = new Workshop(options);
  const game = withReference({ ...spec, givenCalls: programs.slice(1) }, workshop, async (program, session) => {
    const call = programs.find((key) => program.bindings[key]);
    if (!call) throw new UsageError(`The spec ${spec.name} has no main method, so there is nothing to play.`);
    const steps = [{ expression: { call, args: [{ value: [] }] } }];
    const input: string[] = [];
    for (let shown = 0, cutShort = false; ; ) {
      const { lines } = await session.run({
        steps,
        domains: [],
        showDraws: true,
        cases: [{ at: 0, input, stream, seed, thenEnd: cutShort }],
      });
      const { out = "", problems: [problem] = [], draws = [] } = JSON.parse(lines[0] ?? "{}") as Observation;
      const wantsMore = !cutShort && problem?.kind === "starved";
      const output = reword(out, spec.output.reword);
      show(output.slice(shown));
      shown = output.length;
      if (!wantsMore) {
        if (problem && !cutShort)
          throw new UsageError(
            `The reference ${describeProblem(problem, spec.limits, program.locate(problem.frames ?? []))}.`,
          );
        const drawn = stream.slice(
          0,
          draws.reduce((total, count) => total + count, 0),
        );
        return { output, seed, cutShort, faces: faces ? drawn.map((level) => faceAt(level, faces)) : [] };
      }
      const line = await ask();
      if (line === undefined) cutShort = true;
      else input.push(line);
    }
  });
  return game.finally(() => workshop.close());
}
