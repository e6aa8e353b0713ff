import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../model/errors.ts";
import { didYouMean } from "../support/nearest.ts";
import { packageRoot } from "../support/places.ts";

const BUILT_IN = join(packageRoot, "specs");
export const SPEC_FILE = "spec.yaml";

export function builtInNames(): string[] {
  return readdirSync(BUILT_IN)
    .filter((name) => existsSync(join(BUILT_IN, name, SPEC_FILE)))
    .sort();
}

/** The file that a built-in name, a folder or a path stands for. `./name` reaches a folder named like a built-in. */
export function locateSpec(nameOrPath: string, from = "."): string {
  if (builtInNames().includes(nameOrPath)) return join(BUILT_IN, nameOrPath, SPEC_FILE);
  const path = from === "." ? nameOrPath : resolve(from, nameOrPath);
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, SPEC_FILE) : path;
  if (existsSync(file)) return file;
  if (file !== path) throw new UsageError(`The folder ${path} has no ${SPEC_FILE}. Name the spec's file itself.`);
  throw new UsageError(
    `There is no spec "${nameOrPath}". Give a path or a built-in name. ${didYouMean(nameOrPath, builtInNames())}`,
  );
}
