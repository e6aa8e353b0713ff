/** The same for all the ways of spelling one name, such as `wordCount` and `word_count`. */
export function squashed(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}
