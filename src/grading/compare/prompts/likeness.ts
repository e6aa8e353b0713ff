import { gist } from "../lines.ts";

const NUMBER = /-?\d+(?:[.,]\d+)*/g;
const MAX_SAMPLES = 50;

/** A line without its numbers, letter case and spacing, so that "Round 1" and "Round 2" are the same. */
export function withoutNumbers(line: string): string {
  return gist(line.replace(NUMBER, "0"));
}

/** Tells whether a line looks like one of a set of results. */
export class ResultLines {
  /** By layout, the words of each result that has it. */
  private readonly byLayout = new Map<string, Set<string>>();
  /** The first of those, as lists. Comparing each line with all of a long listing would take quadratic time. */
  private readonly samples = new Map<string, string[][]>();
  /** The layouts of results that come in lists, one line after another. */
  private readonly listed = new Set<string>();

  /** The lines are those that were printed between two reads, or after the last. */
  add(lines: string[]): void {
    let previous: string | undefined;
    for (const line of lines.filter((one) => one.trim() !== "")) {
      const layout = layoutOf(line);
      const [words, known] = [wordsOf(line), this.byLayout.get(layout) ?? new Set<string>()];
      if (!known.has(words.join(" ")) && known.size < MAX_SAMPLES)
        this.samples.set(layout, [...(this.samples.get(layout) ?? []), words]);
      this.byLayout.set(layout, known.add(words.join(" ")));
      if (layout === previous) this.listed.add(layout);
      previous = layout;
    }
  }

  /** It is laid out as a result is, and has at least half of its words, as "lamp costs 40" has of "pen costs 2". */
  hasWordingOf(line: string): boolean {
    const words = wordsOf(line);
    const results = this.byLayout.get(layoutOf(line)) ?? new Set();
    if (results.has(words.join(" "))) return true;
    return (this.samples.get(layoutOf(line)) ?? []).some((others) => {
      const shared = others.filter((word) => words.includes(word)).length;
      return shared > 0 && 2 * shared >= Math.max(others.length, words.length - 1);
    });
  }

  /** It has the wording of a result or, where the words themselves may be the data, its layout. */
  resembles(line: string): boolean {
    const layout = layoutOf(line);
    if (!this.byLayout.has(layout)) return false;
    const isOneWord =
      wordsOf(line).length === 1 && Boolean(this.samples.get(layout)?.some(({ length }) => length === 1));
    return layout.includes("0") || isOneWord || this.listed.has(layout) || this.hasWordingOf(line);
  }
}

function wordsOf(line: string): string[] {
  return line.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** The order of a line's words, numbers and marks, however many of each follow one another: "w:0" for "Mean age: 7". */
function layoutOf(line: string): string {
  return line
    .replace(/\p{L}+/gu, "w")
    .replace(NUMBER, "0")
    .replace(/\s+/g, "")
    .replace(/(.,?)\1+/gu, "$1");
}
