import type { Value } from "./protocol.ts";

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
