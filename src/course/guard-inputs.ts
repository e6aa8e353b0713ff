import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UsageError } from "../model/errors.ts";
import { firstFew } from "../support/file-names.ts";
import { isSameFile } from "../support/files.ts";

// Paths are compared by the files that they lead to, since a link or another letter case names the same file.

export function refuseOutputInsideClass(out: string, classPaths: readonly string[]): void {
  const enclosing = foldersAround(join(out, "feedback"));
  if (!classPaths.some((path) => enclosing.some((folder) => isSameFile(folder, path)))) return;
  throw new UsageError(
    `--out ${out} is inside the class's folder, where it would be taken for a student. Choose a folder beside it.`,
  );
}

/** Even a file that an earlier run wrote is the instructor's once it is given as an input. */
export function refuseToReplaceInputs(out: string, outputs: readonly string[], inputs: readonly string[]): void {
  const input = inputs.find((input) => outputs.some((output) => isSameFile(join(out, output), input)));
  if (input === undefined) return;
  throw new UsageError(`${input} would be overwritten by this run. Move it, or choose another --out.`);
}

export function refuseAnotherClass(
  out: string,
  earlier: readonly { id: string }[],
  now: readonly { id: string }[],
): void {
  const ids = new Set(now.map(({ id }) => id));
  if (earlier.length === 0 || earlier.some(({ id }) => ids.has(id))) return;
  const some = firstFew(
    earlier.map(({ id }) => id),
    3,
  );
  throw new UsageError(
    `${out} holds another class (${some}), which has no student in common with this one. ` +
      "Choose another --out, or name all of the downloads to grade them as one class.",
  );
}

/** The part of a path that exists, and each folder above it. */
function foldersAround(path: string): string[] {
  let at = resolve(path);
  while (!existsSync(at) && at !== dirname(at)) at = dirname(at);
  const folders = [existsSync(at) ? realpathSync(at) : at];
  for (const folder of folders) if (folder !== dirname(folder)) folders.push(dirname(folder));
  return folders;
}
