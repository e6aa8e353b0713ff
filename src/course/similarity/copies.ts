import type { Features } from "./features.ts";

/** The share of their runs that two programs have in common, from which they count as one program. */
const SAME_PROGRAM = 0.9;
const MIN_GROUP = 3;

/**
 * Which programs hold no work of their own. Where the starter code is not known, it is told by its stubs: all other
 * methods of it are in most of the class's programs too.
 */
export function untouchedOf(programs: Features[]): boolean[] {
  const holders = new Map<number, number>();
  for (const { methods } of programs) {
    for (const hash of new Set(methods.map(({ hash }) => hash))) holders.set(hash, (holders.get(hash) ?? 0) + 1);
  }
  const isHandedOut = (hash: number): boolean => (holders.get(hash) ?? 0) > programs.length / 2;
  return programs.map(({ hashes, methods }) => {
    if (hashes.runs.length === 0) return true;
    const stubs = methods.filter(({ isStub }) => isStub).length;
    // An empty constructor in a finished program is no sign of starter code.
    return stubs > 0 && stubs >= methods.length / 3 && methods.every(({ isStub, hash }) => isStub || isHandedOut(hash));
  });
}

/** The groups of students who have one program, by their numbers. */
export function groupsOf(pairs: { a: number; b: number }[], programs: Features[]): number[][] {
  const groupOf = programs.map((_, student) => [student]);
  for (const { a, b } of pairs) {
    const [one, other] = [groupOf[a] ?? [], groupOf[b] ?? []];
    if (one === other || !isSameProgram(programs[a] as Features, programs[b] as Features)) continue;
    one.push(...other);
    for (const student of other) groupOf[student] = one;
  }
  return [...new Set(groupOf)].filter(({ length }) => length >= MIN_GROUP).map((group) => group.sort((a, b) => a - b));
}

function isSameProgram({ hashes: { runs: one } }: Features, { hashes: { runs: other } }: Features): boolean {
  const least = SAME_PROGRAM * Math.max(one.length, other.length);
  if (Math.min(one.length, other.length) < least) return false;
  const held = new Set(one);
  return other.filter((hash) => held.has(hash)).length >= least;
}
