import { DRAW_SIGN, READ_SIGN } from "../../model/plain.ts";
import { TYPED_END, TYPED_START } from "../../model/protocol.ts";
import type { Job, Report, Stop } from "./protocol.ts";
import type { Connection } from "./streams.ts";

const SIGNS = new RegExp(`(${READ_SIGN}|${DRAW_SIGN})`);
const MARKS = new RegExp(`[${TYPED_START}${TYPED_END}]`, "g");
/** So much is kept of the start of standard error, and so much of its end. */
const ERROR_CHARS = 32_000;

type Keyboard = Pick<Connection, "type" | "end">;

/** A person at a terminal, who types one line whenever the program waits for one, and sees it echoed. */
export class Screen {
  readonly seen: Pick<Report, "out" | "read" | "sawEnd" | "drewAt" | "stopped"> = { out: "", read: 0, sawEnd: false };
  /** Grows whenever anything is printed or typed. */
  events = 0;
  /** Nothing more is to be shown: the program has been stopped, or has made the draw that ends its case. */
  isOver = false;
  private readonly job: Job;
  private readonly keyboard: Keyboard;
  /** The end of the output, where it may be the start of a sign. */
  private held = "";
  private printedChars = 0;
  private printedSinceReading = false;
  private errorStart = "";
  private errorEnd = "";

  constructor(job: Job, keyboard: Keyboard) {
    this.job = job;
    this.keyboard = keyboard;
  }

  get errors(): string {
    return this.errorStart + this.errorEnd;
  }

  receive(text: string): void {
    const all = this.held + text;
    const pieces = all.split(SIGNS);
    const last = pieces.pop() ?? "";
    const from = last.lastIndexOf(READ_SIGN.charAt(0));
    const isCutSign = from >= 0 && [READ_SIGN, DRAW_SIGN].some((sign) => sign.startsWith(last.slice(from)));
    this.held = isCutSign ? last.slice(from) : "";
    for (const piece of [...pieces, isCutSign ? last.slice(0, from) : last]) {
      if (piece === READ_SIGN) this.answer();
      else if (piece === DRAW_SIGN) this.noteDraw();
      else this.print(piece);
    }
  }

  receiveError(text: string): void {
    const room = ERROR_CHARS - this.errorStart.length;
    this.errorStart += text.slice(0, room);
    this.errorEnd = (this.errorEnd + text.slice(room)).slice(-ERROR_CHARS);
  }

  /** Answers a wait for input. Where it is only a guess that the program waits, it is never stopped for that. */
  answer(isGuess = false): void {
    const { seen, job } = this;
    if (this.isOver) return;
    // A terminal's input ends only for one read, so each further wait is told again.
    if (seen.sawEnd) {
      this.keyboard.end();
      return;
    }
    this.events++;
    const isAllAtOnce = job.typesAllAtOnce && seen.out === "";
    const lines = job.input?.slice(seen.read, isAllAtOnce ? undefined : seen.read + 1) ?? [];
    if (lines.length > 0) {
      seen.read += lines.length;
      seen.out += lines.map((line) => `${TYPED_START}${line}${TYPED_END}\n`).join("");
      this.keyboard.type(lines.join("\n") + (job.endsMidLine && seen.read === job.input?.length ? "" : "\n"));
    } else if (isGuess || (job.thenEnd ?? !this.printedSinceReading)) {
      seen.sawEnd = true;
      this.keyboard.end();
    } else this.stop({ kind: "starved" });
  }

  stop(why: Stop): void {
    if (!this.isOver) this.seen.stopped = why;
    this.isOver = true;
  }

  private print(text: string): void {
    if (this.isOver || text === "") return;
    const room = this.job.limits.outputChars - this.printedChars;
    const shown = process.platform === "win32" ? text.replaceAll("\r\n", "\n") : text;
    this.seen.out += shown.slice(0, room).replace(MARKS, "?");
    this.printedChars += shown.length;
    this.printedSinceReading ||= this.seen.read > 0;
    this.events++;
    if (shown.length > room) this.stop({ kind: "output" });
  }

  private noteDraw(): void {
    if (this.isOver) return;
    this.seen.drewAt ??= this.seen.out.length;
    this.isOver = Boolean(this.job.endsAtDraw);
  }
}
