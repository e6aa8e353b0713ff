import type { Result } from "../../model/result.ts";

const MIN_HIDDEN_LENGTH = 3;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** The page goes by these values, and none holds a student's words. */
const KEPT_FIELDS = new Set(["id", "kind", "status", "state", "item", "cell", "title"]);
const hidden = new WeakMap<Result, Result>();

/**
 * A Result under a made-up name. Students sign their code, their folders and their output, so their names and id are
 * blanked out everywhere.
 */
export function anonymous(result: Result): Result {
  const known = hidden.get(result);
  if (known) return known;
  const alias = aliasOf(result.id);
  let sources: Result["sources"] | undefined;
  const shown = {
    ...withoutNames({ ...result, sources: [] }, result),
    id: alias,
    name: `Student ${alias}`,
    // Only the open student's code is shown, so the whole class's need not be searched.
    get sources() {
      sources ??= withoutNames(result.sources, result);
      return sources;
    },
  };
  hidden.set(result, shown);
  return shown;
}

/** A copy of a value in whose texts a student's names and id are blanked out. */
export function withoutNames<T>(value: T, { id, name = "" }: Result): T {
  const words = `${name} ${id}`.toLowerCase().match(WORD) ?? [];
  const own = new Set(words.filter(({ length }) => length >= MIN_HIDDEN_LENGTH));
  const blanked = (field: string, part: unknown): unknown =>
    typeof part === "string" && !KEPT_FIELDS.has(field)
      ? part.replace(WORD, (word) => (own.has(word.toLowerCase()) ? "▒▒▒" : word))
      : part;
  return JSON.parse(JSON.stringify(value, blanked));
}

/** The FNV-1a hash of the id, so that an alias is the same after a reload and a regrade. */
function aliasOf(id: string): string {
  const hash = [...id].reduce((sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 0x1000193), 0x811c9dc5);
  return (hash >>> 0).toString(36).toUpperCase();
}
