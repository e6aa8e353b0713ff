import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { closeSync, constants, existsSync, fstatSync, openSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";
import type { Readable, Writable } from "node:stream";
import { isatty } from "node:tty";
import { type Job, MKFIFO, TERMINAL } from "./protocol.ts";
import { connectTerminal } from "./terminal.ts";

/** A command that has been started, and the supervisor's ends of its streams. */
export interface Connection {
  child: ChildProcess;
  /** Absent for a terminal, which never closes. */
  output?: Readable;
  errors: Readable;
  /** The inode of its standard input, by which a read of that is known under any descriptor. */
  inputInode?: number;
  type(text: string): void;
  /** Gives the program the end of its input. */
  end(): void;
  /** Some of the last line has not been handed over yet. */
  isTyping(): boolean;
  /** Moves what is waiting, where Node does not do so by itself. */
  pump?(): void;
  close(): void;
}

/** Opens a file as a mere place, which makes its holder neither a reader nor a writer. Node has no name for it. */
const O_PATH = 0o10000000;
const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;

const hasTerminal =
  process.platform === "linux" && existsSync(`/proc/self/fd/${TERMINAL.outer}`) && isatty(TERMINAL.inner);
const pipes = hasTerminal ? undefined : makePipes();

/** Starts a job's command with its three streams connected to the supervisor. */
export function connect(job: Job, cwd: string, onOutput: (text: string) => void): Connection {
  if (hasTerminal) return connectTerminal(job, cwd, onOutput);
  const { input, ...started } = spawnOnPipes(job, cwd);
  // A program may end without reading what was typed.
  input.on("error", () => {});
  started.output.setEncoding("utf8").on("data", onOutput);
  return {
    ...started,
    type: (text) => input.write(text),
    end: () => input.end(),
    isTyping: () => input.writableLength > 0,
    close: () => input.destroy(),
  };
}

function spawnOnPipes(
  { program, args, env }: Job,
  cwd: string,
): Pick<Connection, "child" | "errors" | "inputInode"> & { input: Writable; output: Readable } {
  if (!pipes) {
    const child = spawn(program, args, { cwd, env, windowsHide: true });
    return { child, input: child.stdin, output: child.stdout, errors: child.stderr };
  }
  const [input, output, errors] = [endsOf(pipes[0]), endsOf(pipes[1]), endsOf(pipes[2])];
  const stdio = [input.reading, output.writing, errors.writing];
  const child = spawn(program, args, { cwd, env, stdio });
  for (const descriptor of stdio) closeSync(descriptor);
  return {
    child,
    input: new Socket({ fd: input.writing, readable: false }),
    output: new Socket({ fd: output.reading, writable: false }),
    errors: new Socket({ fd: errors.reading, writable: false }),
    inputInode: fstatSync(pipes[0]).ino,
  };
}

/**
 * What Node calls a pipe is a socket, and on Linux a program cannot open `/dev/stdin` or `/dev/stdout` if they lead to
 * one. Node can make no true pipe, so three named ones are made, held open, and taken out of the program's sight.
 */
function makePipes(): [number, number, number] | undefined {
  const mkfifo = process.platform === "linux" && MKFIFO.find(existsSync);
  if (!mkfifo) return undefined;
  execFileSync(mkfifo, ["input", "output", "errors"]);
  const hold = (name: string): number => {
    const descriptor = openSync(name, O_PATH);
    unlinkSync(name);
    return descriptor;
  };
  return [hold("input"), hold("output"), hold("errors")];
}

/** The reading end comes first and does not wait, since opening either end otherwise waits for the other. */
function endsOf(pipe: number): { reading: number; writing: number } {
  const path = `/proc/self/fd/${pipe}`;
  return { reading: openSync(path, O_RDONLY | O_NONBLOCK), writing: openSync(path, O_WRONLY) };
}
