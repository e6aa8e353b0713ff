import { type Notation, showValue } from "../../model/notation.ts";
import type { FormatFault } from "../compare/format-faults.ts";
import { gist } from "../compare/lines.ts";
import type { TextComparison } from "../compare/text.ts";

interface Context {
  notation: Notation;
  /** `printed` or `wrote`. */
  verb: string;
  /** Such as ` after the answer "y"`. */
  when: string;
  errorOutput?: string;
}

/** How a text differs from the expected one, to follow the name of a call in a sentence. */
export function describeText(text: TextComparison, { notation, verb, when, errorOutput = "" }: Context): string {
  if (text.verdict === "format")
    return text.formatFaults.map((fault) => describeFormatFault(fault, notation, verb)).join(", and ");
  const [expected, got] = [text.expectedLine, text.actualLine].map((line) =>
    line === undefined ? "nothing more" : showValue(line),
  );
  const wanted = gist(text.expectedLine ?? "");
  if (wanted && errorOutput.split("\n").some((line) => gist(line).includes(wanted)))
    return `printed ${expected} to ${notation.printing.errorStream}${when}, where it does not count as output`;
  switch (text.shape) {
    case "order":
      return `${verb} two lines in the wrong order${when}: ${expected} must come before ${got}`;
    case "missingLine":
      return `left out the line ${expected}${when}, which comes before ${got}`;
    case "extraLine":
      return `${verb} the extra line ${got}${when}, before ${expected}`;
    case "missingPrompt":
      return `read an answer without asking${when}: the prompt ${expected} is missing`;
    case "latePrompt":
      return `read before it asked${when}: the prompt ${expected} came only after the answer`;
    default:
      return `${verb} ${got}${when}, expected ${expected}`;
  }
}

function describeFormatFault({ kind, expected, actual }: FormatFault, { printing }: Notation, verb: string): string {
  const [wanted, got] = [expected, actual].map((line) => showValue(line));
  const wording: Record<FormatFault["kind"], string> = {
    letterCase: `${verb} ${got}, expected ${wanted} (other capitals)`,
    spacing: `${verb} ${got}, expected ${wanted} (other spacing)`,
    blankMissing: `left out a blank line before ${got}`,
    blankExtra: `${verb} an extra blank line before ${got}`,
    breakAfterPrompt: `ended the line after the prompt ${got} (use ${printing.withoutLineBreak}, not ${printing.withLineBreak})`,
    noBreakAfterPrompt: `did not end the line after the prompt ${got} (use ${printing.withLineBreak})`,
    breakMissing: `did not end the line after ${got}`,
    breakExtra: `ended the line after ${got}, where it should go on`,
    closingPause: actual
      ? `ended with ${got}, ${expected ? `expected ${wanted}` : "which the assignment does not ask for"}`
      : `left out the last prompt ${wanted}`,
  };
  return wording[kind];
}
