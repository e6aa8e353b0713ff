/** The FNV-1a hash of a text. It runs in a browser too, and names things that are no secret. */
export function shortHash(text: string): string {
  const hash = [...text].reduce((sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 0x1000193), 0x811c9dc5);
  return (hash >>> 0).toString(36);
}
