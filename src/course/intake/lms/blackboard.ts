import { decodeText } from "../../../support/files.ts";
import type { Entry } from "../entry.ts";
import { LIMITS } from "../limits.ts";
import { type Piece, uploadsNamed } from "./piece.ts";

const PATTERN = /^(?<prefix>.+?)_attempt_(?<day>\d{4}-\d\d-\d\d)-(?<time>\d\d-\d\d-\d\d)(?:\.txt|_(?<file>.+))$/s;

interface Person {
  id: string;
  name: string;
}

/** `<assignment>_<username>_attempt_<time>`, then `_<file>`, or `.txt` for the attempt's receipt. */
export async function blackboardPieces(entries: Entry[]): Promise<Piece[]> {
  const named = entries.flatMap((entry) => {
    const { prefix, day, time, file } = PATTERN.exec(entry.name)?.groups ?? {};
    return prefix && time ? [{ entry, prefix, file, submittedAt: `${day}T${time.replaceAll("-", ":")}` }] : [];
  });
  // Title and username may both hold underscores; a receipt says where one ends.
  const people = new Map<string, Person>();
  let title: string | undefined;
  for (const { entry, prefix, file } of named) {
    const person = file || people.has(prefix) ? undefined : await personIn(entry);
    if (!person || !prefix.endsWith(`_${person.id}`)) continue;
    people.set(prefix, person);
    title = prefix.slice(0, -person.id.length);
  }
  const start = title ?? sharedTitle(named.map(({ prefix }) => prefix));
  return named.map(({ entry, prefix, file, submittedAt }) => ({
    entry,
    ...(people.get(prefix) ?? { id: prefix.startsWith(start) ? prefix.slice(start.length) : prefix }),
    content: file ? uploadsNamed(entry, file) : { kind: "receipt" },
    attempt: submittedAt,
    submittedAt,
  }));
}

/** From the first line, `Name: Student One (student-01)`, whose label follows the locale. */
async function personIn(receipt: Entry): Promise<Person | undefined> {
  if (receipt.kind !== "file" || (await receipt.size()) > LIMITS.sourceBytes) return undefined;
  const [line = ""] = decodeText(await receipt.read())
    .slice(0, 500)
    .trimStart()
    .split(/[\r\n]/);
  const [, name, id] = /^[^:：]*[:：](.*)\(([^()]+)\)$/.exec(line.trimEnd()) ?? [];
  return name && id ? { id, name: name.trim() } : undefined;
}

/** The longest start that ends in an underscore and that all the names share. */
function sharedTitle(prefixes: string[]): string {
  const upToUnderscore = (text: string) => text.slice(0, text.slice(0, -1).lastIndexOf("_") + 1);
  let title = upToUnderscore(prefixes[0] ?? "");
  for (const prefix of prefixes) while (!prefix.startsWith(title)) title = upToUnderscore(title);
  return title;
}
