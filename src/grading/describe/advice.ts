import type { ProblemKind } from "../../model/protocol.ts";

const LOOP = "Look for a loop whose condition never becomes false.";
const BY_KIND: Partial<Record<ProblemKind, string>> = {
  time: LOOP,
  output: LOOP,
  slow: "It is called thousands of times. Look for a very long loop, or work that is done again on each pass.",
  memory: "Look for a list or string that grows in an endless loop.",
  recursion: "Each call must come closer to a case that returns without calling again.",
  pause: "Look for a sleep, a timer or a promise that it waits for.",
  exit: "Use return to leave a method.",
  threads: "A program ends only when all of its threads have.",
};

/** Python's methods that change a list or a dictionary where it is, and return None. */
const IN_PLACE = /\.(reverse|sort|append|extend|insert|remove|clear|update|shuffle)\(/;

/** What the advice on a crash can go by. */
export interface Crash {
  /** The exception's type and message. */
  error: string;
  /** The student's source, from the start of the file to the end of the line that crashed. */
  linesUpTo: string[];
  /** The program has a call of close, or a try that closes what it opens. */
  closesSomething: boolean;
  /** The lines that the program had read. */
  typed: string[];
}

/** Advice that holds for any assignment. Where the cause is not known, there is none. */
export function adviceFor(kind: ProblemKind, crash: Crash): string | undefined {
  if (kind !== "crash") return BY_KIND[kind];
  const { error } = crash;
  if (/from (an )?empty|EmptyStack|(arg is an|argument is) empty|out of bounds for length 0\b|Size: 0\b/i.test(error))
    return "It is empty at that moment, so test for that first.";
  if (/assignment index out of range/.test(error))
    return "Only an element that exists can be set. Use append to add one.";
  if (/IndexOutOfBounds|^IndexError/.test(error))
    return /[Ii]ndex:? -\d/.test(error) ? "The first index is 0." : "The last index is the length minus 1.";
  if (/NoneType/.test(error)) return adviceOnNone(crash);
  if (/NullPointer|of (undefined|null)/.test(error)) return "Something on that line has not been given a value yet.";
  if (/No line found|^NoSuchElementException$|(Scanner|Stream) closed/.test(error) && crash.closesSomething)
    return "Closing any reader of the keyboard ends all input. Look for a close() or a try (...) that ran earlier.";
  return /InputMismatch|NumberFormat|invalid literal for int|convert string to float/.test(error)
    ? adviceOnNumber(crash)
    : undefined;
}

function adviceOnNone({ linesUpTo }: Crash): string {
  const line = linesUpTo.at(-1) ?? "";
  const isUsedAtOnce = new RegExp(`${IN_PLACE.source}[^()]*\\)[.[]|(\\bin|=|\\() *[\\w.]+${IN_PLACE.source}`).test(
    line,
  );
  const assigned = linesUpTo.findLast((earlier) => {
    const [, name] = /^\s*([\w.]+) *= *[\w.]+\.\w+\(/.exec(earlier) ?? [];
    return name && IN_PLACE.test(earlier) && line.split(/[^\w.]/).some((word) => `${word}.`.startsWith(`${name}.`));
  });
  const [, method] = IN_PLACE.exec(isUsedAtOnce ? line : (assigned ?? "")) ?? [];
  return method
    ? `${method}() changes the object itself and returns None, so its result cannot be used.`
    : "A value on that line is None. A function gives None if it ends without a return.";
}

/** The exception quotes the text, except for a Scanner's, where it is among the words that were typed last. */
function adviceOnNumber({ error, typed }: Crash): string | undefined {
  const quoted = /["']([^"']*)["']$/.exec(error)?.[1];
  const words = quoted === undefined ? (typed.at(-1)?.trim().split(/\s+/) ?? []) : [quoted.trim()];
  const word = words.find((one) => !/^[-+]?\d{1,9}$/.test(one));
  if (word === undefined) return undefined;
  if (word === "") return "An empty text is not a number.";
  if (/^[-+]?\d+$/.test(word)) return `${word} is too large for the type that it is read as.`;
  if (/^[-+]?\d*\.\d+$/.test(word)) return `${word} is not a whole number, so it must be read as a real one.`;
  const isSeveral = /^[-+\d.]+(\s+[-+\d.]+)+$/.test(word);
  return `${JSON.stringify(word)} ${isSeveral ? "holds several numbers, so split it first" : "is not a number"}.`;
}
