import { realpathSync, statSync } from "node:fs";
import { extname, join, posix } from "node:path";
import { GraderError } from "../../model/errors.ts";
import type { PlainProgram } from "../../model/plain.ts";
import type { SourceText } from "../../model/result.ts";
import type { Spec, ToolchainSpec } from "../../model/spec.ts";
import type { Launch } from "../../sandbox/programs.ts";
import type { CompileError } from "../compile-errors.ts";
import { leftOut } from "../given.ts";
import type { Build, Language, OpenOptions } from "../language.ts";
import { building, type Files, forBuilding } from "../process-tier/build-commands.ts";
import { environmentFor, findProgram, installationsOf } from "../process-tier/installed.ts";
import { signalIn, wholeProgram } from "../process-tier/program.ts";

const PRINTING = {
  errorStream: "standard error",
  withLineBreak: "a print with a line break",
  withoutLineBreak: "a print without a line break",
};
const LINES_SHOWN = 5;

export async function openToolchain(toolchain: ToolchainSpec, { isolate }: OpenOptions): Promise<Language> {
  const { build, run } = toolchain;
  const names = [build?.[0], run[0]].flatMap((name) => (name && !isInFolder(name) ? [name] : []));
  const programs = names.map((name) => {
    const program = findProgram(name);
    if (!program)
      throw new GraderError(`The spec's toolchain needs ${name}, and none was found. Install it, and put it on PATH.`);
    return program;
  });
  // There is no flag that every program ends at, so the sandbox is tried on a shell.
  const launch: Launch = {
    program: "/bin/sh",
    trialArgs: ["-c", ":"],
    reads: installationsOf(programs),
    wantsTerminal: true,
  };
  const isolation = build && (await isolate(forBuilding({ ...launch, wantsTerminal: false })));
  const commandOf =
    ([first = "", ...args]: string[]) =>
    (folder: string, words: string[] = []) => ({
      program: programs[names.indexOf(first)] ?? join(folder, first),
      args: [...args, ...words],
      env: environmentFor(programs, folder),
    });

  async function buildProgram(sources: SourceText[], spec: Spec): Promise<Build> {
    const given = spec.given.filter(({ path }) => toolchain.files.some((ending) => path.endsWith(ending)));
    const own = sources.filter(({ path }) => !given.some((file) => file.path === posix.basename(path)));
    const { places, lacking } = placesOf(own, given, toolchain);
    const failed = (errors: CompileError[]): Build => ({ sources: own, notices: [], doubts: [], outcome: { errors } });
    const atTop = { file: own[0]?.path ?? "", line: 1, column: -1 };
    if (own.length === 0) return failed([]);
    if (lacking) return failed([{ ...atTop, message: `The program starts in ${lacking}, and no file has that name.` }]);
    let files: Files = Object.fromEntries([...own, ...given].map((file) => [places.get(file) ?? file.path, file.text]));
    if (build && isolation) {
      const built = await building(isolation, (runBuild) => runBuild(commandOf(build), files));
      const message =
        withOwnNames(built.log, places).trim().split("\n").slice(0, LINES_SHOWN).join("\n") || "The build failed.";
      if (!built.ok) return failed([{ ...atTop, ...placeIn(built.log, places), message }]);
      // A build's own caches lie in hidden folders, since the folder is its home.
      files = Object.fromEntries(Object.entries(built.files).filter(([name]) => !name.startsWith(".")));
    }
    const plain: PlainProgram = { files, command: commandOf(run), problemIn: ({ exit }) => signalIn(exit) };
    const outcome = wholeProgram({ plain, sources: own, printing: PRINTING }, spec);
    return { sources: own, notices: leftOut(sources, own, given), doubts: [], outcome };
  }

  return {
    version: programs
      .map((program) => `${realpathSync(program)} of ${statSync(program).mtime.toISOString()}`)
      .join(", "),
    launch: () => launch,
    warmUp: () => {},
    build: buildProgram,
    close: async () => {},
  };
}

/** A command such as `./main` is one that the build has made. */
function isInFolder(name: string): boolean {
  return name.includes("/") && !name.startsWith("/");
}

/**
 * Where each of the student's files goes: the folder that holds them all is left out, and a file that the commands name
 * may have any name if it is the only one of its kind.
 */
function placesOf(
  own: SourceText[],
  given: SourceText[],
  { files, build = [], run }: ToolchainSpec,
): { places: Map<SourceText, string>; lacking?: string } {
  let folder = posix.dirname(own[0]?.path ?? "");
  while (folder !== "." && !own.every(({ path }) => path.startsWith(`${folder}/`))) folder = posix.dirname(folder);
  const places = new Map(own.map((file) => [file, posix.relative(folder, file.path)]));
  const named = (build.length > 0 ? build : run)
    .map((word) => posix.normalize(word))
    .filter((word) => /^[\w][\w./-]*$/.test(word) && files.includes(extname(word)));
  for (const name of named) {
    if ([...places.values(), ...given.map(({ path }) => path)].includes(name)) continue;
    const spare = own.filter(
      (file) => extname(file.path).toLowerCase() === extname(name) && !named.includes(places.get(file) ?? ""),
    );
    const meant =
      spare.length === 1 ? spare[0] : spare.find((file) => places.get(file)?.toLowerCase() === name.toLowerCase());
    if (!meant) return { places, lacking: name };
    places.set(meant, name);
  }
  return { places };
}

/** A file that was renamed for the commands is known to the student only by the name that they gave it. */
function withOwnNames(log: string, places: Map<SourceText, string>): string {
  const paths = new Map([...places].map(([{ path }, place]) => [place, path]));
  return log.replace(/[\w./-]*\w/g, (name) => paths.get(posix.normalize(name)) ?? name);
}

/** The first place in the student's files that a log names, as `main.go:3` or `main.pl line 3`. */
function placeIn(log: string, places: Map<SourceText, string>): Pick<CompileError, "file" | "line"> | undefined {
  for (const [, name, line] of log.matchAll(/([\w./-]+)"?(?::|\(|,? line )(\d+)/g))
    for (const [{ path }, place] of places)
      if (posix.normalize(name ?? "") === place) return { file: path, line: Number(line) };
  return undefined;
}
