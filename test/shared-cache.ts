import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execaNode } from "execa";

/** Keeps the tests out of the user's cache. Set ROLLGRADE_CACHE to keep one from run to run. */
export default async function setUp() {
  const temporary = process.env.ROLLGRADE_CACHE ? undefined : mkdtempSync(join(tmpdir(), "rg-test-cache-"));
  process.env.ROLLGRADE_CACHE ||= temporary;
  // Prepares the JDK once for all workers. It fails where there is none, and the Java tests then skip.
  await execaNode(fileURLToPath(new URL("../bin/rollgrade.js", import.meta.url)), ["doctor"], { reject: false });
  return () => temporary && rmSync(temporary, { recursive: true, force: true });
}
