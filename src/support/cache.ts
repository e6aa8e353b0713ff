import { readFileSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { digest } from "./digest.ts";
import { replaceFile } from "./files.ts";
import { cacheFolder, packageRoot } from "./places.ts";

/** Stores values under all that they depend on. A cache that is damaged, or cannot be written, only costs time. */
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
    const key = digest([this.stamp, ...dependsOn]);
    const stored = this.reuse ? await this.read(key) : undefined;
    if (stored !== undefined) return JSON.parse(stored) as T;
    const value = await make();
    const storing = this.store(key, value)
      .catch(() => {})
      .finally(() => this.storing.delete(storing));
    this.storing.add(storing);
    return value;
  }

  /** Grading does not wait for the disk, so this must be called before the run ends. */
  async flush(): Promise<void> {
    await Promise.all(this.storing);
  }

  /** The value as JSON, if the entry is exactly what was once stored under this key. */
  private async read(key: string): Promise<string | undefined> {
    const entry = await readFile(join(this.folder, `${key}.json`), "utf8").catch(() => "");
    const json = entry.slice(entry.indexOf(",") + 1, -1);
    return entry === entryFor(key, json) ? json : undefined;
  }

  private async store(key: string, value: unknown): Promise<void> {
    const entry = entryFor(key, JSON.stringify(value));
    await mkdir(cacheFolder(), { recursive: true });
    // It holds expected answers and students' marks.
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await replaceFile(join(this.folder, `${key}.json`), entry);
  }
}

/** A JSON pair of a checksum and the value. The checksum covers the key too, so that no entry passes for another. */
function entryFor(key: string, json: string): string {
  return `[${crc32(json, crc32(key))},${json}]`;
}
