import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { untilExit } from "./leftovers.ts";

/** UTF-8, or what a byte-order mark says. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** Replaces a file whole or not at all. */
export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draft = `${path}.${randomUUID()}.part`;
  const tidy = untilExit(() => rmSync(draft, { force: true }));
  try {
    await writeFile(draft, content);
    await rename(draft, path);
  } finally {
    tidy();
  }
}
