/** Letters that are no base letter with an accent, as people type them on an English keyboard. */
const SPELLINGS: Record<string, string> = {
  ø: "o",
  æ: "ae",
  œ: "oe",
  ß: "ss",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ħ: "h",
};

/** In lower case, without accents and punctuation, so that "obrien" finds O'Brien. */
export function plainLetters(text: string): string {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s]|\p{Lm}/gu, "");
  return bare.replace(/\P{ASCII}/gu, (letter) => SPELLINGS[letter] ?? letter);
}
