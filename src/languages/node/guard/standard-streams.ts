import fs from "node:fs";
import { refusal } from "./modules.ts";
import { realProcess } from "./real-process.ts";

export interface Streams {
  /** At most `length` bytes of standard input; none at its end. */
  read(length: number): Buffer;
  write(fd: number, bytes: Buffer): void;
}

type Call = (...args: unknown[]) => unknown;

const NAMES: Record<string, number> = { "/dev/stdin": 0, "/dev/tty": 0, CON: 0, "/dev/stdout": 1, "/dev/stderr": 2 };
const CHUNK_BYTES = 1 << 16;

/**
 * Changes the real `node:fs`, so that a call about a standard stream goes to `streams`, whether it gives the stream's
 * number or its name. All other files are real, and the permission model keeps them to the working folder.
 */
export function redirectStandardStreams(streams: Streams): void {
  const write = (fd: number, data: unknown, offset?: unknown, length?: unknown): number => {
    const whole = Buffer.from(data as string);
    const from = typeof data !== "string" && typeof offset === "number" ? offset : 0;
    const bytes = whole.subarray(from, typeof length === "number" ? from + length : undefined);
    streams.write(fd, bytes);
    return bytes.length;
  };
  const calls: Record<string, (fd: number, ...rest: never[]) => unknown> = {
    open: (fd) => fd,
    close: () => {},
    read: (_fd, into: Uint8Array, second?: number | { offset?: number; length?: number }, most?: number) => {
      const { offset = 0, length = into.length - offset } =
        typeof second === "object" ? (second ?? {}) : { offset: second, length: most };
      return streams.read(length).copy(into, offset);
    },
    readFile: (_fd, options?: BufferEncoding | { encoding?: BufferEncoding }) => {
      const chunks = [streams.read(CHUNK_BYTES)];
      while (chunks.at(-1)?.length) chunks.push(streams.read(CHUNK_BYTES));
      const encoding = typeof options === "string" ? options : options?.encoding;
      return encoding ? Buffer.concat(chunks).toString(encoding) : Buffer.concat(chunks);
    },
    write,
    writev: (fd, chunks: Uint8Array[]) => write(fd, Buffer.concat(chunks)),
    writeFile: (fd, data: unknown) => void write(fd, data),
    appendFile: (fd, data: unknown) => void write(fd, data),
    readv: refusal("fs.readv on a standard stream"),
  };
  for (const [name, call] of Object.entries(calls) as [string, Call][]) {
    const later = async (...args: unknown[]): Promise<unknown> => call(...args);
    redirect(fs, `${name}Sync`, call);
    redirect(fs, name, (...args) => {
      const done = args.pop() as Call;
      later(...args).then((result) => done(null, result, args[1]), done);
    });
    if (name.endsWith("File")) redirect(fs.promises, name, later);
  }
  // A link could lead out of the folder, and a watcher would outlive the program.
  for (const holder of [fs, fs.promises])
    for (const name of ["symlink", "symlinkSync", "link", "linkSync", "watch", "watchFile"])
      if (name in holder) Reflect.set(holder, name, refusal(`fs.${name}`));
}

/** Whether a call on a file has been made and has not been answered yet. */
export function isBusyWithFiles(): boolean {
  return realProcess.getActiveResourcesInfo().some((resource) => /^(FSReq|CloseReq|FileHandle)/.test(resource));
}

function redirect(holder: object, name: string, call: Call): void {
  const real = Reflect.get(holder, name) as Call;
  const redirected: Call = (file, ...rest) => {
    const fd = typeof file === "string" && Object.hasOwn(NAMES, file) ? NAMES[file] : file;
    return fd === 0 || fd === 1 || fd === 2 ? call(fd, ...rest) : real(file, ...rest);
  };
  Reflect.set(holder, name, redirected);
}
