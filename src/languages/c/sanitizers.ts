import { posix } from "node:path";
import type { Ended } from "../../model/plain.ts";
import type { Frame, Problem } from "../../model/protocol.ts";
import type { Note, SourceText } from "../../model/result.ts";
import { describeFault } from "./memory-faults.ts";

const ADDRESS_OPTIONS = [
  // The program runs on after a fault, so that the rest of its work can be seen, and keeps its own exit code.
  ...["halt_on_error=0", "exitcode=0", "handle_abort=1", "handle_sigill=1", "print_legend=0", "print_summary=0"],
  ...["detect_stack_use_after_return=1", "allocator_may_return_null=1", "quarantine_size_mb=16"],
  // New memory then never holds zeros by luck.
  "max_malloc_fill_size=1048576",
];

const REPORT_START =
  /^(?:=+\n)?==\d+==ERROR: (?:Address|Leak)Sanitizer|AddressSanitizer:DEADLYSIGNAL|^.*: runtime error: /m;
const FAULT = /([^\s:][^\n:]*):(\d+):(\d+): runtime error: (.*)|==\d+==ERROR: AddressSanitizer: (.*)/;

export function sanitizerEnvironment(wanted: { findsLeaks: boolean; namesLines: boolean }): Record<string, string> {
  const chosen = [`detect_leaks=${Number(wanted.findsLeaks)}`, `symbolize=${Number(wanted.namesLines)}`];
  return { ASAN_OPTIONS: [...ADDRESS_OPTIONS, ...chosen].join(":"), UBSAN_OPTIONS: "print_summary=0" };
}

/** What the program itself wrote to standard error, before the first report. */
export function beforeReports(errors: string): string {
  return errors
    .slice(0, REPORT_START.exec(errors)?.index)
    .replace(/\n=*\n?$/, "\n")
    .replace(/^\n$/, "");
}

/** The first fault that a sanitizer reported. Later ones mostly follow from it. */
export function faultIn({ errors }: Ended, sources: SourceText[]): Omit<Problem, "step"> | undefined {
  const found = FAULT.exec(errors);
  if (!found) return undefined;
  const [, path, line, column, undefinedBehaviour, headline = ""] = found;
  const report = errors.slice(found.index);
  const reported = path === undefined ? [] : [ownFrame(path, line, sources)];
  const frames = [...reported, ...framesIn(report, sources)].flatMap((frame) => (frame ? [frame] : []));
  if (headline.startsWith("stack-overflow") && frames.length > 20)
    return { kind: "recursion", frames: frames.slice(0, 20) };
  const [file, number = 0] = frames[0] ?? [];
  const code = sources.find((source) => source.path === file)?.text.split(/\r\n?|\n/)[number - 1] ?? "";
  const [kind, deed] = describeFault({
    headline: undefinedBehaviour ?? headline,
    report: report.split(/(?=\n==\d+==ERROR)/, 1)[0] ?? "",
    code,
    column: reported[0] ? Number(column) - 1 : undefined,
  });
  return {
    kind: "crash",
    detail: `${kind}: ${number ? `line ${number}` : "it"} ${deed}`,
    frames: frames.slice(0, 20),
    survived: /DEADLYSIGNAL|ABORTING|execution reached the end/.test(errors) ? undefined : true,
  };
}

/** The place of the largest leak. */
export function leakIn({ errors }: Ended, sources: SourceText[]): Note | undefined {
  const found = /Direct leak of (\d+) byte|Indirect leak of (\d+) byte/.exec(errors);
  if (!found) return undefined;
  const [file, line] = framesIn(errors.slice(found.index), sources)[0] ?? [];
  const what = `asks for memory that is never freed (${found[1] ?? found[2]} bytes in one run).`;
  return line
    ? { kind: "leak", location: { file: String(file), line }, message: `Line ${line} ${what}` }
    : { kind: "leak", message: `The program ${what}` };
}

/** The frames of the first stack in a report that lie in the student's files. */
export function framesIn(report: string, sources: SourceText[]): Frame[] {
  const stack = /(^ +#\d+ .*\n?)+/m.exec(report)?.[0] ?? "";
  return stack.split("\n").flatMap((row) => {
    const [, place = "", line] = /^ +#\d+ 0x\w+ in (.*?):(\d+)(?::\d+)?$/.exec(row) ?? [];
    const frame = ownFrame(place, line, sources);
    return frame ? [frame] : [];
  });
}

/** `place` ends in a path as the compiler was given it, or from the folder in which it was built. */
function ownFrame(place: string, line: string | undefined, sources: SourceText[]): Frame | undefined {
  const path = posix.normalize(place);
  const source = sources.find((one) => path === one.path || ["/", " "].some((sign) => path.endsWith(sign + one.path)));
  return source && [source.path, Number(line)];
}
