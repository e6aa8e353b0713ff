import { distance } from "fastest-levenshtein";

/** The fix for a misspelt name: the one that was probably meant, or else the choices. */
export function didYouMean(name: string, known: readonly string[]): string {
  const meant = nearest(name, known);
  if (meant) return `Did you mean "${meant}"?`;
  return known.length > 0 ? `Use one of: ${known.join(", ")}.` : "Remove it.";
}

/** The known name that differs by letter case and at most two typos, if there is one. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const allowed = name.length > 5 ? 2 : 1;
  return known
    .filter((other) => Math.abs(other.length - name.length) <= allowed)
    .map((other) => ({ other, typos: distance(name.toLowerCase(), other.toLowerCase()) }))
    .filter(({ typos }) => typos <= allowed)
    .sort((a, b) => a.typos - b.typos || Number(hasLettersOf(name, b.other)) - Number(hasLettersOf(name, a.other)))[0]
    ?.other;
}

/** Two swapped letters count as two typos, but are likelier than any other two. */
function hasLettersOf(one: string, other: string): boolean {
  return [...one].sort().join("") === [...other].sort().join("");
}
