import { join } from "node:path";
import { GraderError } from "../../../model/errors.ts";
import { runTool } from "../../../sandbox/process.ts";
import { packageRoot } from "../../../support/places.ts";
import { findJdk, JVM_ENV } from "../jdk.ts";

export async function libraryNames(words: string[]): Promise<string[]> {
  const args = ["-XX:TieredStopAtLevel=1", join(packageRoot, "src/languages/java/library/Names.java"), ...words];
  const { ok, output } = await runTool({ program: (await findJdk()).tool("java"), args, env: JVM_ENV });
  if (!ok) throw new GraderError(`The JDK could not list its library: ${output}`);
  return output.split(/\r?\n/);
}
