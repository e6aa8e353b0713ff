import { createHash } from "node:crypto";
import { groupBy } from "../support/group-by.ts";

/** In characters of up to 4 bytes, with room left in a name of 255 bytes for what `replaceFile` adds. */
const MAX_LENGTH = 40;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\p{N}|lpt\p{N})(\.|$)/iu;

/** A file name for each id that is safe on every system, and unique even where letter case is ignored. */
export function pageNames(ids: readonly string[]): string[] {
  const alike = groupBy(ids.map(stemOf), folded);
  const taken = new Set<string>();
  return ids.map((id) => {
    const stem = stemOf(id);
    // Every student of a clash gets a suffix, so that no name passes from one to another when the class changes.
    const own = alike.get(folded(stem))?.length === 1 ? stem : `${stem}~${suffixOf(id)}`;
    let name = own;
    for (let copy = 2; taken.has(folded(name)); copy++) name = `${own}~${copy}`;
    taken.add(folded(name));
    return `${name}.html`;
  });
}

function stemOf(id: string): string {
  const safe = id.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}_.@-]+/gu, "-");
  const stem = [...safe.replace(/^[.-]+/, "")].slice(0, MAX_LENGTH).join("");
  return stem === "" || WINDOWS_DEVICE.test(stem) ? `student-${stem || suffixOf(id)}` : stem;
}

function folded(name: string): string {
  return name.toLowerCase().toUpperCase();
}

function suffixOf(id: string): string {
  return createHash("sha256").update(id).digest("hex").slice(0, 8);
}
