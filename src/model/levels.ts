/** A draw is a level: a whole number below this, which each source of randomness scales to its own range. */
export const LEVELS = 1e9;

/** A seed's draw at an index: a counter through an integer hash, so that neighbouring seeds are unrelated. */
export function seededLevel(seed: number, index: number): number {
  const state = Math.imul(Math.imul(seed, 0x10001) + index + 1, 0x9e3779b9);
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * LEVELS);
}

/** The level that gives this face when a draw is simply scaled, as the reference does. */
export function levelFor(face: number, faces: number): number {
  return Math.floor(((face - 0.5) / faces) * LEVELS);
}

export function faceAt(level: number, faces: number): number {
  return Math.floor(fractionOf(level) * faces) + 1;
}

/** Never exactly 0 or 1: a formula that is wrong only there is right in practice. */
export function fractionOf(level: number): number {
  return (level + 0.5) / LEVELS;
}
