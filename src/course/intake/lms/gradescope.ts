import { UsageError } from "../../../model/errors.ts";
import { decodeText } from "../../../support/files.ts";
import type { Entry, FileEntry } from "../entry.ts";
import { inMegabytes, LIMITS } from "../limits.ts";
import { type Piece, uploadsNamed } from "./piece.ts";

const METADATA = "submission_metadata.yml";

type Submitter = Pick<Piece, "id" | "name" | "submittedAt" | "doubt">;

/** A folder for each submission, and a YAML file that says whose each is. Each member of a group gets a piece. */
export async function gradescopePieces(entries: Entry[]): Promise<Piece[]> {
  const metadata = entries.find(({ name }) => name === METADATA);
  if (metadata?.kind !== "file") return [];
  const submitters = await readSubmitters(metadata);
  const present = new Map(entries.map((entry) => [entry.name, entry]));
  const keys = new Set([...submitters.keys(), ...[...present.keys()].filter((name) => /^submission_\d+$/.test(name))]);
  return [...keys].flatMap((key) => {
    const entry: Entry = present.get(key) ?? { kind: "folder", name: key, list: async () => [] };
    const content = entry.kind === "folder" ? { kind: "unpacked" as const } : uploadsNamed(entry, key);
    const known = submitters.get(key) ?? [];
    const people = known.length > 0 ? known : [{ id: key, doubt: `${METADATA} does not say who handed in ${key}.` }];
    return people.map((person) => ({ entry, content, attempt: key, ...person }));
  });
}

/** The manifest is not anybody's work, and not a stray either. */
export function isGradescopeMetadata(entry: Entry): boolean {
  return entry.name === METADATA;
}

/**
 * Parses a submission at a time, without its past results. Those are nearly all of the file and quote students'
 * output, which can be ill-formed; one bad record must not cost the class.
 */
async function readSubmitters(metadata: FileEntry): Promise<Map<string, Submitter[]>> {
  if ((await metadata.size()) > LIMITS.gradescopeMetadataBytes) {
    const limit = inMegabytes(LIMITS.gradescopeMetadataBytes);
    throw new UsageError(
      `${METADATA} is larger than ${limit}. Remove its :history: parts, or grade the class in parts.`,
    );
  }
  const { FAILSAFE_SCHEMA, loadAll, YAMLException } = await import("js-yaml");
  const submitters = new Map<string, Submitter[]>();
  for (const record of decodeText(await metadata.read()).split(/^(?=[\w.-]+:\r?$)/m)) {
    const sections = record.split(/^(?= {2}:\w+:)/m).filter((section) => !/^ {2}:(results|history):/.test(section));
    try {
      // Every value stays text, so that a student id keeps its leading zeros.
      const [document] = loadAll(sections.join(""), { schema: FAILSAFE_SCHEMA });
      if (typeof document !== "object" || document === null) continue;
      for (const [key, submission] of Object.entries(document)) submitters.set(key, submittersOf(submission));
    } catch (error) {
      // Its folder is still graded, under its own name, and marked for review.
      if (!(error instanceof YAMLException)) throw error;
    }
  }
  return submitters;
}

function submittersOf(submission: unknown): Submitter[] {
  const people = field(submission, ":submitters");
  const submittedAt = isoTime(textField(submission, ":created_at") ?? "");
  return (Array.isArray(people) ? people : []).flatMap((person) => {
    const name = textField(person, ":name");
    const id = textField(person, ":sid") ?? textField(person, ":email") ?? name;
    return id ? [{ id, name, submittedAt }] : [];
  });
}

function field(holder: unknown, key: string): unknown {
  return typeof holder === "object" && holder !== null ? Reflect.get(holder, key) : undefined;
}

function textField(holder: unknown, key: string): string | undefined {
  const value = field(holder, key);
  return typeof value === "string" && !/^(null|~|)$/.test(value.trim()) ? value.trim() : undefined;
}

/** From `2026-09-15 21:05:07.123456000 -07:00`, whose fraction and zone may be absent. */
function isoTime(written: string): string | undefined {
  const [, day, time, zone = ""] =
    /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|UTC|[+-]\d\d:?\d\d)?$/.exec(written) ?? [];
  return day && `${day}T${time}${zone.replace("UTC", "Z").replace(/(\d\d)(\d\d)/, "$1:$2")}`;
}
