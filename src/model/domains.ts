import type { Value } from "./values.ts";

export function caseCount(domains: Value[][]): number {
  return domains.reduce((total, domain) => total * domain.length, 1);
}

/** The values of one case, the last domain changing fastest. */
export function inputsAt(domains: Value[][], at: number): Value[] {
  const inputs: Value[] = [];
  for (let i = domains.length - 1, rest = at; i >= 0; i--) {
    const domain = domains[i] ?? [];
    inputs[i] = domain[rest % domain.length] ?? null;
    rest = Math.floor(rest / domain.length);
  }
  return inputs;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, at) => at);
}

/** At most `count` of the elements, evenly spread, with the first and the last among them. */
export function spread<T>(all: T[], count: number): T[] {
  if (all.length <= count) return all;
  return range(count).map((at) => all[Math.round((at * (all.length - 1)) / Math.max(1, count - 1))] as T);
}
