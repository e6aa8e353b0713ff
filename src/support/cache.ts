import { readFileSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { replaceFile } from "./files.ts";
import { cacheFolder, digest, packageRoot } from "./places.ts";

/** Stores values under all that they depend on. A cache that cannot be read or written only costs time. */
export class Cache {
  private readonly folder = join(cacheFolder(), "results");
  private readonly stamp = readFileSync(join(packageRoot, "dist", "stamp.txt"), "utf8");
  private readonly storing = new Set<Promise<unknown>>();
  readonly reuse: boolean;

  /** Without `reuse` it is only written, so that an interrupted run can still be resumed. */
  constructor(reuse: boolean) {
    this.reuse = reuse;
  }

  /** What `make` throws is never stored. */
  async remember<T>(dependsOn: unknown[], make: () => Promise<T>): Promise<T> {
    const path = join(this.folder, `${digest([this.stamp, ...dependsOn])}.json`);
    const stored = this.reuse
      ? await readFile(path, "utf8")
          .then((text) => JSON.parse(text) as T)
          .catch(() => undefined)
      : undefined;
    if (stored !== undefined) return stored;
    const value = await make();
    const storing = this.store(path, value)
      .catch(() => {})
      .finally(() => this.storing.delete(storing));
    this.storing.add(storing);
    return value;
  }

  /** Grading does not wait for the disk, so this must be called before the run ends. */
  async flush(): Promise<void> {
    await Promise.all(this.storing);
  }

  private async store(path: string, value: unknown): Promise<void> {
    await mkdir(cacheFolder(), { recursive: true });
    // It holds expected answers and students' marks.
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await replaceFile(path, JSON.stringify(value));
  }
}
