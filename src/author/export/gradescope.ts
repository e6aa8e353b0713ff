import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import type { GraderOptions } from "../../grading/grader.ts";
import { GraderError } from "../../model/errors.ts";
import type { Spec } from "../../model/spec.ts";
import { runTool } from "../../sandbox/process.ts";
import { replaceFile } from "../../support/files.ts";
import { scratchFolder } from "../../support/leftovers.ts";
import { packageRoot } from "../../support/places.ts";
import { needsOf } from "./needs.ts";
import { recordedPack } from "./pack.ts";

const SCRIPTS = ["setup.sh", "run_autograder"];

/** The zip that Gradescope builds an autograder from. The spec goes in with its answers recorded, hidden checks too. */
export async function gradescopeZip(spec: Spec, options: GraderOptions = {}): Promise<Uint8Array> {
  const files = new Map([
    ["spec.pack", await recordedPack(spec, options)],
    ["needs.txt", Buffer.from(`${(await needsOf(spec)).join("\n")}\n`)],
    ["rollgrade.tgz", await packedGrader()],
  ]);
  for (const name of SCRIPTS)
    files.set(name, await readFile(join(packageRoot, "src", "author", "export", "gradescope", name)));
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [name, bytes] of files)
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(bytes)), { executable: SCRIPTS.includes(name) });
  return zip.close();
}

/** Packs a copy without the build script, which npm would run and an installed package cannot. */
async function packedGrader(): Promise<Uint8Array> {
  const scratch = scratchFolder();
  try {
    const { scripts, devDependencies, ...manifest } = JSON.parse(
      await readFile(join(packageRoot, "package.json"), "utf8"),
    ) as Record<string, unknown> & { files: string[] };
    for (const part of manifest.files.filter((pattern) => !pattern.startsWith("!"))) {
      // File by file, since a copy of a read-only install's folders could not be removed again.
      const isFolder = (await stat(join(packageRoot, part))).isDirectory();
      for (const name of isFolder ? await readdir(join(packageRoot, part), { recursive: true }) : [""]) {
        const from = join(packageRoot, part, name);
        if ((await stat(from)).isFile()) await replaceFile(join(scratch.path, part, name), await readFile(from));
      }
    }
    await replaceFile(join(scratch.path, "package.json"), JSON.stringify(manifest, null, 2));
    const packed = await runTool(
      { program: "npm", args: ["pack", "--silent"], cwd: scratch.path },
      { withEnvironment: true },
    );
    const name = (await readdir(scratch.path)).find((entry) => entry.endsWith(".tgz"));
    if (!name) throw new GraderError(`npm could not pack the grader: ${packed.output}`);
    return await readFile(join(scratch.path, name));
  } finally {
    scratch.remove();
  }
}
