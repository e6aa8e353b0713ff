import type { FormatFault } from "./format-faults.ts";
import { gist, isAnswered, type Line, printedOn } from "./lines.ts";
import { withoutNumbers } from "./prompts/likeness.ts";

/** With more statements at fault than this, the layout is wrong, and it is no longer a matter of format. */
const MAX_PLACES = 2;
const MAX_JOINED = 100;

/**
 * Joins the lines that one text breaks and the other does not. Undefined unless the two then say the same, as when a
 * program uses print for println. Rows without any words are a drawing or a table, where line breaks are the result.
 */
export function withSameBreaks(
  wanted: Line[],
  printed: Line[],
): { wanted: Line[]; printed: Line[]; formatFaults: FormatFault[] } | undefined {
  const rows: [Line[], Line[]] = [[], []];
  const formatFaults = new Map<string, FormatFault>();
  let [nextWanted, nextPrinted] = [0, 0];
  while (nextWanted < wanted.length || nextPrinted < printed.length) {
    let [a, b] = [wanted[nextWanted++], printed[nextPrinted++]];
    for (let joins = 0; a && b && gist(a.text) !== gist(b.text); joins++) {
      const isMissing = gist(b.text).startsWith(gist(a.text));
      if (joins === MAX_JOINED || (!isMissing && !gist(a.text).startsWith(gist(b.text)))) return undefined;
      const [lines, at] = isMissing ? [wanted, nextWanted++] : [printed, nextPrinted++];
      const [before, after] = [lines[at - 1], lines[at]];
      if (!before || !after || isAnswered(before) || !/\p{L}/u.test(before.text + printedOn(after))) return undefined;
      const kind = isMissing ? "breakMissing" : "breakExtra";
      formatFaults.set(withoutNumbers(before.text), { kind, expected: before.text, actual: before.text });
      const short: Line = isMissing ? a : b;
      const whole = { ...short, text: `${short.text} ${after.text}`, isBroken: after.isBroken };
      [a, b] = isMissing ? [whole, b] : [a, whole];
    }
    if (!a || !b || formatFaults.size > MAX_PLACES) return undefined;
    // Where lines were joined, the space that stands for the break is no format fault of its own.
    const isJoined = a !== wanted[nextWanted - 1] || b !== printed[nextPrinted - 1];
    const differsInCase = a.text.replace(/\s/g, "") !== b.text.replace(/\s/g, "");
    rows[0].push(a);
    rows[1].push(isJoined && !differsInCase ? { ...b, text: a.text } : b);
  }
  const firstOfKind = [...formatFaults.values()].filter(
    (fault, at, all) => all.findIndex(({ kind }) => kind === fault.kind) === at,
  );
  return { wanted: rows[0], printed: rows[1], formatFaults: firstOfKind };
}
