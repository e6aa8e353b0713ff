import type { CompileError } from "../../../languages/compile-errors.ts";
import type { Salvage, SourceText } from "../../../model/result.ts";
import { differingLines } from "../../../syntax/edits/edit.ts";
import type { Grammar } from "../../../syntax/grammar.ts";
import { flawsIn, type Mended, mendsFor } from "../../../syntax/mends/index.ts";

/** A program on its way to compiling. */
export interface Mending {
  sources: SourceText[];
  errors: CompileError[];
  edits: Salvage["edits"];
}

/** Gives the errors in the student's own files. */
type Compile = (sources: SourceText[]) => Promise<CompileError[]>;

const MAX_BUILDS = 60;
const MAX_TRIES = 5;
/** Every mend that is considered costs a parse of its file, and a longer one is data rather than a program. */
const MAX_CHARS = 50_000;

/** Mends one error after another, for as long as that gets anywhere. Undefined if no mend helps. */
export async function mend(start: Mending, compile: Compile, grammar: Grammar): Promise<Mending | undefined> {
  let builds = 0;
  const counted: Compile = (sources) => {
    builds++;
    return compile(sources);
  };
  let mending = start;
  // An error that cannot be mended may be in a file that the program can do without.
  const hopeless = new Set<string>();
  while (builds < MAX_BUILDS) {
    const error = mending.errors.find(({ file }) => !hopeless.has(file));
    if (!error) break;
    const next = await mendOne(error, mending, counted, grammar);
    if (next) mending = next;
    else hopeless.add(error.file);
  }
  return mending === start ? undefined : mending;
}

async function mendOne(
  error: CompileError,
  from: Mending,
  compile: Compile,
  grammar: Grammar,
): Promise<Mending | undefined> {
  const source = from.sources.find(({ path }) => path === error.file);
  if (!source || source.text.length > MAX_CHARS) return undefined;
  const flaws = flawsIn(source.text, grammar);
  const inFile = (errors: CompileError[]): CompileError[] => errors.filter(({ file }) => file === source.path);
  const tried = async (mended: Mended): Promise<Mending | undefined> => {
    const sources = from.sources.map((other) => (other === source ? { ...other, text: mended.text } : other));
    const errors = await compile(sources);
    const [before, after] = [inFile(from.errors), inFile(errors)];
    const alike = (all: CompileError[]): number =>
      all.filter(({ line, message }) => line === error.line && message === error.message).length;
    const onLine = (all: CompileError[]): number => all.filter(({ line }) => line === error.line).length;
    const isLater =
      mended.flaws === flaws && onLine(after) < onLine(before) && (after[0]?.line ?? Infinity) >= error.line;
    // A compiler looks at names only once the syntax is right, so mending that may bring out errors anywhere.
    const helps = mended.flaws < flaws || (isLater && alike(after) < alike(before));
    const edits = differingLines(source, mended.text).map((edit) => ({ ...edit, mend: mended.says }));
    return helps || after.length === 0 ? { sources, errors, edits: [...from.edits, ...edits] } : undefined;
  };

  const { mechanical, settingAside } = mendsFor(source, error, from.sources, grammar);
  const fewest = Math.min(flaws, mechanical[0]?.flaws ?? 0);
  let best: Mending | undefined;
  for (const mended of mechanical.filter((one) => one.flaws <= fewest).slice(0, MAX_TRIES)) {
    const next = await tried(mended);
    if (next && next.errors.length < (best?.errors.length ?? Infinity)) best = next;
    if (best?.errors.length === 0) break;
  }
  // A mend that only moves the trouble about in its method is worth less than doing without the method.
  const isStuck = best?.errors.some(({ file, line }) => file === error.file && line === error.line) && fewest > 0;
  if (best && !(isStuck && (settingAside[0]?.flaws ?? Infinity) < fewest)) return best;
  for (const mended of settingAside) {
    const next = await tried(mended);
    if (next) return next;
  }
  return best;
}
