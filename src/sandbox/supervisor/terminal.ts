import { spawn } from "node:child_process";
import { fstatSync, readSync, writeSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { type Job, TERMINAL } from "./protocol.ts";
import type { Connection } from "./streams.ts";

/** Ctrl-D hands over what has been typed so far, and on an empty line it ends the input, for one read. */
const CTRL_D = "\u0004";
/** A terminal drops what goes beyond 4,095 bytes in a line. */
const LINE_PIECE = /.{1,1000}/gsu;
const ENDS_AT_ONCE = 500;

const buffer = Buffer.alloc(1 << 16);

/**
 * Starts a command on the terminal that terminal.pl has opened. Most languages hold their output back unless they are
 * on one, and then a prompt would come only after its answer.
 */
export function connectTerminal(
  { program, args, env }: Job,
  cwd: string,
  onOutput: (text: string) => void,
): Connection {
  const child = spawn(program, args, { cwd, env, stdio: [TERMINAL.inner, TERMINAL.inner, "pipe"] });
  const decoder = new StringDecoder("utf8");
  let unsent = Buffer.alloc(0);
  const send = (text = ""): void => {
    unsent = Buffer.concat([unsent, Buffer.from(text)]);
    if (unsent.length > 0) unsent = unsent.subarray(unlessEmpty(() => writeSync(TERMINAL.outer, unsent)) ?? 0);
  };
  const pump = (): void => {
    send();
    // A program that prints without end must not keep the supervisor from its limits.
    for (let turn = 0; turn < 64; turn++) {
      const count = unlessEmpty(() => readSync(TERMINAL.outer, buffer));
      if (!count) return;
      onOutput(decoder.write(buffer.subarray(0, count)));
    }
  };
  return {
    child,
    errors: child.stderr as NonNullable<typeof child.stderr>,
    inputInode: fstatSync(TERMINAL.inner).ino,
    type: (text) => send(text.replace(LINE_PIECE, (piece) => (piece.endsWith("\n") ? piece : piece + CTRL_D))),
    end: () => send(CTRL_D.repeat(ENDS_AT_ONCE)),
    isTyping: () => unsent.length > 0,
    pump,
    close: () => {
      // The next job has the same terminal, so nothing may be left in it.
      while (unlessEmpty(() => readSync(TERMINAL.spare, buffer)) !== undefined);
      while (unlessEmpty(() => readSync(TERMINAL.outer, buffer)));
    },
  };
}

function unlessEmpty(transfer: () => number): number | undefined {
  try {
    return transfer();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EAGAIN") return undefined;
    throw error;
  }
}
