import { type Line, printedOn } from "./lines.ts";

/** A difference in form only. `expected` and `actual` are the line that it is on or, for a blank line, before. */
export interface FormatFault {
  kind:
    | "letterCase"
    | "spacing"
    | "blankMissing"
    | "blankExtra"
    | "breakAfterPrompt"
    | "noBreakAfterPrompt"
    | "breakMissing"
    | "breakExtra"
    | "closingPause";
  expected: string;
  actual: string;
}

/** The first format fault of each kind, between texts whose lines say the same. */
export function formatFaultsIn(wanted: Line[], printed: Line[]): FormatFault[] {
  const formatFaults = new Map<FormatFault["kind"], FormatFault>();
  wanted.forEach((line, at) => {
    const other = printed[at] as Line;
    const [expected = "", actual = ""] = [printedOn(line), printedOn(other)];
    for (const kind of kindsBetween(line, other, expected, actual))
      if (!formatFaults.has(kind)) formatFaults.set(kind, { kind, expected, actual });
  });
  return [...formatFaults.values()];
}

function kindsBetween(wanted: Line, printed: Line, expected: string, actual: string): FormatFault["kind"][] {
  const kinds: FormatFault["kind"][] = [];
  if (wanted.blanksBefore !== printed.blanksBefore)
    kinds.push(wanted.blanksBefore > printed.blanksBefore ? "blankMissing" : "blankExtra");
  if (wanted.isBroken !== printed.isBroken) kinds.push(printed.isBroken ? "breakAfterPrompt" : "noBreakAfterPrompt");
  if (expected === actual) return kinds;
  // The space that ends a prompt cannot be seen once a line break follows it.
  const [a = "", b = ""] = [expected, actual].map((text) =>
    wanted.isBroken || printed.isBroken ? text.trimEnd() : text,
  );
  if (a.replace(/\s/g, "") !== b.replace(/\s/g, "")) kinds.push("letterCase");
  if (a.toLowerCase() !== b.toLowerCase()) kinds.push("spacing");
  return kinds;
}
