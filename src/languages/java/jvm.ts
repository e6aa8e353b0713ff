import type { Command } from "../../sandbox/process.ts";
import { Compilers } from "./compilers.ts";
import { type Jdk, JVM_ENV } from "./jdk.ts";
import type { Toolkit } from "./toolkit.ts";

const RUNNER_FLAGS = [
  // JUnit's temporary folders must lie in the one folder that can be written.
  "-Djava.io.tmpdir=.",
  ...["-Xms32m", "-Xss2m", "-XX:-OmitStackTraceInFastThrow", "-XX:MaxJavaStackTraceDepth=64"],
  ...["-Dstdin.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"],
  // A runner lives for a fraction of a second, so inlining does not pay.
  "-XX:-Inline",
  // With every core busy, a method would go on being interpreted while its compilation waited for a turn.
  "-XX:-BackgroundCompilation",
  // Generating an accessor for each method costs more than the few thousand calls save.
  ...["-Dsun.reflect.inflationThreshold=2147483647", "-Djdk.reflect.useNativeAccessorOnly=true"],
];

/** One JDK, ready to compile and to run. */
export class Jvm {
  readonly compilers: Compilers;
  /** The JDK's main version, such as 17. */
  readonly release: number;
  readonly program: string;
  private readonly toolkit: Toolkit;

  constructor(jdk: Jdk, toolkit: Toolkit, jobs: number) {
    this.release = Number.parseInt(jdk.version, 10);
    this.program = jdk.tool("java");
    this.toolkit = toolkit;
    const cwd = toolkit.folder;
    const args = [...toolkit.flags("compiler", cwd), "-Xmx256m", "-Xmn48m", "-Xss8m", "rollgrade.compiler.Compiler"];
    this.compilers = new Compilers({ program: this.program, args, cwd, env: JVM_ENV }, jobs);
  }

  /** Starts one of the runner's classes in `folder`. `main` is its name, then its arguments. */
  command(folder: string, memoryMB: number, main: string[]): Command {
    const args = [...this.toolkit.flags("runner", folder), ...RUNNER_FLAGS, `-Xmx${memoryMB}m`, ...main];
    return { program: this.program, args, env: JVM_ENV };
  }

  close(): Promise<void> {
    return this.compilers.close().finally(this.toolkit.close);
  }
}
