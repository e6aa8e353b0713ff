/** The program that the conformance suite runs. The suite finds some lines by the comments that end them. */
import { randomInt } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import net from "node:net";
import promptSync from "prompt-sync";
import readlineSync from "readline-sync";
import { Point } from "./Point.ts";

enum Suit {
  RED,
  BLACK,
}

class Overdrawn extends Error {}

const prompt = promptSync();
let calls = 0;

export const nextLong = (n: bigint): bigint => n + 1n;
export const square = (n: bigint): bigint => n * n;
export const half = (x: number): number => x / 2;
export const nextLetter = (letter: string): string => String.fromCharCode(letter.charCodeAt(0) + 1);
export const shout = (text: string | null): string | null => (text === null ? null : `${text}!`);
export const opposite = (truth: boolean): boolean => !truth;
export const negated = (numbers: number[]): number[] => numbers.map((n) => -n);
export const halves = (numbers: number[]): number[] => numbers.map((x) => x / 2);
export const flipped = (rows: number[][]): number[][] => rows.toReversed();
export const withZ = (words: Set<string>): Set<string> => new Set([...words, "z"]);

export function byLength(lengths: Map<string, number>): Record<number, string[]> {
  const words: Record<number, string[]> = {};
  for (const [word, length] of lengths) words[length] = [...(words[length] ?? []), word];
  return words;
}

export const swapped = ([word, n]: [string, number]): [number, string] => [n, word];
export const other = (suit: Suit): Suit => (suit === Suit.RED ? Suit.BLACK : Suit.RED);
export const formless = (): unknown => Symbol();
export const diagonal = (count: number): Point[] => Array.from({ length: count }, (_, at) => new Point(at, at));
export const sumOfX = (points: Point[]): number => points.reduce((sum, point) => sum + point.getX(), 0);

export function reverse(points: Point[]): void {
  points.reverse();
}

export function fill(numbers: number[], value: number): void {
  numbers.fill(value);
}

export function note(counts: Record<string, number>, seen: Set<string>, word: string): void {
  counts[word] = (counts[word] ?? 0) + 1;
  seen.add(word);
}

export function positive(n: number): number {
  if (n < 0) throw new RangeError("negative");
  return n;
}

export function withdraw(amount: number): number {
  throw new Overdrawn(`${amount} is too much`);
}

export function crash(): number {
  return (shout(null) as string).length; // crashes
}

export function twice(n: number): number {
  return 2 * n;
}

export const fourTimes = (n: number): number => twice(twice(n));

export function filledSum(value: number): number {
  const numbers: [number, number] = [0, 0];
  fill(numbers, value);
  return numbers[0] + numbers[1];
}

export function roll(): number {
  return Math.floor(Math.random() * 6) + 1; // draws
}

export const rollTwo = (): number => 10 * roll() + randomInt(1, 7);
export const fraction = (): number => Math.random();
export const rollAskRoll = (): string => roll() + ask() + roll();
export const rollUntilSix = (): number => (roll() === 6 ? 1 : 1 + rollUntilSix());
export const ask = (): string => prompt("Name? ");
export const greet = (): void => console.log("Hello, %s", ask());

export async function askInOtherWays(): Promise<string> {
  const first = readlineSync.question("First? ");
  const { createInterface } = await import("node:readline/promises");
  const reader = createInterface({ input: process.stdin, output: process.stdout });
  const second = await reader.question("Second? ");
  reader.close();
  return first + second;
}

export function warn(): void {
  process.stderr.write("careful\n");
  console.log("fine");
}

export const log = (): void => console.warn("logged");

export function quit(code: number): void {
  process.exit(code); // exits
}

export const copy = (from: string, to: string): void => writeFileSync(to, readFileSync(from, "utf8"));
export const exists = (name: string): boolean => existsSync(name);
export const count = (): number => ++calls;

/** The socket is never given an address. */
export function connect(really: boolean): number {
  if (really) new net.Socket().destroy(); // connects
  return 0;
}

export const descend = (depth: number): number => (depth === 0 ? 0 : 1 + descend(depth - 1));
export const nap = (seconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

export function flood(): void {
  for (;;) process.stdout.write("xxxxxxx");
}

export function hoard(): void {
  for (const held: number[][] = []; ; ) held.push(new Array(100_000).fill(1));
}

export function spin(): void {
  for (;;) {
    try {
      for (;;) twice(1);
    } catch {}
  }
}

export function main(args: string[]): void {
  if (args.length === 0) {
    console.error("No words");
    process.exit(2);
  }
  console.log(args.join("|"));
}

main(process.argv.slice(2));
