/** The fix for a misspelt name: the one that was probably meant, or else the choices. */
export function didYouMean(name: string, known: readonly string[]): string {
  const meant = nearest(name, known);
  if (meant) return `Did you mean "${meant}"?`;
  return known.length > 0 ? `Use one of: ${known.join(", ")}.` : "Remove it.";
}

/** The known name that differs by letter case and at most two slips, if there is one. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const allowed = name.length > 5 ? 2 : 1;
  return known
    .filter((other) => Math.abs(other.length - name.length) <= allowed)
    .map((other) => ({ other, slips: slipsBetween(name.toLowerCase(), other.toLowerCase()) }))
    .filter(({ slips }) => slips <= allowed)
    .sort((a, b) => a.slips - b.slips)[0]?.other;
}

function slipsBetween(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min((row[j] ?? 0) + 1, (above[j + 1] ?? 0) + 1, (above[j] ?? 0) + (a[i] === b[j] ? 0 : 1)));
    }
    above = row;
  }
  return above[b.length] ?? 0;
}
