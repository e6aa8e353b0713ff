import { open, readFile } from "node:fs/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { UsageError } from "../model/errors.ts";
import type { Spec } from "../model/spec.ts";

/** A pack is a Spec with recorded answers in place of its reference, as gzipped JSON. */
interface Pack {
  packVersion: 1;
  spec: Spec;
}

const GZIP_START = 0x1f8b;
const MAX_BYTES = 256 * 1024 * 1024;

export function packBytes(spec: Spec): Uint8Array {
  return gzipSync(JSON.stringify({ packVersion: 1, spec } satisfies Pack));
}

export async function isPack(path: string): Promise<boolean> {
  if (path.toLowerCase().endsWith(".pack")) return true;
  const file = await open(path).catch(() => undefined);
  const start = await file?.read(Buffer.alloc(2)).finally(() => file.close());
  return start?.buffer.readUInt16BE() === GZIP_START;
}

export async function readPack(path: string): Promise<Spec> {
  let pack: Partial<Pack>;
  try {
    pack = JSON.parse(gunzipSync(await readFile(path), { maxOutputLength: MAX_BYTES }).toString()) as Partial<Pack>;
  } catch (error) {
    throw new UsageError(`${path} is not a whole student pack. Download it again.`, { cause: error });
  }
  if (pack?.packVersion === 1 && pack.spec) return pack.spec;
  throw new UsageError(`${path} is not a pack that this release can read. Upgrade rollgrade.`);
}
