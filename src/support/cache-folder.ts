import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { crc32 } from "node:zlib";
import { replaceFile } from "./files.ts";
import { removeFolder, scratchFolder, untilExit } from "./leftovers.ts";
import { cacheFolder } from "./places.ts";

const SEAL = "checksums.txt";

/**
 * A folder of files in the cache, which `fill` makes unless an undamaged one of this name is there. It is filled
 * where it stays, since files may name each other's paths, and sealed last. Two runs at once each make their own.
 */
export async function cachedFolder(name: string, fill: (empty: string) => Promise<void>): Promise<string> {
  const cache = resolve(cacheFolder());
  const sealed = foldersNamed(name, cache).filter((folder) => existsSync(join(folder, SEAL)));
  const whole = sealed.find(isWhole);
  if (whole) return whole;
  for (const damaged of sealed) removeFolder(damaged);

  const folder = newFolder(name, cache);
  const { keep, tidy } = untilExit({ path: folder });
  try {
    // Student code may run as another user.
    chmodSync(folder, 0o755);
    await fill(folder);
    await replaceFile(join(folder, SEAL), checksumsOf(folder));
    keep();
  } finally {
    tidy();
  }
  return folder;
}

function foldersNamed(name: string, cache: string): string[] {
  try {
    return readdirSync(cache)
      .filter((entry) => entry.startsWith(`${name}-`))
      .map((entry) => join(cache, entry));
  } catch {
    // There is no cache yet.
    return [];
  }
}

function newFolder(name: string, cache: string): string {
  try {
    mkdirSync(cache, { recursive: true });
    return mkdtempSync(join(cache, `${name}-`));
  } catch {
    // A cache that cannot be written only costs time.
    return scratchFolder().path;
  }
}

function isWhole(folder: string): boolean {
  try {
    return readFileSync(join(folder, SEAL), "utf8") === checksumsOf(folder);
  } catch {
    return false;
  }
}

/** Hidden files are left out, since the Finder adds one to any folder that it shows. */
function checksumsOf(folder: string): string {
  return readdirSync(folder)
    .filter((name) => name !== SEAL && !name.startsWith("."))
    .sort()
    .map((name) => `${crc32(readFileSync(join(folder, name)))} ${name}\n`)
    .join("");
}
