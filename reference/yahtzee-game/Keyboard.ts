import { readSync } from "node:fs";

const LINE_FEED = 10;
const RETRY_MS = 20;

/** Lines of standard input, read without callbacks. Nothing is read until a question is asked. */
export class Keyboard {
  /** Whether the last question met the end of the input. */
  ended = false;

  /** Asks until the answer is valid. Undefined if the input ends first. */
  ask(prompt: string, isValid: (answer: string) => boolean): string | undefined {
    for (;;) {
      process.stdout.write(prompt);
      const answer = readLine();
      this.ended = answer === undefined;
      if (answer === undefined || isValid(answer)) return answer;
    }
  }
}

/** Reads a byte at a time, so that no input is taken beyond the line that was asked for. */
function readLine(): string | undefined {
  const bytes: number[] = [];
  for (let byte = readByte(); byte !== LINE_FEED; byte = readByte()) {
    if (byte !== undefined) bytes.push(byte);
    else if (bytes.length === 0) return undefined;
    else break;
  }
  return Buffer.from(bytes).toString().replace(/\r$/, "");
}

function readByte(): number | undefined {
  const buffer = Buffer.alloc(1);
  for (;;) {
    try {
      return readSync(0, buffer, 0, 1, null) === 0 ? undefined : buffer[0];
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // Windows reports the end of a pipe as an error.
      if (code === "EOF") return undefined;
      // A terminal in non-blocking mode says EAGAIN until the player has typed a line.
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
