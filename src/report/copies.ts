import type { Similarity, SimilarPair } from "../model/similarity.ts";

/** The pairs, with only the strongest of those within one group of copies, or between it and another program. */
export function onePerGroup({ pairs, groups = [] }: Pick<Similarity, "pairs" | "groups">): SimilarPair[] {
  const firstOf = new Map(groups.flatMap((group) => group.map((id) => [id, group[0]] as const)));
  const seen = new Set<string>();
  return pairs.filter(({ a, b }) => {
    const key = JSON.stringify([a, b].map((id) => firstOf.get(id) ?? id).sort());
    return !seen.has(key) && seen.add(key);
  });
}

/** All who have the program that both students of a pair have. Absent for a pair that is within no group. */
export function groupOf({ a, b }: SimilarPair, groups: string[][] = []): string[] | undefined {
  return groups.find((group) => group.includes(a) && group.includes(b));
}
