/** The same for all the ways of spelling one name, such as `smallStraight` and `small_straight`. */
export function squashed(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}
