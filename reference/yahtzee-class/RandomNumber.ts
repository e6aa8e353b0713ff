const SEED = 123456789;

// The generator's state has 48 bits. It is kept in two halves, so that every product fits a number exactly.
const HALF = 2 ** 24;
const MULTIPLIER_HIGH = 0x5de;
const MULTIPLIER_LOW = 0xece66d;
const INCREMENT = 11;
const INT_LIMIT = 2 ** 31;

/** Gives the same numbers as `java.util.Random` with the same seed. */
export class JavaRandom {
  private high: number;
  private low: number;

  constructor(seed: number) {
    if (!Number.isSafeInteger(seed)) throw new RangeError(`A seed must be a whole number below 2^53, not ${seed}.`);
    this.high = (Math.floor(seed / HALF) ^ MULTIPLIER_HIGH) & (HALF - 1);
    this.low = (seed ^ MULTIPLIER_LOW) & (HALF - 1);
  }

  /** From 0 to `bound - 1`; without a bound, any 32-bit integer. */
  nextInt(bound?: number): number {
    if (bound === undefined) return this.nextBits(32) | 0;
    if (!Number.isInteger(bound) || bound < 1 || bound >= INT_LIMIT) {
      throw new RangeError(`A bound must be a whole number from 1 to ${INT_LIMIT - 1}, not ${bound}.`);
    }
    // For a power of two Java takes the high bits, which are the more random ones.
    if (INT_LIMIT % bound === 0) return Math.floor(this.nextBits(31) / (INT_LIMIT / bound));
    // A draw from the last, incomplete round of remainders would favour small results.
    const fairLimit = INT_LIMIT - (INT_LIMIT % bound);
    for (;;) {
      const draw = this.nextBits(31);
      if (draw < fairLimit) return draw % bound;
    }
  }

  /** At least 0 and less than 1. */
  nextDouble(): number {
    return (this.nextBits(26) * 2 ** 27 + this.nextBits(27)) / 2 ** 53;
  }

  private nextBits(count: number): number {
    const low = this.low * MULTIPLIER_LOW + INCREMENT;
    const carry = Math.floor(low / HALF);
    this.high = (this.high * MULTIPLIER_LOW + this.low * MULTIPLIER_HIGH + carry) % HALF;
    this.low = low % HALF;
    return Math.floor((this.high * HALF + this.low) / 2 ** (48 - count));
  }
}

/** One seeded stream for all dice, so that every run plays the same games. */
export class RandomNumber {
  private static readonly stream = new JavaRandom(SEED);

  /** From `min` to `max`, both included. */
  static getRandomNumber(min: number, max: number): number {
    return min + RandomNumber.stream.nextInt(max - min + 1);
  }

  /** Java lets a static method be called on an object, and solutions to this assignment do so. */
  getRandomNumber(min: number, max: number): number {
    return RandomNumber.getRandomNumber(min, max);
  }
}

export default RandomNumber;
