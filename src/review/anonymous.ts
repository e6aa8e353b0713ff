import type { Result } from "../model/result.ts";
import { plainLetters } from "../report/plain-letters.ts";
import { shortHash } from "../support/short-hash.ts";

const BLANK = "▒▒▒";
const WORD = /[\p{L}\p{M}\p{N}_]+/gu;
/** The pieces of `JohnSmith`, `john_smith` and `smith42`. */
const PIECE = /\p{Lu}[\p{Lu}\p{M}]*(?![\p{Ll}\p{M}])|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu;
const COMMENT_OR_TEXT = /(\/\/.*|#.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"[^"\n]*"|'[^'\n]*'|`[^`]*`)/;
/** A shorter name, such as Max or Long, is as likely to be a word of the program, and to blank it would give it away. */
const MIN_LENGTH_IN_CODE = 5;
/** The page goes by these values, and none holds a student's words. */
const KEPT_FIELDS = new Set(["id", "kind", "status", "state", "item", "cell", "title", "question"]);
const hidden = new WeakMap<Result, Result>();

/**
 * A Result under a made-up name. Students sign their code, their folders and their output, so all the `names` that they
 * go by are blanked out everywhere.
 */
export function anonymous(result: Result, names: readonly string[]): Result {
  const known = hidden.get(result);
  if (known) return known;
  const blanker = new Blanker(names);
  const blanked = (field: string, part: unknown): unknown =>
    typeof part === "string" && !KEPT_FIELDS.has(field) ? blanker.inWords(part) : part;
  let sources: Result["sources"] | undefined;
  const shown = {
    ...JSON.parse(JSON.stringify({ ...result, sources: [] }, blanked)),
    id: aliasOf(result.id),
    name: `Student ${aliasOf(result.id)}`,
    // Only the open student's code is shown, so the whole class's need not be searched.
    get sources() {
      sources ??= result.sources.map(({ path, text }) => ({ path: blanker.inWords(path), text: blanker.inCode(text) }));
      return sources;
    },
  };
  hidden.set(result, shown);
  return shown;
}

export function withoutNames(text: string, names: readonly string[]): string {
  return new Blanker(names).inWords(text);
}

/** It is the same after a reload and a regrade. */
export function aliasOf(id: string): string {
  return shortHash(id).toUpperCase();
}

class Blanker {
  /** The single words of the names. */
  readonly #parts = new Set<string>();
  /** What nothing but a name can be: two parts joined, or one with another's initial, as logins are made. */
  readonly #joined = new Set<string>();
  /** Canvas writes a name as one word, of which either end is one of its parts. */
  readonly #squashed: string[] = [];

  constructor(names: readonly string[]) {
    const spellings = names.flatMap((name) => [name, name.normalize("NFD").replace(/(?<=[aou])\u0308/gi, "e")]);
    for (const name of spellings) {
      const parts = plainLetters(name.replace(/@.*/, "").replace(/[-_.,]/g, " ")).match(/\S+/g) ?? [];
      for (const part of parts) if (part.length >= (/^\d+$/.test(part) ? 3 : 2)) this.#parts.add(part);
      if (parts.length === 1 && /^\p{L}{7,}$/u.test(name)) this.#squashed.push(...parts);
      for (const [one, other] of parts.flatMap((a) => parts.filter((b) => b !== a).map((b) => [a, b] as const))) {
        this.#joined.add(one + other);
        if (other.length >= MIN_LENGTH_IN_CODE - 1) this.#joined.add(one[0] + other).add(other + one[0]);
      }
    }
  }

  inCode(text: string): string {
    return text
      .split(COMMENT_OR_TEXT)
      .map((part, i) => this.#blanked(part, i % 2 === 0))
      .join("");
  }

  inWords(text: string): string {
    return this.#blanked(text, false);
  }

  #blanked(text: string, isCode: boolean): string {
    return text.replace(WORD, (word: string, at: number) => {
      const pieces = (word.match(PIECE) ?? []).map(plainLetters);
      const wholes = [pieces.join(""), ...pieces, ...pieces.map((piece, i) => piece + (pieces[i + 1] ?? ""))];
      if (wholes.some((whole) => this.#joined.has(whole))) return BLANK;
      const owner = /(\p{Lu}\w*)\.$/u.exec(text.slice(Math.max(at - 20, 0), at))?.[1];
      const isMember = /^\p{Ll}/u.test(word) && owner !== undefined && !this.#isPart(plainLetters(owner));
      if (isMember || (text[at + word.length] === "(" && /^\p{Ll}/u.test(word))) return word;
      const isName = (piece: string): boolean => this.#isPart(piece) && (!isCode || piece.length >= MIN_LENGTH_IN_CODE);
      return isName(pieces.join(""))
        ? BLANK
        : word.replace(PIECE, (piece) => (isName(plainLetters(piece)) ? BLANK : piece));
    });
  }

  #isPart(word: string): boolean {
    const isAnEnd = (name: string): boolean => name.startsWith(word) || name.endsWith(word);
    return this.#parts.has(word) || (word.length >= 3 && this.#squashed.some(isAnEnd));
  }
}
