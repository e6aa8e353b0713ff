import { readFileSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { release } from "node:os";
import { join } from "node:path";
import { GraderError } from "../../model/errors.ts";
import type { Isolation } from "../../sandbox/isolation.ts";
import { runTool } from "../../sandbox/process.ts";
import type { Launch } from "../../sandbox/programs.ts";
import { executable } from "../../sandbox/programs.ts";
import { cachedFolder } from "../../support/cache-folder.ts";
import { digest } from "../../support/digest.ts";
import { packageRoot } from "../../support/places.ts";
import { type Built, building, type Files, type RunBuild } from "../process-tier/build-commands.ts";
import { environmentFor, findProgram, installationsOf } from "../process-tier/installed.ts";
import type { Dialect } from "./files.ts";
import { sanitizerEnvironment } from "./sanitizers.ts";

export interface Compiler {
  program: string;
  version: string;
  launch: Launch;
  compile(run: RunBuild, args: string[], files: Files): Promise<Built>;
}

/** What has been tried on a compiler, and what every build links in. */
export interface Abilities {
  /** Empty if the sanitizers do not work here. */
  sanitizerFlags: string[];
  findsLeaks: boolean;
  /** It can give a value to each variable that is declared without one. */
  canFill: boolean;
  runtime: Uint8Array;
}

export const BINARY = executable("rollgrade-program");
export const RUNTIME_OBJECT = "rollgrade-runtime.o";

const HOW_TO_GET =
  'Install gcc or clang ("sudo apt install g++", "xcode-select --install" or "winget install BrechtSanders.WinLibs.POSIX.UCRT"), and put it on PATH.';

const SANITIZER_FLAGS = [
  ...["-fsanitize=address,undefined", "-fsanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"],
  // These are undefined by the standard, but harmless and common in right programs: `int a[n]` for no items, `1 << 31`.
  "-fno-sanitize=vla-bound,nonnull-attribute,shift-base,pointer-overflow",
  // On recent kernels, a program that can be loaded anywhere sometimes lands in the sanitizer's own memory.
  ...(process.platform === "linux" ? ["-no-pie"] : []),
];

/**
 * What a variable without a value holds must not be left to luck. It is nonsense where faults are looked for, so that
 * this one shows, and otherwise 0.
 */
export function fillFlag(isSanitized: boolean): string {
  return `-ftrivial-auto-var-init=${isSanitized ? "pattern" : "zero"}`;
}

export function runtimeFile(name: string): string {
  return readFileSync(join(packageRoot, "src", "languages", "c", "runtime", name), "utf8");
}

/** The compiler that CC or CXX names, or else the first of the usual ones on PATH. */
export async function findCompiler({ title, variable, compilers }: Dialect): Promise<Compiler> {
  for (const name of [process.env[variable] || [], compilers].flat()) {
    const program = findProgram(name);
    const asked = program ? await runTool({ program, args: ["--version"] }, { withEnvironment: true }) : undefined;
    if (!program || !asked?.ok) continue;
    const version = asked.output.split("\n")[0]?.trim() ?? "";
    // Both then count a tab as one column, as the reports do.
    const always = [
      "-fdiagnostics-color=never",
      ...(/clang/i.test(version) ? ["-Qunused-arguments"] : ["-ftabstop=1"]),
    ];
    return {
      program,
      version,
      launch: { program, trialArgs: ["--version"], reads: installationsOf([program]) },
      compile: (run, args, files) =>
        run(
          (folder) => ({
            program,
            args: [...always, ...args],
            env: { ...environmentFor([program], folder), LC_ALL: "C" },
          }),
          files,
        ),
    };
  }
  throw new GraderError(`${title} submissions need a compiler, and none was found. ${HOW_TO_GET}`);
}

/** Sanitizers can be installed and still not work, so a faulty program is built and run, once for each machine. */
export async function abilitiesOf(compiler: Compiler, { language }: Dialect, isolation: Isolation): Promise<Abilities> {
  const sources = { "runtime.c": runtimeFile("runtime.c"), "probe.c": runtimeFile("probe.c") };
  const key = [
    compiler.program,
    compiler.version,
    isolation.name,
    release(),
    sources,
    SANITIZER_FLAGS,
    fillFlag(false),
  ];
  const folder = await cachedFolder(`c-${digest(key)}`, (empty) =>
    building(isolation, async (run) => {
      const args = ["-x", language, "-c", "-fPIC", "runtime.c", "-o", RUNTIME_OBJECT];
      const { files, log } = await compiler.compile(run, args, sources);
      if (!files[RUNTIME_OBJECT])
        throw new GraderError(`${compiler.program} cannot build a program here: ${log.trim()}`);
      await writeFile(join(empty, RUNTIME_OBJECT), files[RUNTIME_OBJECT]);
      const { ok: canFill } = await compiler.compile(run, ["-Werror", fillFlag(false), ...args], sources);
      const sanitizers = await trySanitizers(compiler, language, run, sources);
      await writeFile(join(empty, "abilities.json"), JSON.stringify({ canFill, ...sanitizers }));
    }),
  );
  const tried = JSON.parse(await readFile(join(folder, "abilities.json"), "utf8")) as Omit<Abilities, "runtime">;
  return { ...tried, runtime: await readFile(join(folder, RUNTIME_OBJECT)) };
}

async function trySanitizers(
  compiler: Compiler,
  language: string,
  run: RunBuild,
  sources: Files,
): Promise<Pick<Abilities, "sanitizerFlags" | "findsLeaks">> {
  const args = ["-g", ...SANITIZER_FLAGS, "-x", language, "probe.c", "-o", BINARY];
  const { ok, files } = await compiler.compile(run, args, sources);
  for (const findsLeaks of ok ? [true, false] : []) {
    const env = sanitizerEnvironment({ findsLeaks, namesLines: false });
    const { log } = await run((folder) => ({ program: join(folder, BINARY), args: [], env }), files);
    const signs = ["heap-buffer-overflow", "ran ", ...(findsLeaks ? ["detected memory leaks"] : [])];
    if (signs.every((sign) => log.includes(sign))) return { sanitizerFlags: SANITIZER_FLAGS, findsLeaks };
  }
  return { sanitizerFlags: [], findsLeaks: false };
}
