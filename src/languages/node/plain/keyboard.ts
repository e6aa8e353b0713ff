import { readSync, writeSync } from "node:fs";
import net from "node:net";
import readline from "node:readline";
import readlinePromises from "node:readline/promises";
import { READ_SIGN } from "../../../model/plain.ts";
import { refusal } from "../guard/modules.ts";

/** The real standard streams. They say when the program waits for a line, which no system shows of a Node program. */

type Handle = { setBlocking?(blocks: boolean): void };
type Asker = { question(...args: unknown[]): unknown };

const RETRY_MS = 1;
const { wait } = Atomics;

let hasEnded = false;
/** The sign has been written, and no line has come since. */
let isAwaited = false;
let stream: NodeJS.ReadStream | undefined;
/** The reader that asked the last question, and whether that has been answered. */
let asked: { reader: readline.Interface; isAnswered: boolean } | undefined;

export function connectStreams(): void {
  for (const output of [process.stdout, process.stderr]) {
    const handle = Reflect.get(output, "_handle") as Handle | undefined;
    handle?.setBlocking?.(true);
    // A pipe is a socket to Node, and the student's code must not make another socket of its class.
    for (const name of ["bind", "listen", "connect"])
      if (handle) Reflect.set(Object.getPrototypeOf(handle), name, refusal("the network"));
  }
  net.Socket.prototype.connect = refusal("the network");

  const open = Object.getOwnPropertyDescriptor(process, "stdin")?.get as () => NodeJS.ReadStream;
  Object.defineProperty(process, "stdin", { get: () => (stream ??= watched(open.call(process))) });
  for (const { prototype } of [readline.Interface, readlinePromises.Interface] as { prototype: Asker }[]) {
    const { question } = prototype;
    prototype.question = Object.assign(function (this: readline.Interface, ...args: unknown[]) {
      asked = { reader: this, isAnswered: false };
      return question.apply(this, args);
    }, question);
  }
}

/** At most `length` bytes; none at the end of the input. */
export function read(length: number): Buffer {
  const buffer = Buffer.alloc(length);
  if (!hasEnded) announce();
  for (;;) {
    try {
      const count = hasEnded ? 0 : readSync(0, buffer);
      hasEnded = count === 0;
      // What is left of a line that was read in pieces needs no sign.
      isAwaited = count > 0 && buffer[count - 1] !== 10;
      return buffer.subarray(0, count);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      hasEnded = code === "EOF";
      if (code !== "EAGAIN" && !hasEnded) throw error;
      wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

export function readLine(): string | null {
  const bytes: number[] = [];
  for (let [byte] = read(1); byte !== undefined; [byte] = read(1)) {
    if (byte === 10) return Buffer.from(bytes).toString();
    bytes.push(byte);
  }
  return null;
}

export function write(fd: number, data: Buffer | string): void {
  const bytes = Buffer.from(data);
  for (let at = 0; at < bytes.length; ) at += writeSync(fd, bytes, at);
}

/** Whether the program takes standard input as a stream, and would do something with another line. */
export function isListening(): boolean {
  if (!stream || stream.destroyed || stream.readableEnded) return false;
  if (asked?.isAnswered && asked.reader.listenerCount("line") === 0) return false;
  return stream.listenerCount("readable") > 0 || (stream.listenerCount("data") > 0 && !stream.isPaused());
}

export function hasOpenQuestion(): boolean {
  return asked !== undefined && !asked.isAnswered;
}

export function announce(): void {
  if (!isAwaited) write(1, READ_SIGN);
  isAwaited = true;
}

/** A reader that was left open would keep a finished program alive until someone pressed Ctrl-C. */
export function letProgramEnd(): void {
  stream?.unref?.();
}

export function keepProgramAlive(): void {
  stream?.ref?.();
}

function watched(input: NodeJS.ReadStream): NodeJS.ReadStream {
  const push = input.push.bind(input);
  // Each line is noted as it arrives. A listener would set the stream flowing.
  input.push = (chunk, encoding) => {
    isAwaited = chunk === null;
    if (asked) asked.isAnswered = true;
    return push(chunk, encoding);
  };
  return input;
}
