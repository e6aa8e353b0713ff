import { createInterface } from "node:readline";
import type { Argv } from "yargs";
import type { Game } from "../author/play.ts";
import { UsageError } from "../model/errors.ts";
import type { Spec } from "../model/spec.ts";
import { builtInNames, locateSpec } from "../spec/locate.ts";
import { say, specFlag, wholeNumber } from "./flags.ts";

const gameFlags = {
  seed: { type: "string", requiresArg: true, conflicts: "rolls", describe: "Throw the dice of this seed" },
  rolls: { type: "string", requiresArg: true, describe: "Throw these faces first, as in 1,1,2,3,4" },
  args: { type: "string", requiresArg: true, describe: 'The command line of main, as in --args "3 4"' },
  program: { type: "string", requiresArg: true, describe: "The class to run, where there are several" },
} as const;

export function addPlay(cli: Argv): void {
  cli.command(
    "play",
    "Play a spec's reference",
    (flags) => flags.options({ spec: { ...specFlag, defaultDescription: "the built-in game" }, ...gameFlags }),
    async (flags) => {
      const { loadSpec } = await import("../spec/load.ts");
      const specs = await Promise.all((flags.spec === undefined ? builtInNames() : [flags.spec]).map(loadSpec));
      const spec = specs.find(({ methods }) => methods.some(({ name }) => name === "main")) ?? specs[0];
      await playAtTerminal(spec as Spec, flags, process.stdout);
    },
  );
}

export function addRecord(cli: Argv): void {
  cli.command(
    "record",
    "Play a spec's reference, and add the game to its rubric as a transcript",
    (flags) =>
      flags.options({
        spec: { ...specFlag, demandOption: true },
        ...gameFlags,
        item: {
          type: "string",
          requiresArg: true,
          defaultDescription: "main if that has parts, or else games",
          describe: "The item that the game becomes a part of, or item/part",
        },
        points: { type: "number", requiresArg: true, default: 1 },
        print: { type: "boolean", describe: "Print the YAML, and leave the spec as it is" },
      }),
    async (flags) => {
      const [{ loadSpec }, { gameAsYaml, keysForGame, saveGame }] = await Promise.all([
        import("../spec/load.ts"),
        import("../author/record.ts"),
      ]);
      if (!(flags.points >= 0)) throw new UsageError("--points must be a number, 0 or more.");
      const spec = await loadSpec(flags.spec);
      const keys = keysForGame(spec, flags.item);
      const game = await playAtTerminal(spec, flags, process.stderr);
      if (flags.print || builtInNames().includes(flags.spec)) {
        process.stdout.write(gameAsYaml(keys, flags.points, game));
        return;
      }
      await saveGame(locateSpec(flags.spec), keys, flags.points, game);
      say(`\nSaved as ${keys[1]}/${keys[3]} in ${locateSpec(flags.spec)}.`);
    },
  );
}

async function playAtTerminal(
  spec: Spec,
  flags: { seed?: string; rolls?: string; args?: string; program?: string },
  screen: NodeJS.WriteStream,
): Promise<Game> {
  const [{ play }, { onScreen, withoutTyping }] = await Promise.all([
    import("../author/play.ts"),
    import("../model/transcript.ts"),
  ]);
  const seed = wholeNumber("--seed", flags.seed, 0);
  const rolls = flags.rolls
    ?.split(/[\s,;]+/)
    .filter(Boolean)
    .map((face) => wholeNumber("A face in --rolls", face, 1) ?? 1);
  const reader = createInterface({ input: process.stdin, terminal: false, crlfDelay: Number.POSITIVE_INFINITY });
  const lines = reader[Symbol.asyncIterator]();
  return play(spec, {
    seed,
    rolls,
    args: flags.args?.match(/"[^"]*"|'[^']*'|\S+/g)?.map((word) => word.replace(/^(["'])(.*)\1$/, "$2")),
    program: flags.program,
    onSlowStart: say,
    // A terminal has already shown what was typed.
    show: (output) => screen.write(process.stdin.isTTY ? withoutTyping(output) : onScreen(output)),
    ask: async () => (await lines.next()).value?.replace(/^\uFEFF/, ""),
  }).finally(() => reader.close());
}
