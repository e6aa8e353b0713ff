import type { Result } from "../../model/result.ts";

const MIN_HIDDEN_LENGTH = 3;
const hidden = new WeakMap<Result, Result>();

/** A Result under a made-up name. Students sign their code, so their names and id are blanked out there too. */
export function anonymous(result: Result): Result {
  const known = hidden.get(result);
  if (known) return known;
  const alias = aliasOf(result.id);
  const words = `${result.name ?? ""} ${result.id}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const own = new Set(words.filter(({ length }) => length >= MIN_HIDDEN_LENGTH).map((word) => word.toLowerCase()));
  const blanked = (text: string): string =>
    text.replace(/[\p{L}\p{M}\p{N}]+/gu, (word) => (own.has(word.toLowerCase()) ? "▒▒▒" : word));
  let sources: Result["sources"] | undefined;
  const shown = {
    ...result,
    id: alias,
    name: `Student ${alias}`,
    gradebook: result.gradebook && { ...result.gradebook, why: result.gradebook.why && blanked(result.gradebook.why) },
    message: result.message && blanked(result.message),
    notices: result.notices.map(blanked),
    review: result.review.map(blanked),
    doubts: result.doubts?.map((doubt) => ({ ...doubt, message: blanked(doubt.message) })),
    // Only the open student's code is shown, so the whole class's need not be searched.
    get sources() {
      sources ??= result.sources.map(({ path, text }) => ({ path, text: blanked(text) }));
      return sources;
    },
  };
  hidden.set(result, shown);
  return shown;
}

/** The FNV-1a hash of the id, so that an alias is the same after a reload and a regrade. */
function aliasOf(id: string): string {
  const hash = [...id].reduce((sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 0x1000193), 0x811c9dc5);
  return (hash >>> 0).toString(36).toUpperCase();
}
