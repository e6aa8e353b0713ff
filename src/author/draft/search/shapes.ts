import { range } from "../../../model/domains.ts";
import type { Clues } from "../clues.ts";
import type { Chance } from "./chance.ts";

/** A dash or a dot between figures joins the parts of a date or a code, and is no sign or decimal point. */
const TOKEN = /(?<![\p{L}\d.])-?\d+(?:\.\d+(?![.\d]))?|\d+|\p{L}+|./gsu;
/** With so many digits a whole number is taken for a code, whose digits vary one by one. */
const CODE_DIGITS = 7;
const MAX_MADE_UP_LENGTH = 20;

/**
 * Learns the shape of the texts that were seen at each place, such as one question of a program or one parameter, and
 * makes others like them. A text is cut into numbers, words and signs. Each of those stands in a slot, and what was
 * seen in a slot says what else the handout is likely to allow there.
 */
export class Shapes {
  private readonly texts = new Map<string, string[]>();
  private readonly clues: Clues;
  private readonly chance: Chance;

  constructor(clues: Clues, chance: Chance) {
    this.clues = clues;
    this.chance = chance;
  }

  learn(place: string, text: string): void {
    this.texts.set(place, [...new Set([...this.seenAt(place), text])]);
  }

  seenAt(place: string): string[] {
    return this.texts.get(place) ?? [];
  }

  /** Whether a text of this shape was seen at the place, but for the length of its rows. */
  fits(place: string, text: string): boolean {
    const wanted = withoutRepeats(this.shapeOf(text));
    return this.seenAt(place).some((seen) => withoutRepeats(this.shapeOf(seen)) === wanted);
  }

  /** Whether it also has only words that were seen there, and numbers between those that were. */
  admits(place: string, text: string): boolean {
    const alike = this.seenAt(place).filter((seen) => this.shapeOf(seen) === this.shapeOf(text));
    return (
      tokensOf(text).every((token, at) => {
        const slot = alike.map((seen) => tokensOf(seen)[at] ?? "");
        const data = slot.filter((seen) => !this.clues.choices.includes(Number(seen))).map(Number);
        return slot.includes(token) || (Number(token) > Math.min(...data) && Number(token) < Math.max(...data));
      }) && alike.length > 0
    );
  }

  /** Each number is written as 0 and each word as a. A word that the reference compares with stays as it is. */
  shapeOf(text: string): string {
    return tokensOf(text)
      .map((token) => (isNumber(token) ? "0" : isWord(token) && !this.clues.words.includes(token) ? "a" : token))
      .join("");
  }

  /** The text with one change that stays within what was seen. With `isRow`, its length is known to be free. */
  near(place: string, text: string, isRow = false): string {
    const { chance } = this;
    const tokens = tokensOf(text);
    const open = range(tokens.length).filter((at) => isNumber(tokens[at]) || isWord(tokens[at]));
    if (open.length === 0 && text.length > 1) return this.signsLike(place, tokens);
    if (open.length === 0 || chance.fraction() < 0.15) return chance.pick([text, ...this.seenAt(place)]);
    const at = chance.pick(open);
    const token = tokens[at] ?? "";
    const shape = this.shapeOf(text);
    const rows = this.seenAt(place).filter((seen) => withoutRepeats(this.shapeOf(seen)) === withoutRepeats(shape));
    const hasFreeLength = isRow || new Set(rows.map((seen) => this.shapeOf(seen))).size > 1;
    if (hasFreeLength && chance.fraction() < 0.25) {
      const resized = (chance.fraction() < 0.5 ? tokens.toSpliced(at, 2) : doubled(tokens, at)).join("");
      return withoutRepeats(this.shapeOf(resized)) === withoutRepeats(shape) ? resized : text;
    }
    const inSlot = (seen: string): string[] =>
      tokensOf(seen).filter((other, n) => (hasFreeLength ? this.shapeOf(other) === this.shapeOf(token) : n === at));
    const slot = rows.length > 0 ? rows.flatMap(inSlot) : [token];
    const other = isNumber(token)
      ? this.numberLike(token, slot, tokens.length === 1, tokens[at - 1] === ":")
      : this.wordLike(token, slot);
    return tokens.with(at, other).join("");
  }

  /**
   * The text with one change that the reference's own code suggests, and that the handout may not allow. As `daring`
   * grows from 0 to 1, a number may move further from what it was.
   */
  bold(text: string, daring: number): string {
    const { chance, clues } = this;
    const tokens = tokensOf(text);
    // In a row of numbers only a number changes, since a made-up text could be read as a row of huge ones.
    const isRow = /^0([, ]+0)+$/.test(this.shapeOf(text));
    const at = isRow
      ? chance.pick(range(tokens.length).filter((n) => isNumber(tokens[n])))
      : chance.between(0, Math.max(0, tokens.length - 1));
    const token = tokens[at] ?? "";
    if (!isNumber(token) && chance.fraction() < 0.3) return this.madeUp(text);
    const numbers = isNumber(token) ? this.numbersBeyond(Number(token), daring) : [];
    const words = clues.words.filter((word) => isNumber(word) === isNumber(token) || tokens.length === 1);
    const others = [...numbers.map((number) => String(Number(number.toFixed(6)))), ...words];
    if (others.length === 0) return isNumber(token) ? text : this.madeUp(text);
    return tokens.toSpliced(at, 1, chance.pick(others)).join("");
  }

  /** The reference's own numbers and their neighbours, as far as they lie near enough to this one. */
  private numbersBeyond(number: number, daring: number): number[] {
    const { choices, numbers, mindsNegatives, scans } = this.clues;
    const distance = (other: number): number => Math.abs(Math.asinh(other) - Math.asinh(number));
    const all = [...choices, ...numbers.flatMap((n) => [n - 1, n, n + 1, -n]), Math.round(number * 1.3)];
    const allowed = all.filter(
      (n) => (n >= 0 || mindsNegatives) && (scans?.numbers !== "whole" || Number.isInteger(n)),
    );
    const farthest = Math.max(...allowed.map(distance));
    return allowed.filter((n) => distance(n) <= 0.35 + farthest * (daring * 1.2) ** 3);
  }

  /** A text whose length is one of the reference's numbers, and which may begin or end with one of its words. */
  private madeUp(like: string): string {
    const { chance, clues } = this;
    const lengths = clues.numbers.filter((n) => Number.isInteger(n) && n <= MAX_MADE_UP_LENGTH);
    const letters = [...chance.pick(["0123456789", "0123456789", "aeinrst", "aeKT37#", like || "a"])];
    const word = chance.pick(["", ...clues.words]);
    const length = Math.max(0, chance.pick([like.length, ...lengths]) - word.length);
    const filling = range(length).map(() => chance.pick(letters));
    return filling.toSpliced(chance.pick([0, 0, length, length >> 1]), 0, word).join("");
  }

  /** A row of nothing but signs, such as brackets or the cells of a board. It keeps its length unless those seen differ. */
  private signsLike(place: string, signs: string[]): string {
    const { chance } = this;
    const seen = this.seenAt(place).map(tokensOf);
    const others = [...signs, ...seen.flat().filter((token) => token.trim() && !isWord(token) && !isNumber(token))];
    const at = chance.between(0, signs.length - 1);
    const resized = [signs.toSpliced(at, 1), signs.toSpliced(at, 0, ...signs.slice(0, 4))];
    const hasFreeLength = seen.some(({ length }) => length !== signs.length);
    return chance.pick([signs.with(at, chance.pick(others)), ...(hasFreeLength ? resized : [])]).join("");
  }

  private numberLike(token: string, slot: string[], standsAlone: boolean, isMinutes: boolean): string {
    const { chance, clues } = this;
    const seen = [...new Set(slot.filter(isNumber))];
    const isChoice = (text: string): boolean => clues.choices.includes(Number(text));
    const isMenu = seen.length > 1 && seen.every(isChoice);
    // A 0 or a -1 that the reference looks for ends the input, and says nothing about the range of the data.
    const data = seen.filter((text) => Number(text) > 0 || !isChoice(text));
    if (isMenu || data.length === 0 || chance.fraction() < 0.1) return chance.pick(seen);
    if (/^\d+$/.test(token) && (token.length >= CODE_DIGITS || (token.length > 2 && token.startsWith("0"))))
      return [...token].with(chance.between(1, token.length - 1), String(chance.between(0, 9))).join("");

    const decimals = Math.max(...data.map((text) => text.split(".")[1]?.length ?? 0));
    const [least, most] = [Math.min(...data.map(Number)), Math.max(...data.map(Number))];
    const from = Math.min(least, least > 100 ? least * 0.9 : decimals > 0 ? least / 2 : 1);
    // Code with no figures of its own is unlikely to be about a month, a mark or anything else that has a top.
    const hasNoTop = standsAlone && most > 0 && most <= 100 && clues.numbers.every((n) => n <= 2 || n === 10);
    const to = hasNoTop ? Math.max(2 * most, 9) : most;
    const step = 10 ** -decimals;
    const edges = [from, to, ...[Number(token), ...clues.numbers].flatMap((n) => [n - step, n, n + step])];
    const number =
      chance.fraction() < 0.4
        ? chance.pick(edges.filter((edge) => edge >= from && edge <= to))
        : from + chance.fraction() * (to - from);
    const isPadded = data.some((text) => /^0\d/.test(text)) || (isMinutes && token.length === 2);
    return (number.toFixed(decimals).replace(/^-(?=[0.]*$)/, "") || token).padStart(isPadded ? 2 : 0, "0");
  }

  private wordLike(token: string, slot: string[]): string {
    const { chance, clues } = this;
    // Where the reference knows one of a slot's words, as with PM or a command, no other word may be allowed.
    const isClosed = slot.some((word) => clues.ownWords.has(word.toLowerCase()));
    if (isClosed || chance.fraction() < 0.3) return chance.pick(slot);
    const letters = [...token];
    const at = chance.between(0, letters.length - 1);
    const isCapital = (letter = ""): boolean => letter !== letter.toLowerCase();
    const alike = [...slot.join("")].filter((letter) => isCapital(letter) === isCapital(letters[at]));
    const half = letters.slice(0, Math.ceil(letters.length / 2));
    const changes = [
      letters.with(at, chance.pick(alike)),
      letters.with(at, chance.pick(alike)),
      letters.toSpliced(at + 1, 0, letters.at(-1) ?? ""),
      letters.slice(0, Math.max(1, letters.length - 1)),
      [...half, ...half.toReversed().slice(letters.length % 2)],
    ];
    return chance.pick(changes).join("");
  }
}

export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

export function isNumber(token = ""): boolean {
  return /^-?\d+(\.\d+)?$/.test(token);
}

function isWord(token = ""): boolean {
  return /^\p{L}/u.test(token);
}

/** Rows of numbers, or of words, that have a space or a comma between them get one shape whatever their length. */
function withoutRepeats(shape: string): string {
  return shape.replace(/\b([0a])(?:(?:, ?| )\1\b)+/g, "$1");
}

function doubled(tokens: string[], at: number): string[] {
  return tokens.toSpliced(at, 0, ...tokens.slice(at, at + 2));
}
