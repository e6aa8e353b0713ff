/** Says what is wrong with an answer, or nothing if it is right. */
export function pair(values: number[], target: number, result: number[], expected: number[]): string {
  if (expected.length === 0) return result.length === 0 ? "" : "No two values have that sum, so return an empty array.";
  const [first = -1, second = -1] = result;
  const [a, b] = [values[first], values[second]];
  if (result.length !== 2 || a === undefined || b === undefined) return "There is such a pair. Return its two places.";
  if (first === second) return "The two places must differ.";
  return a + b === target ? "" : `The values there add up to ${a + b}.`;
}
