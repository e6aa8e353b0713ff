/** Controls, marks that turn the direction of text, and what XML cannot hold. Joiners stay: names need them. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffe\uffff]/gu;
const UNSEEN = /(?! )[\p{Z}\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;
const ESCAPES: Record<string, string> = { "\t": "\\t", "\r": "\\r", "\n": "\\n" };

/** One line on which nothing can act as a command to a terminal. */
export function printable(text: string): string {
  return text.replace(UNSAFE, spellOut);
}

/** As `printable`, but line breaks and tabs stay. */
export function printableBlock(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, (found) => ("\n\t".includes(found) ? found : spellOut(found)));
}

/** As `printable`, and characters that pass for a space or for nothing are spelt out too. */
export function revealed(text: string): string {
  return printable(text).replace(UNSEEN, spellOut);
}

function spellOut(character: string): string {
  return ESCAPES[character] ?? `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}>`;
}
