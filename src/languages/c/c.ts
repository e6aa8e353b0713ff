import { posix } from "node:path";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import type { Isolation } from "../../sandbox/isolation.ts";
import type { Grammar } from "../../syntax/grammar.ts";
import { ParsedFile } from "../../syntax/parsed-file.ts";
import type { CompileError } from "../compile-errors.ts";
import { leftOut } from "../given.ts";
import type { Build, Language, OpenOptions } from "../language.ts";
import { type Built, building, type Files, forBuilding } from "../process-tier/build-commands.ts";
import { wholeProgram } from "../process-tier/program.ts";
import { type Arrangement, arrange } from "./arrange.ts";
import {
  type Abilities,
  abilitiesOf,
  BINARY,
  type Compiler,
  fillFlag,
  findCompiler,
  RUNTIME_OBJECT,
  runtimeFile,
} from "./compiler.ts";
import { readDiagnostics, undefinedNamesIn } from "./diagnostics.ts";
import type { Dialect } from "./files.ts";
import { outlineOf } from "./grammar/outline.ts";
import { plainProgram } from "./plain.ts";

interface Tools extends Abilities {
  dialect: Dialect;
  compiler: Compiler;
  isolation: Isolation;
  grammar(): Promise<Grammar>;
}

/** Compiles and links these units, with more files and flags if need be. */
type Link = (units: string[], more?: { files?: Files; flags?: string[] }) => Promise<Built>;

const METER_HEADER = "rollgrade-meter.h";
const STUBS = "rollgrade-stubs.c";
const NO_SANITIZERS =
  "The compiler's sanitizers do not work on this machine, so memory faults and leaks were not looked for.";
const PRINTING = {
  c: { errorStream: "stderr", withLineBreak: 'a printf with "\\n"', withoutLineBreak: 'a printf without "\\n"' },
  cpp: { errorStream: "cerr", withLineBreak: "a cout with endl", withoutLineBreak: "a cout without endl" },
};

export async function openC(dialect: Dialect, grammar: Tools["grammar"], { isolate }: OpenOptions): Promise<Language> {
  const compiler = await findCompiler(dialect);
  const isolation = await isolate(forBuilding(compiler.launch));
  const abilities = await abilitiesOf(compiler, dialect, isolation);
  const sanitizers =
    abilities.sanitizerFlags.length === 0
      ? "without sanitizers"
      : `with sanitizers${abilities.findsLeaks ? "" : " that find no leaks"}`;
  return {
    version: `${compiler.version} at ${compiler.program}, ${sanitizers}`,
    release: /clang/i.test(compiler.version) ? undefined : /\) (\d+)\./.exec(compiler.version)?.[1],
    launch: () => compiler.launch,
    warmUp: () => {},
    build: (sources, spec) => build(sources, spec, { ...abilities, dialect, compiler, isolation, grammar }),
    close: async () => {},
  };
}

async function build(sources: SourceText[], spec: Spec, tools: Tools): Promise<Build> {
  const { dialect, compiler } = tools;
  const arranged = arrange(sources, spec, dialect);
  const { own, doubts } = arranged;
  const failed = (errors: CompileError[]): Build => ({ sources: own, notices: [], doubts, outcome: { errors } });
  if (own.length === 0 || arranged.units.length === 0 || arranged.errors.length > 0) return failed(arranged.errors);

  const wantsSanitizers = spec[dialect.name]?.sanitizers ?? true;
  const isSanitized = wantsSanitizers && tools.sanitizerFlags.length > 0;
  const isMetered = own.some(({ text }) => text.includes("rollgrade_pass("));
  const [before, after] = flagsFor(spec, dialect, isMetered);
  const paths = Object.keys(arranged.files);
  const folders = [...new Set(paths.map((path) => `-idirafter./${posix.dirname(path)}`))];
  const files = { ...arranged.files, [RUNTIME_OBJECT]: tools.runtime, [METER_HEADER]: runtimeFile("meter.h") };
  const instruments = [...(isSanitized ? tools.sanitizerFlags : []), ...(tools.canFill ? [fillFlag(isSanitized)] : [])];
  const linking = building(tools.isolation, async (run) => {
    const link: Link = (units, more) => {
      const inputs = ["-x", dialect.language, ...units.map((path) => `./${path}`), "-x", "none", RUNTIME_OBJECT];
      const flags = [...instruments, ...before, ...folders, ...(more?.flags ?? [])];
      return compiler.compile(run, [...flags, ...inputs, "-o", BINARY, ...after], { ...files, ...more?.files });
    };
    const linked = await linkWhatCanBe(link, arranged, paths);
    // Only when it optimises does gcc notice most variables that have no value. For C++ that takes too long.
    // Without the sanitizers such a variable holds 0 and may pass every case, so the note is then the only sign of it.
    if (!linked.built.ok || isMetered || dialect.name !== "c") return linked;
    const units = arranged.units.map((path) => `./${path}`);
    const { log } = await compiler.compile(
      run,
      [...before, ...folders, "-O1", "-Wno-error", "-c", "-xc", ...units],
      files,
    );
    linked.built.log += log.match(/^.*warning: .*uninitialized.*\n/gm)?.join("") ?? "";
    return linked;
  });
  const [{ built, left }, grammar] = await Promise.all([linking, isMetered ? undefined : tools.grammar()]);
  const { errors, warnings } = readDiagnostics(built.log, paths);
  const bytes = built.ok && built.files[BINARY];
  if (!bytes) {
    const message = built.log.trim().split("\n").slice(0, 4).join("\n");
    return failed(errors.length > 0 ? errors : [{ file: own[0]?.path ?? "", line: 1, column: -1, message }]);
  }

  const graded = own.filter(({ path }) => !left.includes(path));
  const plain = plainProgram({
    bytes,
    sources: graded,
    isSanitized,
    findsLeaks: tools.findsLeaks,
    memoryMB: spec.limits.memoryMB,
  });
  const functionsOf = grammar && ((source: SourceText) => outlineOf(new ParsedFile(source, grammar)));
  const program = wholeProgram({ plain, sources: graded, functionsOf, printing: PRINTING[dialect.name] }, spec);
  return {
    sources: graded,
    notices: [...leftOut(sources, graded, spec.given), ...(wantsSanitizers && !isSanitized ? [NO_SANITIZERS] : [])],
    doubts,
    outcome: {
      ...program,
      notes: warnings.filter(({ location }) => graded.some(({ path }) => path === location?.file)),
    },
  };
}

/** The flags that go before the files, and the libraries, which must follow them. A copy with edits in it is not held to a style. */
function flagsFor(spec: Spec, { name }: Dialect, isMetered: boolean): [string[], string[]] {
  const { standard, flags = [] } = spec[name] ?? {};
  const kept = flags.filter((flag) => !flag.startsWith("-l") && !(isMetered && /^-(W(?!l,)|pedantic)/.test(flag)));
  const own = isMetered ? ["-w", "-include", METER_HEADER] : ["-g", "-Wall"];
  const libraries = [...flags.filter((flag) => flag.startsWith("-l")), "-lm"];
  return [[...own, ...(standard ? [`-std=${standard}`] : []), ...kept], libraries];
}

/**
 * A stray file that does not compile is left out if the program links without it. A function that only the given
 * files call may be missing, and then costs only the cases that reach it.
 */
async function linkWhatCanBe(
  link: Link,
  { own, units, helpers }: Arrangement,
  paths: string[],
): Promise<{ built: Built; left: string[] }> {
  const built = await link(units);
  const { errors } = readDiagnostics(built.ok ? "" : built.log, paths);
  const faulty = [...new Set(errors.map(({ file }) => file))];
  if (faulty.length > 0 && faulty.every((file) => helpers.includes(file))) {
    const without = await link(units.filter((unit) => !faulty.includes(unit)));
    if (without.ok) return { built: without, left: faulty };
  }
  const names = undefinedNamesIn(built.log);
  if (names.length > 0 && !names.includes("main") && !own.some(({ path }) => faulty.includes(path))) {
    const symbols = undefinedNamesIn((await link(units, { flags: ["-Wl,--no-demangle"] })).log);
    const stubbed = await link([...units, STUBS], { files: { [STUBS]: stubsFor(symbols, names) } });
    if (stubbed.ok) return { built: stubbed, left: [] };
  }
  return { built, left: [] };
}

function stubsFor(symbols: string[], names: string[]): string {
  const stubs = symbols.map(
    (symbol, at) =>
      `void stub${at}(void) __asm__("${symbol}");\nvoid stub${at}(void) { missing(${JSON.stringify(names[at] ?? symbol)}); }\n`,
  );
  return `void missing(const char *name) __asm__("rollgrade_missing");\n${stubs.join("")}`;
}
