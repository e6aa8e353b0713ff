import { realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Library } from "../../../model/unit-tests.ts";
import { scratchFolder } from "../../../support/leftovers.ts";

/** Holds the jars of a run's specs on disk, where the compiler and the runners can read them. */
export class JarFolder {
  private readonly scratch = scratchFolder(0o755);
  readonly path = realpathSync(this.scratch.path);
  private readonly written = new Map<Library, string>();

  pathOf(library: Library): string {
    const known = this.written.get(library);
    if (known) return known;
    const path = join(this.path, `${this.written.size}.jar`);
    writeFileSync(path, Buffer.from(library.base64, "base64"));
    this.written.set(library, path);
    return path;
  }

  remove(): void {
    this.scratch.remove();
  }
}
