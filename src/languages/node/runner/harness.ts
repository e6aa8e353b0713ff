import { readSync, writeSync } from "node:fs";
import type { Question, Reply } from "../../../model/protocol.ts";
import { realProcess } from "../guard/real-process.ts";

/** The line to the harness. It is synchronous, so that the real streams never exist as objects that a student could reach. */

const chunk = Buffer.allocUnsafe(1 << 16);
let unsent = "";

/** The next message, or undefined once the harness has gone. */
export function receive(): unknown {
  for (const chunks: Buffer[] = []; ; ) {
    const length = readSync(0, chunk);
    if (length === 0) return undefined;
    chunks.push(Buffer.from(chunk.subarray(0, length)));
    if (chunk[length - 1] === 10) return JSON.parse(Buffer.concat(chunks).toString());
  }
}

export function send(line: string, atOnce = true): void {
  unsent += `${line}\n`;
  if (!atOnce && unsent.length < chunk.length) return;
  const bytes = Buffer.from(unsent);
  unsent = "";
  try {
    for (let at = 0; at < bytes.length; ) at += writeSync(1, bytes, at);
  } catch {
    realProcess.exit(1);
  }
}

export function ask(question: Question): Reply {
  send(`?${JSON.stringify(question)}`);
  return (receive() as Reply | undefined) ?? realProcess.exit(1);
}
