import { crc32, deflateRawSync } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import type { Result } from "../../model/result.ts";
import { studentPage } from "../../report/html/student-page.ts";

const DEFLATE = 8;

/** The zip that Moodle's "Upload multiple feedback files in a zip" takes. Each id must be a participant number. */
export async function moodleZip(results: readonly Result[]): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const result of results) {
    const page = Buffer.from(studentPage(result));
    // Setting up a compression stream for each small page would take most of the time of a regrade.
    const deflated = {
      passThrough: true,
      compressionMethod: DEFLATE,
      uncompressedSize: page.length,
      signature: crc32(page),
    };
    await zip.add(entryName(result), new Uint8ArrayReader(new Uint8Array(deflateRawSync(page))), deflated);
  }
  return zip.close();
}

/** Moodle splits the folder's name at underscores and reads only the number, so the name may hold none. */
function entryName({ id, name = "" }: Result): string {
  const words = name.match(/[\p{L}\p{M}\p{N}'-]+/gu) ?? ["Participant"];
  return `${words.join(" ")}_${id}_assignsubmission_file/feedback.html`;
}
