import { join } from "node:path";
import { GraderError } from "../../../model/errors.ts";
import { runTool } from "../../../sandbox/process.ts";
import { packageRoot } from "../../../support/places.ts";
import { findInterpreter } from "../interpreter.ts";

export async function libraryNames(words: string[]): Promise<string[]> {
  const args = ["-I", "-S", "-B", "-W", "ignore", join(packageRoot, "src/languages/python/library/names.py"), ...words];
  const { program } = await findInterpreter();
  const { ok, output } = await runTool({ program, args }, { withEnvironment: true });
  if (!ok) throw new GraderError(`Python could not list its library: ${output}`);
  return output.split(/\r?\n/);
}
