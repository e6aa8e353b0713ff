import type { Limits, Spec } from "../../model/spec.ts";
import type { Library } from "../../model/unit-tests.ts";
import type { Command } from "../../sandbox/process.ts";
import type { Launch } from "../../sandbox/programs.ts";
import { type Compiled, Compilers } from "./compilers.ts";
import { JarFolder } from "./jars/jar-folder.ts";
import { findJdk, foldersOf, type Jdk, JVM_ENV } from "./jdk.ts";
import { compileBridges } from "./junit/bridges.ts";
import { type Toolkit, toolkitFor } from "./toolkit.ts";

const RUNNER_FLAGS = [
  // JUnit's temporary folders must lie in the one folder that can be written.
  "-Djava.io.tmpdir=.",
  ...["-Xms32m", "-Xss2m", "-XX:-OmitStackTraceInFastThrow", "-XX:MaxJavaStackTraceDepth=64"],
  ...["-Dstdin.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"],
  // A course's library may draw, which must open no window.
  "-Djava.awt.headless=true",
  // A runner lives for a fraction of a second, so inlining does not pay.
  "-XX:-Inline",
  // With every core busy, a method would go on being interpreted while its compilation waited for a turn.
  "-XX:-BackgroundCompilation",
  // Generating an accessor for each method costs more than the few thousand calls save.
  ...["-Dsun.reflect.inflationThreshold=2147483647", "-Djdk.reflect.useNativeAccessorOnly=true"],
];

export async function openJvm(jobs: number, onSlowStart: (what: string) => void): Promise<Jvm> {
  const jdk = await findJdk();
  return new Jvm(jdk, await toolkitFor(jdk, onSlowStart), jobs);
}

/** The course's jars, then those of the framework that runs the spec's tests. */
export function librariesOf({ libraries = [], unitTests }: Spec): Library[] {
  return [...libraries, ...(unitTests?.libraries ?? [])];
}

/** One JDK, ready to compile and to run. */
export class Jvm {
  readonly compilers: Compilers;
  /** The JDK's main version, such as 17. */
  readonly release: number;
  readonly jdk: Jdk;
  private readonly program: string;
  private readonly toolkit: Toolkit;
  private readonly jars = new JarFolder();
  private readonly bridges = new Map<string, Promise<Compiled["bytecode"]>>();

  constructor(jdk: Jdk, toolkit: Toolkit, jobs: number) {
    this.release = Number.parseInt(jdk.version, 10);
    this.jdk = jdk;
    this.program = jdk.tool("java");
    this.toolkit = toolkit;
    const cwd = toolkit.folder;
    const args = [...toolkit.flags("compiler", cwd), "-Xmx256m", "-Xmn48m", "-Xss8m", "rollgrade.compiler.Compiler"];
    this.compilers = new Compilers({ program: this.program, args, cwd, env: JVM_ENV }, jobs);
  }

  launch({ memoryMB }: Limits): Launch {
    return {
      program: this.program,
      args: (scratch) => this.command(scratch, memoryMB, ["rollgrade.runner.Runner"]).args,
      env: JVM_ENV,
      trialArgs: ["-fullversion"],
      reads: [...foldersOf(this.jdk), this.toolkit.folder, this.jars.path],
    };
  }

  /** The paths of a spec's jars on disk. */
  jarsOf(spec: Spec): string[] {
    return librariesOf(spec).map((library) => this.jars.pathOf(library));
  }

  /** The compiled classes that drive JUnit. They are the same for every submission to a spec, and so are kept. */
  bridgesFor(frameworks: string[], jars: string[]): Promise<Compiled["bytecode"]> {
    const key = jars.join();
    const bridges = this.bridges.get(key) ?? compileBridges(frameworks, [...jars, this.toolkit.jar], this.compilers);
    this.bridges.set(key, bridges);
    return bridges;
  }

  /** Starts one of the runner's classes in `folder`. `main` is its name, then its arguments. */
  command(folder: string, memoryMB: number, main: string[]): Command {
    const args = [...this.toolkit.flags("runner", folder), ...RUNNER_FLAGS, `-Xmx${memoryMB}m`, ...main];
    return { program: this.program, args, env: JVM_ENV };
  }

  close(): Promise<void> {
    return this.compilers.close().finally(() => {
      this.toolkit.close();
      this.jars.remove();
    });
  }
}
