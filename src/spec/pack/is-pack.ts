import { open } from "node:fs/promises";

const GZIP_START = 0x1f8b;

export async function isPack(path: string): Promise<boolean> {
  if (path.toLowerCase().endsWith(".pack")) return true;
  const file = await open(path).catch(() => undefined);
  const start = await file?.read(Buffer.alloc(2)).finally(() => file.close());
  return start?.buffer.readUInt16BE() === GZIP_START;
}
