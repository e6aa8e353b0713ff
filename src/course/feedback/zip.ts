import { crc32, deflateRawSync } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import type { NamedContent } from "../output/index.ts";

const DEFLATE = 8;

/** What an LMS takes back in bulk, and what the instructor must know about it. */
export interface BulkFeedback {
  files: NamedContent[];
  notices: string[];
}

export async function zipOf(files: Iterable<NamedContent>): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, content] of files) {
    const bytes = Buffer.from(content);
    // Setting up a compression stream for each small page would take most of the time of a regrade.
    const deflated = {
      passThrough: true,
      compressionMethod: DEFLATE,
      uncompressedSize: bytes.length,
      signature: crc32(bytes),
    };
    await zip.add(path, new Uint8ArrayReader(new Uint8Array(deflateRawSync(bytes))), deflated);
  }
  return zip.close();
}
