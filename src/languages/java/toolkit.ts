import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
} from "node:fs";
import { chmod } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { GraderError } from "../../model/errors.ts";
import type { SourceText } from "../../model/result.ts";
import { runTool } from "../../sandbox/process.ts";
import { replaceFile } from "../../support/files.ts";
import { removeFolder, scratchFolder, untilExit } from "../../support/leftovers.ts";
import { cacheFolder, digest, packageRoot } from "../../support/places.ts";
import type { Jdk } from "./jdk.ts";

/** The grader's own Java, compiled for one JDK, with class archives that halve each start-up. */
export interface Toolkit {
  folder: string;
  /** The arguments of `java`, up to the main class. */
  flags(role: Role): string[];
}

type Role = "runner" | "compiler";

const JAVA_SOURCES = join(packageRoot, "src", "languages", "java");
const COMMON_FLAGS = [
  ...["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+DisableAttachMechanism"],
  // Page faults are a tenth of a start-up. Only Linux knows the flag for huge pages.
  ...["-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages"],
  // Standard output carries the reports.
  ...["-Xlog:disable", "-XX:+DisplayVMOutputToStderr"],
  ...["-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC"],
];

export async function toolkitFor(jdk: Jdk, onSlowStart: (what: string) => void): Promise<Toolkit> {
  const sources = ["runner", "compiler"]
    .flatMap((role) => readdirSync(join(JAVA_SOURCES, role)).map((name) => join(JAVA_SOURCES, role, name)))
    .map((path) => ({ path, text: readFileSync(path, "utf8") }));
  const name = `java-${digest([jdk, statSync(jdk.tool("java")).mtimeMs, COMMON_FLAGS, sources.map(({ text }) => text)])}`;

  // An archive names its jar's path, so a toolkit is built where it stays, and a pointer to it is written last.
  const cache = resolve(cacheFolder());
  const pointer = join(cache, `${name}.txt`);
  const known = existsSync(pointer) && join(cache, readFileSync(pointer, "utf8"));
  if (known && existsSync(join(known, "rollgrade.jar"))) return toolkitIn(known);

  onSlowStart(`Preparing for JDK ${jdk.version}. This happens once.`);
  const folder = isWritable(cache) ? mkdtempSync(join(cache, `${name}-`)) : scratchFolder().path;
  let finished = false;
  const tidy = untilExit(() => finished || removeFolder(folder));
  try {
    await chmod(folder, 0o755);
    await build(jdk, sources, folder);
    if (isWritable(cache)) await replaceFile(pointer, basename(folder));
    finished = true;
  } finally {
    tidy();
  }
  return toolkitIn(folder);
}

function toolkitIn(folder: string): Toolkit {
  return {
    folder,
    flags: (role) => {
      const jar = join(folder, "rollgrade.jar");
      const archive = join(folder, `${role}.jsa`);
      return [
        ...COMMON_FLAGS,
        ...(existsSync(archive) ? [`-XX:SharedArchiveFile=${archive}`] : []),
        // From the boot path a JVM starts sooner, but there the compiler's classes could not see javac.
        ...(role === "runner" ? [`-Xbootclasspath/a:${jar}`] : ["-cp", jar]),
      ];
    },
  };
}

async function build(jdk: Jdk, sources: SourceText[], folder: string): Promise<void> {
  const classes = join(folder, "classes");
  const steps: [string, ...string[]][] = [
    [
      "javac",
      "-J-XX:TieredStopAtLevel=1",
      "-proc:none",
      "-XDstringConcat=inline",
      "-d",
      classes,
      ...sources.map(({ path }) => path),
    ],
    ["jar", "--create", "--no-compress", "--file", join(folder, "rollgrade.jar"), "-C", classes, "."],
  ];
  for (const [tool, ...args] of steps) {
    const done = await runTool({ program: jdk.tool(tool), args });
    if (!done.ok) throw new GraderError(`The JDK at ${jdk.home} could not build the runner: ${done.output}`);
  }
  const runnerClasses = readdirSync(join(classes, "rollgrade", "runner")).map(
    (file) => `rollgrade.runner.${basename(file, ".class")}`,
  );
  removeFolder(classes);

  // The archives only save time, so a JDK that cannot write them goes without.
  const rehearse = (role: Role, args: string[], input: string): Promise<unknown> => {
    const flags = [...toolkitIn(folder).flags(role), `-XX:ArchiveClassesAtExit=${join(folder, `${role}.jsa`)}`];
    return runTool({ program: jdk.tool("java"), args: [...flags, ...args] }, { input });
  };
  await Promise.all([
    rehearse("runner", ["rollgrade.runner.Rehearsal", ...runnerClasses], ""),
    rehearse("compiler", ["rollgrade.compiler.Compiler"], `${JSON.stringify(sources)}\n`),
  ]);
}

function isWritable(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
