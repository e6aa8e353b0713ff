import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** Found by name, because this file runs from src/ in tests and from dist/ once built. */
export const packageRoot: string = dirname(createRequire(import.meta.url).resolve("rollgrade/package.json"));

/** Never inside the package, which may be installed read-only. */
export function cacheFolder(): string {
  const { ROLLGRADE_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return ROLLGRADE_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), ".cache"), "rollgrade");
}
