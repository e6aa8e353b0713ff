import { Case } from "./case.ts";

/** The random parts of `node:crypto`, steered like Math.random. */

type Done<T> = (error: null, value: T) => void;

const below = (bound: number): number => Math.floor(Case.now.draws.fraction() * bound);

function getRandomValues<View extends Uint8Array | Uint16Array | Uint32Array>(array: View): View {
  for (let at = 0; at < array.length; at++) array[at] = below(256 ** array.BYTES_PER_ELEMENT);
  return array;
}

function randomUUID(): string {
  const hex = below(2 ** 32)
    .toString(16)
    .padStart(8, "0");
  return `${hex}-0000-4000-8000-0000${hex}`;
}

function deliver<T>(value: T, done: unknown): T {
  if (typeof done === "function") queueMicrotask(() => (done as Done<T>)(null, value));
  return value;
}

export const webCrypto = { getRandomValues, randomUUID };

export const nodeCrypto = {
  ...webCrypto,
  webcrypto: webCrypto,
  randomFillSync: getRandomValues,
  randomBytes: (size: number, done?: Done<Buffer>): Buffer => deliver(getRandomValues(Buffer.alloc(size)), done),
  randomInt: (...args: (number | Done<number>)[]): number => {
    const [max = 0, min = 0] = args.filter((arg) => typeof arg === "number").reverse();
    if (max <= min) throw new RangeError(`The value of "max" must be greater than ${min}. Received ${max}`);
    return deliver(min + below(max - min), args.at(-1));
  },
};
