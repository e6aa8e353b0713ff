import { Readable } from "node:stream";
import { MAX_ERROR_CHARS, TYPED_END, TYPED_START } from "../../../model/protocol.ts";
import type { Case } from "./case.ts";

const MARKS = new RegExp(`[${TYPED_START}${TYPED_END}]`, "g");
const NOTHING = Buffer.alloc(0);

/** A person at a keyboard: types one line when the program reads, and sees it echoed. */
export class Terminal {
  screen = "";
  errors = "";
  linesRead = 0;
  sawEnd = false;
  /** Questions that readline has asked and that wait for their answer. */
  questions = 0;
  hasAsked = false;
  private readonly owner: Case;
  private line: Buffer = NOTHING;
  private printedSinceReading = false;
  private readable: Readable | undefined;

  constructor(owner: Case) {
    this.owner = owner;
  }

  get hasLines(): boolean {
    return this.linesRead < (this.owner.setup.input?.length ?? 0);
  }

  get isOwedEnd(): boolean {
    return this.owner.setup.thenEnd ?? !this.printedSinceReading;
  }

  /** Standard input as a stream. It is fed only when the program has nothing else to do. */
  get stream(): Readable {
    this.readable ??= Object.assign(new Readable({ read() {} }), { fd: 0, isTTY: false, unref() {}, ref() {} });
    return this.readable;
  }

  get isListening(): boolean {
    const stream = this.readable;
    if (!stream || this.sawEnd || stream.destroyed) return false;
    return stream.listenerCount("readable") > 0 || (stream.listenerCount("data") > 0 && !stream.isPaused());
  }

  print(text: string): void {
    const room = Math.max(0, this.owner.load.outputBytes - this.screen.length);
    this.screen += text.slice(0, room).replace(MARKS, "?");
    this.printedSinceReading ||= this.linesRead > 0 && text !== "";
    this.owner.timers.pausedMs = 0;
    if (text.length > room) throw this.owner.stop("output");
  }

  printError(text: string): void {
    this.errors += text.slice(0, MAX_ERROR_CHARS - this.errors.length);
  }

  /** Shows what a stand-in printed and typed. */
  replay(text: string, linesReadAfter: number): void {
    this.screen += text;
    this.linesRead = linesReadAfter;
    this.printedSinceReading = this.linesRead > 0;
  }

  /** At most `length` bytes of the current line; none at the end of the input. */
  read(length: number): Buffer {
    if (this.line.length === 0) {
      if (this.hasLines) this.line = Buffer.from(this.typeLine());
      else if (this.isOwedEnd || this.sawEnd) this.sawEnd = true;
      else throw this.owner.stop("starved");
    }
    const bytes = this.line.subarray(0, length);
    this.line = this.line.subarray(length);
    return bytes;
  }

  /** Without its line end; null at the end of the input. */
  readLine(): string | null {
    return (
      this.read(Number.POSITIVE_INFINITY)
        .toString()
        .match(/^(.*)\n/s)?.[1] ?? null
    );
  }

  feedStream(): void {
    if (this.hasLines) this.stream.push(this.typeLine());
    else {
      this.sawEnd = true;
      this.stream.push(null);
    }
  }

  private typeLine(): string {
    const line = this.owner.setup.input?.[this.linesRead++];
    this.screen += `${TYPED_START}${line}${TYPED_END}\n`;
    this.owner.timers.pausedMs = 0;
    return `${line}\n`;
  }
}
