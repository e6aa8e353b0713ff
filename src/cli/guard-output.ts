import { join } from "node:path";
import { UsageError } from "../model/errors.ts";
import { SPEC_FILE } from "../spec/locate.ts";
import { isSameFile } from "../support/files.ts";

/** Throws if `out` is a source file, one of the inputs, or the spec in one of them. `example` is a better name. */
export async function refuseToReplaceWork(out: string, inputs: string[], example: string): Promise<void> {
  const { isSource } = await import("../languages/registry.ts");
  if (isSource(out) || inputs.some((input) => isSameFile(input, out) || isSameFile(join(input, SPEC_FILE), out))) {
    throw new UsageError(`--out ${out} could replace your work. Choose a name such as ${example}.`);
  }
}
