/** Turns a sanitizer's report into a beginner's words: the kind of fault, and what the line did. */

export interface Fault {
  /** The report's first line, after the sanitizer's name. */
  headline: string;
  report: string;
  /** The student's line, and the column that the report points at, if it gives one. */
  code: string;
  column?: number;
}

type Wording = [kind: string, deed: string];

const OUTSIDE = "an access outside an array";
const POINTER = "a bad pointer";
const FREED = "a use of freed memory";
const FREEING = "a wrong free";
const ARITHMETIC = "an arithmetic fault";

/** In each deed, `$1` and the like are parts of the headline, and `USES` is "reads" or "writes". */
const WORDINGS: [RegExp, ...Wording][] = [
  [/null pointer/, POINTER, "USES through a pointer that is NULL"],
  [/misaligned address/, POINTER, "USES through a pointer that was never given a proper value"],
  [/division by zero|^FPE/, ARITHMETIC, "divides by zero"],
  [
    /overflow: (.*) cannot be represented in type '(.*)'/,
    ARITHMETIC,
    "works out $1, which does not fit in the type $2",
  ],
  [/negation of (\S+) cannot/, ARITHMETIC, "negates $1, and the result does not fit in its type"],
  [/shift exponent (\S+)/, ARITHMETIC, "shifts by $1 bits, which its type does not allow"],
  [/not a valid value for type '(.*)'/, "a missing value", "reads a $1 that was never given a value"],
  [
    /reached the end of a value-returning/,
    "a missing return",
    "begins a function that can end without returning a value",
  ],
  [/heap-use-after-free/, FREED, "USES memory that has already been freed"],
  [
    /stack-use-after-(return|scope)/,
    POINTER,
    "USES a local variable that no longer exists, since its function or block has ended",
  ],
  [/double-free/, FREEING, "frees memory that has already been freed"],
  [/attempting free|bad-free/, FREEING, "frees an address that did not come from malloc or new"],
  [/alloc-dealloc-mismatch \((.*) vs (.*)\)/, FREEING, "uses $2 on memory that came from $1"],
  [/new-delete-type-mismatch/, FREEING, "deletes an object through a class that has no virtual destructor"],
  [/^(\w+)-param-overlap/, "an overlapping copy", "calls $1 with a source and a target that overlap"],
  [
    /negative-size-param|allocation-size-too-big|calloc-overflow/,
    "a wrong size",
    "asks for a size that is negative or far too large",
  ],
  [
    /^stack-overflow/,
    "a full stack",
    "needs more room for its local variables than there is; a large array belongs outside, or in malloc",
  ],
  [/^(SEGV|BUS)/, POINTER, "USES through a pointer that is NULL or leads nowhere"],
];

const INDEX = /\[(?:[^[\]]|\[[^[\]]*\])*\]/g;
const ELEMENT = new RegExp(`\\b([A-Za-z_][\\w.]*(?:->[\\w.]+)*)\\s*((?:${INDEX.source})+)`, "g");
/** So much of a long line is read on each side of the column. */
const NEAR_CHARS = 200;

export function describeFault(fault: Fault): Wording {
  const { headline, report } = fault;
  const uses = /^store|^WRITE|by a WRITE/m.test(`${headline}\n${report}`) ? "writes" : "reads";
  const called = /#\d+ \S+ in _*(?:interceptor_|wrap_)_*(?:isoc\d\d_)?v?(\w+)/.exec(report.split("\n\n")[0] ?? "")?.[1];
  const [, index, size] = /index (-?\d+) out of bounds for type '.*?\[(\d+|\*)\]/.exec(headline) ?? [];
  if (index) return describeIndex(fault, index, size === "*" ? undefined : size);
  if (
    (/(overflow|underflow|poison) on address/.test(headline) && !headline.startsWith("stack-overflow")) ||
    /insufficient space/.test(headline)
  )
    return [OUTSIDE, describeOverflow(report, uses, called)];
  if (/^(SEGV|BUS)/.test(headline) && called)
    return [
      POINTER,
      `gives ${called} an address that leads nowhere${called.endsWith("scanf") ? "; look for a missing &" : ""}`,
    ];
  for (const [pattern, kind, deed] of WORDINGS) {
    const found = pattern.exec(headline);
    if (found) return [kind, deed.replace("USES", uses).replace(/\$(\d)/g, (_, at: string) => found[Number(at)] ?? "")];
  }
  return [
    "undefined behaviour",
    `does what the language leaves undefined (${headline.split(/ on (?:unknown )?address/)[0]})`,
  ];
}

/** The report names neither the array nor whether it was written, so both are read from the line. */
function describeIndex({ headline, code, column = 0 }: Fault, index: string, size: string | undefined): Wording {
  const from = Math.max(0, column - NEAR_CHARS);
  const near = code.slice(from, column + NEAR_CHARS);
  const elements = [...near.matchAll(ELEMENT)].map(({ 0: text, 1: base = "", 2: indexes = "", index: start }) => ({
    ...{ base, start, end: start + text.length },
    indexes: indexes.match(INDEX) ?? [],
  }));
  const element = elements.find(({ start, end }) => start <= column - from && column - from <= end);
  // An index may hold an element itself, and then it is not plain which array is meant.
  const isPlain = element?.indexes.every((one) => !one.slice(1).includes("["));
  // The type that is reported has one pair of brackets for each index from the faulty one on.
  const earlier = element?.indexes.slice(0, -(headline.match(/\[/g)?.length ?? 1)).join("");
  const name = element && isPlain ? element.base + earlier : undefined;
  const isWritten =
    /^(\.\w+)*\s*([-+*/%]?=(?!=)|\+\+|--)/.test(near.slice(element?.end)) ||
    /(scanf.*&|cin.*>>)\s*$/.test(near.slice(0, element?.start));
  const verb = !name ? "uses" : isWritten ? "writes" : "reads";
  const array = name ?? "the array";
  const bound =
    Number(index) < 0
      ? `the first place of ${array} is 0`
      : size
        ? `${array} has ${places(Number(size))}`
        : `${array} is not that long`;
  return [OUTSIDE, `${verb} ${name ? `${name}[${index}]` : `place ${index} of an array`}, but ${bound}`];
}

function describeOverflow(report: string, uses: string, called: string | undefined): string {
  const [, from, to, local, offset] =
    /\[(\d+), (\d+)\) '([^']*)'.* <== Memory access at offset (\d+)/.exec(report) ?? [];
  const global = /global variable '([^']*)'.* of size (\d+)/.exec(report);
  const region = /(\d+)-byte region/.exec(report)?.[1];
  const [, gap = "0", side = ""] =
    /is located (\d+) bytes (to the left of|before|to the right of|after)/.exec(report) ?? [];
  const name = local ?? global?.[1];
  const bytes = local ? Number(to) - Number(from) : Number(global?.[2] ?? region);
  const at = local ? Number(offset) - Number(from) : /left|before/.test(side) ? -Number(gap) : bytes + Number(gap);
  const each = Number(/(?:READ|WRITE) of size (\d+)/.exec(report)?.[1]);
  const what = name && name !== "<unknown>" && !name.startsWith("*") ? name : region ? "a block of memory" : "an array";
  if (called || !(bytes % each === 0 && at % each === 0)) {
    const verb = called ? `makes ${called.replace(/_common$/, "")} ${uses.slice(0, -1)}` : uses;
    return `${verb} ${at < 0 ? "before the start" : "past the end"} of ${what}${bytes ? `, which has ${bytes} bytes` : ""}`;
  }
  if (what !== name) return `${uses} place ${at / each} of ${what}, which has ${places(bytes / each)}`;
  return `${uses} ${name}[${at / each}], but ${at < 0 ? `the first place of ${name} is 0` : `${name} has ${places(bytes / each)}`}`;
}

function places(count: number): string {
  return count === 1 ? "1 place" : `${count} places`;
}
