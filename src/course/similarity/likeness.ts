import { FeatureIndex } from "./feature-index.ts";
import type { Features, View } from "./features.ts";

/** Added to the weight that a match is measured against, so that a match of a few common features stays weak. */
const EXTRA_WEIGHT: Record<View, number> = { runs: 10, operations: 1, comments: 3 };

const RUNS_SHARE = 0.4;

/** How much of the way to 1 the same comments take a score. Other comments take nothing from it. */
const COMMENTS_SHARE = 0.4;

/** How alike the programs of a class are, by their numbers. */
export class Likeness {
  readonly #indexes: Record<View, FeatureIndex>;

  constructor(programs: Features[]) {
    const indexOf = (view: View): FeatureIndex => new FeatureIndex(programs.map(({ hashes }) => hashes[view]));
    this.#indexes = { runs: indexOf("runs"), operations: indexOf("operations"), comments: indexOf("comments") };
  }

  /** From 0 to 1. */
  score(a: number, b: number): number {
    return this.#combined(a, b, (view) => this.#indexes[view].shared(a, b));
  }

  /** The programs that share rare features with this one, the likeliest to score high first. */
  candidatesFor(a: number): number[] {
    const { runs, operations, comments } = this.#indexes;
    const shared = {
      runs: runs.estimateShared(a),
      operations: operations.estimateShared(a),
      comments: comments.estimateShared(a),
    };
    const estimates = shared.runs.map((_, b) => this.#combined(a, b, (view) => shared[view][b] ?? 0));
    return [...estimates.keys()]
      .filter((b) => b !== a && estimates[b] !== 0)
      .sort((one, other) => (estimates[other] ?? 0) - (estimates[one] ?? 0));
  }

  #combined(a: number, b: number, sharedIn: (view: View) => number): number {
    const match = (view: View): number => sharedIn(view) / (this.#indexes[view].meanTotal(a, b) + EXTRA_WEIGHT[view]);
    const code = RUNS_SHARE * match("runs") + (1 - RUNS_SHARE) * match("operations");
    return code + (1 - code) * COMMENTS_SHARE * match("comments");
  }
}
