import type { Language } from "../language.ts";
import { buildJava } from "./build.ts";
import { openJvm } from "./jvm.ts";

export async function openJava(jobs: number, onSlowStart: (what: string) => void): Promise<Language> {
  const jvm = await openJvm(jobs, onSlowStart);
  return {
    version: `JDK ${jvm.jdk.version} at ${jvm.jdk.home}`,
    release: String(Number.parseInt(jvm.jdk.version, 10)),
    launch: (limits) => jvm.launch(limits),
    warmUp: (sources) => jvm.compilers.startEarly(sources),
    build: (sources, spec) => buildJava(jvm, sources, spec),
    close: () => jvm.close(),
  };
}
