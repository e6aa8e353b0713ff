import { copyFileSync, existsSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { GraderError } from "../../model/errors.ts";
import type { SourceText } from "../../model/result.ts";
import { type Finished, runTool } from "../../sandbox/process.ts";
import { cachedFolder } from "../../support/cache-folder.ts";
import { digest } from "../../support/digest.ts";
import { replaceFile } from "../../support/files.ts";
import { removeFolder, scratchFolder } from "../../support/leftovers.ts";
import { packageRoot } from "../../support/places.ts";
import { type Jdk, JVM_ENV } from "./jdk.ts";

/** The grader's own Java, compiled for one JDK, with class archives that halve each start-up. */
export interface Toolkit {
  folder: string;
  jar: string;
  /** The arguments of a `java` that starts in `cwd`, up to the main class. */
  flags(role: Role, cwd: string): string[];
  close(): void;
}

type Role = "runner" | "compiler";

const JAR = "rollgrade.jar";
const JAVA_SOURCES = join(packageRoot, "src", "languages", "java");
const COMMON_FLAGS = [
  ...["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+DisableAttachMechanism"],
  // Page faults are a tenth of a start-up. Only Linux knows the flag for huge pages.
  ...["-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages"],
  // Standard output carries the runner's reports, so the JVM's own messages must stay off it.
  ...["-Xlog:disable", "-XX:+DisplayVMOutputToStderr"],
  ...["-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC"],
];

export async function toolkitFor(jdk: Jdk, onSlowStart: (what: string) => void): Promise<Toolkit> {
  const sources = ["runner", "compiler"]
    .flatMap((role) => readdirSync(join(JAVA_SOURCES, role)).map((name) => join(role, name)))
    .filter((path) => path.endsWith(".java"))
    .map((path) => ({ path, text: readFileSync(join(JAVA_SOURCES, path), "utf8") }));
  const name = `java-${digest([jdk, statSync(jdk.tool("java")).mtimeMs, COMMON_FLAGS, sources])}`;
  const folder = await cachedFolder(name, async (empty) => {
    onSlowStart(`Preparing for JDK ${jdk.version}. This happens once.`);
    await build(jdk, sources, empty);
  });
  return jvmCanName(folder) ? toolkitIn(folder) : toolkitBesideScratch(folder);
}

/** On Windows a JVM reads its arguments in the system's old code page, which lacks most of the world's letters. */
function jvmCanName(path: string): boolean {
  return process.platform !== "win32" || /^\p{ASCII}*$/u.test(path);
}

function toolkitIn(folder: string): Toolkit {
  const jar = join(folder, JAR);
  return {
    folder,
    jar,
    flags: (role) => {
      const archive = join(folder, `${role}.jsa`);
      return [
        ...COMMON_FLAGS,
        ...(existsSync(archive) ? [`-XX:SharedArchiveFile=${archive}`] : []),
        // From the boot path a JVM starts sooner, but there the compiler's classes could not see javac.
        ...(role === "runner" ? [`-Xbootclasspath/a:${jar}`] : ["-cp", jar]),
      ];
    },
    close: () => {},
  };
}

/**
 * A copy of the jar beside the runners' scratch folders, so that the way from one of them to it is in ASCII wherever
 * they are. Only the class path follows such a way: the boot path and the archives make it absolute, and lose it.
 */
function toolkitBesideScratch(original: string): Toolkit {
  const scratch = scratchFolder();
  const folder = realpathSync(scratch.path);
  copyFileSync(join(original, JAR), join(folder, JAR));
  return {
    folder,
    jar: join(folder, JAR),
    flags: (_role, cwd) => [...COMMON_FLAGS, "-cp", relative(cwd, join(folder, JAR))],
    close: scratch.remove,
  };
}

/** The sources are copied in, so that javac and jar are given no path but relative ones. */
async function build(jdk: Jdk, sources: SourceText[], folder: string): Promise<void> {
  const run = (tool: string, args: string[], input = ""): Promise<Finished> =>
    runTool({ program: jdk.tool(tool), args, cwd: folder, env: JVM_ENV }, { input });
  await Promise.all(sources.map(({ path, text }) => replaceFile(join(folder, "sources", path), text)));
  const steps = {
    javac: [
      ...["-J-XX:TieredStopAtLevel=1", "-proc:none", "-XDstringConcat=inline", "-encoding", "UTF-8", "-d", "classes"],
      ...sources.map(({ path }) => join("sources", path)),
    ],
    jar: ["--create", "--no-compress", "--file", JAR, "-C", "classes", "."],
  };
  for (const [tool, args] of Object.entries(steps)) {
    const done = await run(tool, args);
    if (!done.ok) throw new GraderError(`The JDK at ${jdk.home} could not build the runner: ${done.output}`);
  }
  const runnerClasses = readdirSync(join(folder, "classes", "rollgrade", "runner")).map(
    (file) => `rollgrade.runner.${basename(file, ".class")}`,
  );
  for (const used of ["sources", "classes"]) removeFolder(join(folder, used));
  if (!jvmCanName(folder)) return;

  // The archives only save time, so a JDK that cannot write them goes without.
  const writeArchive = async (role: Role, args: string[], input: string): Promise<void> => {
    const archive = join(folder, `${role}.jsa`);
    const flags = [...toolkitIn(folder).flags(role, folder), `-XX:ArchiveClassesAtExit=${archive}`];
    const { ok } = await run("java", [...flags, ...args], input);
    if (!ok) rmSync(archive, { force: true });
  };
  await Promise.all([
    writeArchive("runner", ["rollgrade.runner.ClassPreloader", ...runnerClasses], ""),
    writeArchive("compiler", ["rollgrade.compiler.Compiler"], `${JSON.stringify({ sources, classPath: [] })}\n`),
  ]);
}
