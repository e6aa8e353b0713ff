import type { Language } from "../language.ts";
import { buildJava } from "./build.ts";
import { findJdk, foldersOf, JVM_ENV } from "./jdk.ts";
import { Jvm } from "./jvm.ts";
import { toolkitFor } from "./toolkit.ts";

export async function openJava(jobs: number, onSlowStart: (what: string) => void): Promise<Language> {
  const jdk = await findJdk();
  const toolkit = await toolkitFor(jdk, onSlowStart);
  const jvm = new Jvm(jdk, toolkit, jobs);
  return {
    version: `JDK ${jdk.version} at ${jdk.home}`,
    launch: ({ memoryMB }) => ({
      program: jvm.program,
      args: (scratch) => jvm.command(scratch, memoryMB, ["rollgrade.runner.Runner"]).args,
      env: JVM_ENV,
      trialArgs: ["-fullversion"],
      reads: [...foldersOf(jdk), toolkit.folder],
    }),
    warmUp: (sources) => jvm.compilers.startEarly(sources),
    build: (sources, spec) => buildJava(jvm, sources, spec),
    close: () => jvm.close(),
  };
}
