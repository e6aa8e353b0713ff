import { readFile } from "node:fs/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { languagesFor } from "../../languages/registry.ts";
import { UsageError } from "../../model/errors.ts";
import type { Plan } from "../../model/plan.ts";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import { PACK_VERSION, type Pack, packSchema } from "./schema.ts";
import { fromVersion1 } from "./version-1.ts";
import { fromVersion2 } from "./version-2.ts";

const MAX_BYTES = 256 * 1024 * 1024;

/**
 * A pack is an assignment with its reference's recorded answers, as gzipped JSON. It passes through the schema, which
 * drops whatever it does not name, such as the paths of the author's machine. It holds a reference only if given one.
 */
export function packBytes(spec: Spec, plan: Plan, reference?: SourceText[]): Uint8Array {
  const pack: Pack = { packVersion: PACK_VERSION, assignment: { ...spec, lendable: reference }, recorded: plan };
  return gzipSync(JSON.stringify(packSchema.parse(pack)));
}

export async function readPack(path: string): Promise<Spec> {
  const damaged = (cause: unknown): UsageError =>
    new UsageError(`${path} is not a whole student pack. Download it again.`, { cause });
  let stored: { packVersion?: unknown } | null;
  try {
    stored = JSON.parse(gunzipSync(await readFile(path), { maxOutputLength: MAX_BYTES }).toString()) as typeof stored;
    if (stored?.packVersion === 1) stored = fromVersion1(stored);
    if (stored?.packVersion === 2) stored = fromVersion2(stored);
  } catch (error) {
    throw damaged(error);
  }
  if (stored?.packVersion !== PACK_VERSION)
    throw new UsageError(`${path} is not a pack that this release can read. Upgrade rollgrade.`);
  const parsed = packSchema.safeParse(stored);
  if (!parsed.success) throw damaged(parsed.error);
  const { recorded } = parsed.data;
  const { lendable: reference, ...assignment } = parsed.data.assignment;
  // From here on, the files of its toolchain are source files.
  languagesFor(assignment);
  return {
    ...assignment,
    caseSets: assignment.caseSets.map((set) => ({ ...set, place: "" })),
    answeredBy: { recorded, reference },
  };
}
