import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { isSource } from "../../languages/registry.ts";
import { UsageError } from "../../model/errors.ts";
import { decodeSource } from "../../support/files.ts";

/** A run from the handout, or some calls from it. */
export interface Sample {
  name: string;
  input: string[];
  args?: string[];
  output?: string;
}

export interface Samples {
  runs: Sample[];
  /** Whole paths. */
  dataFiles: string[];
  /** The whole paths of the source files that the handout comes with. */
  sourceFiles: string[];
}

export const NO_SAMPLES: Samples = { runs: [], dataFiles: [], sourceFiles: [] };

const OF_A_RUN = /\.(in|out|args)$/i;
const STARTS_PROGRAM = /^\s*(?:\S*[$%>] +)?(?:(?:java[\w-]*|python[\d.]*|py|node) +\S+|\.\/\S+)(?: |$)/;

/** Reads `1.in`, `1.args` and `1.out` as one run. Every other file of the folder is one that students are given. */
export function readSamples(folder: string): Samples {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${folder} is not a folder. Give --samples one with files such as 1.in and 1.out.`);
  const names = readdirSync(folder)
    .filter((name) => !/^\.|^(thumbs\.db|desktop\.ini)$/i.test(name) && statSync(join(folder, name)).isFile())
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  if (names.length === 0) throw new UsageError(`${folder} holds no files. Put runs such as 1.in and 1.out into it.`);
  const textOf = (stem: string, ending: string): string | undefined => {
    const name = names.find((other) => other.toLowerCase() === `${stem}.${ending}`.toLowerCase());
    return name && decodeSource(readFileSync(join(folder, name))).replace(/\r\n?/g, "\n");
  };
  const stems = names.filter((name) => OF_A_RUN.test(name)).map((name) => name.replace(OF_A_RUN, ""));
  const runs = [...new Set(stems)].map((name): Sample => {
    const [typed, command] = [textOf(name, "in"), textOf(name, "args")];
    const input = typed ? typed.replace(/\n$/, "").split("\n") : [];
    return { name, input, args: command === undefined ? undefined : argumentsIn(command), output: textOf(name, "out") };
  });
  const others = names.filter((name) => !OF_A_RUN.test(name)).map((name) => resolve(folder, name));
  return { runs, dataFiles: others.filter((path) => !isSource(path)), sourceFiles: others.filter(isSource) };
}

/** The words of a command line, without the `java Lab` or `python lab.py` that a handout puts before them. */
export function argumentsIn(command: string): string[] {
  const words = command.replace(STARTS_PROGRAM, "").match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
  return words.map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
}
