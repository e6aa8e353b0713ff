/** How many holders of its rarest features are looked at in search of the programs that are like one. */
const MAX_VISITS = 20_000;

/** A hash and a program's number fit in one double, so that a plain sort groups the programs by hash. */
const PROGRAM_RANGE = 2 ** 20;

/** An inverted index of one view: for each feature that several programs have, which they are, and how rare it is. */
export class FeatureIndex {
  /** By feature, the rarest first. */
  readonly #holders: Uint32Array[] = [];
  readonly #weights: Float64Array;
  /** By program: its shared features in rising order, and the weight of all its features. */
  readonly #features: Uint32Array[];
  readonly #totals: Float64Array;

  /** Takes the different hashes of each program. */
  constructor(programs: Uint32Array[]) {
    const counts = new Uint32Array(programs.length);
    for (const holders of holdersByHash(programs)) {
      this.#holders.push(holders);
      for (const program of holders) counts[program] = (counts[program] ?? 0) + 1;
    }
    this.#holders.sort((a, b) => a.length - b.length);
    this.#weights = Float64Array.from(this.#holders, ({ length }) => rarity(length, programs.length));
    this.#features = Array.from(counts, (count) => new Uint32Array(count));
    for (let feature = this.#holders.length - 1; feature >= 0; feature--) {
      for (const program of this.#holders[feature] ?? []) {
        const at = (counts[program] ?? 0) - 1;
        counts[program] = at;
        (this.#features[program] as Uint32Array)[at] = feature;
      }
    }
    // A feature that no other program has weighs 1.
    this.#totals = Float64Array.from(this.#features, (shared, program) =>
      shared.reduce((sum, feature) => sum - 1 + (this.#weights[feature] ?? 0), programs[program]?.length ?? 0),
    );
  }

  /** The mean weight of two programs' features. */
  meanTotal(a: number, b: number): number {
    return ((this.#totals[a] ?? 0) + (this.#totals[b] ?? 0)) / 2;
  }

  /** The weight of the features that both programs have. */
  shared(a: number, b: number): number {
    const [left, right] = [this.#features[a] ?? [], this.#features[b] ?? []];
    let weight = 0;
    for (let i = 0, j = 0; i < left.length && j < right.length; ) {
      const one = left[i] as number;
      const other = right[j] as number;
      if (one === other) weight += this.#weights[one] ?? 0;
      if (one <= other) i++;
      if (one >= other) j++;
    }
    return weight;
  }

  /** For every program, the weight that it shares with this one, as far as this one's rarest features tell. */
  estimateShared(program: number): Float64Array {
    const weights = new Float64Array(this.#totals.length);
    let visits = 0;
    for (const feature of this.#features[program] ?? []) {
      const holders = this.#holders[feature] as Uint32Array;
      const weight = this.#weights[feature] ?? 0;
      for (let at = 0; at < holders.length; at++) (weights[holders[at] as number] as number) += weight;
      visits += holders.length;
      if (visits > MAX_VISITS) break;
    }
    return weights;
  }
}

/** 1 for what only two programs have, and falling towards 0 for what all have. */
export function rarity(holders: number, programs: number): number {
  return Math.log(programs / (holders - 1)) / Math.log(programs);
}

function* holdersByHash(programs: Uint32Array[]): Generator<Uint32Array> {
  const entries = new Float64Array(programs.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const [program, hashes] of programs.entries()) {
    for (const hash of hashes) entries[filled++] = hash * PROGRAM_RANGE + program;
  }
  entries.sort();
  const holders = new Uint32Array(entries.length);
  for (let start = 0, end = 0; start < entries.length; start = end) {
    const first = Math.floor((entries[start] ?? 0) / PROGRAM_RANGE) * PROGRAM_RANGE;
    for (; (entries[end] ?? Infinity) < first + PROGRAM_RANGE; end++) holders[end] = (entries[end] ?? 0) - first;
    if (end - start > 1) yield holders.subarray(start, end);
  }
}
