import type { Language } from "../language.ts";
import { buildJava } from "./build.ts";
import { Compilers } from "./compilers.ts";
import { findJdk, foldersOf, JVM_ENV } from "./jdk.ts";
import { toolkitFor } from "./toolkit.ts";

const RUNNER_FLAGS = [
  // JUnit's temporary folders must lie in the one folder that can be written.
  "-Djava.io.tmpdir=.",
  ...["-Xms32m", "-Xss2m", "-XX:-OmitStackTraceInFastThrow", "-XX:MaxJavaStackTraceDepth=64"],
  // A runner lives for a fraction of a second, so inlining does not pay.
  "-XX:-Inline",
  // With every core busy, a method would go on being interpreted while its compilation waited for a turn.
  "-XX:-BackgroundCompilation",
  // Generating an accessor for each method costs more than the few thousand calls save.
  ...["-Dsun.reflect.inflationThreshold=2147483647", "-Djdk.reflect.useNativeAccessorOnly=true"],
];

export async function openJava(jobs: number, onSlowStart: (what: string) => void): Promise<Language> {
  const jdk = await findJdk();
  const toolkit = await toolkitFor(jdk, onSlowStart);
  const program = jdk.tool("java");
  const cwd = toolkit.folder;
  const args = [...toolkit.flags("compiler", cwd), "-Xmx256m", "-Xmn48m", "-Xss8m", "rollgrade.compiler.Compiler"];
  const compilers = new Compilers({ program, args, cwd, env: JVM_ENV }, jobs);
  return {
    version: `JDK ${jdk.version} at ${jdk.home}`,
    launch: ({ memoryMB }) => ({
      program,
      args: (scratch) => [
        ...toolkit.flags("runner", scratch),
        ...RUNNER_FLAGS,
        `-Xmx${memoryMB}m`,
        "rollgrade.runner.Runner",
      ],
      env: JVM_ENV,
      trialArgs: ["-fullversion"],
      reads: [...foldersOf(jdk), toolkit.folder],
    }),
    warmUp: (sources) => compilers.startEarly(sources),
    build: (sources, spec) => buildJava(compilers, sources, spec),
    close: () => compilers.close().finally(toolkit.close),
  };
}
