/** A seed's draw at an index: a counter through an integer hash, so that neighbouring seeds are unrelated. */
export function seededLevel(seed: number, index: number): number {
  const state = Math.imul(Math.imul(seed, 0x10001) + index + 1, 0x9e3779b9);
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
}

/** The level that gives this face when a draw is simply scaled, as the reference does. */
export function levelFor(face: number, faces: number): number {
  return (face - 0.5) / faces;
}

export function faceAt(level: number, faces: number): number {
  return Math.floor(level * faces) + 1;
}
