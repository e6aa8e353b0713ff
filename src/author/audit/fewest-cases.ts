/** A case, with the students whose programs fail it. */
export interface Catch {
  strangeness: number;
  /** Its length as a spec writes it. */
  size: number;
  students: ReadonlySet<string>;
}

/**
 * As few of the cases as catch every student that any of them does. Finding the very fewest is a hard problem, so the
 * case that catches most of the remaining students is taken, again and again. Cases like the spec's own go first.
 */
export function fewestCases<T extends Catch>(all: T[]): T[] {
  const chosen: T[] = [];
  const left = new Set(all.flatMap(({ students }) => [...students]));
  const gainOf = ({ students }: T): number => [...students].filter((id) => left.has(id)).length;
  while (left.size > 0) {
    const [best] = all
      .map((one) => ({ one, gain: gainOf(one) }))
      .filter(({ gain }) => gain > 0)
      .sort((a, b) => a.one.strangeness - b.one.strangeness || b.gain - a.gain || a.one.size - b.one.size);
    if (!best) break;
    chosen.push(best.one);
    for (const id of best.one.students) left.delete(id);
  }
  // The cases that were taken later may between them catch all that an earlier one does.
  const kept = new Set(chosen);
  for (const one of chosen) {
    const others = [...kept].filter((other) => other !== one);
    if ([...one.students].every((id) => others.some(({ students }) => students.has(id)))) kept.delete(one);
  }
  return [...kept];
}
