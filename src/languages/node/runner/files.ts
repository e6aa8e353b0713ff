import fs from "node:fs";
import { dirname } from "node:path";
import { Readable, Writable } from "node:stream";
import { Case, Refusal } from "./case.ts";

/** `node:fs`: the standard streams lead to the terminal, and named files are left to the permission model. */

type Options = string | { encoding?: string | null } | undefined;

const isKeyboard = (file: unknown): boolean => [0, "/dev/stdin", "/dev/tty", "CON"].includes(file as string);

/** Few programs use files, so the folder is emptied only once one has. */
let wasUsed = false;

export function prepareFolder(given: Record<string, string> | undefined): void {
  if (wasUsed) for (const name of fs.readdirSync(".")) fs.rmSync(name, { recursive: true, force: true });
  wasUsed = given !== undefined;
  for (const [name, text] of Object.entries(given ?? {})) {
    if (dirname(name) !== ".") fs.mkdirSync(dirname(name), { recursive: true });
    fs.writeFileSync(name, text);
  }
}

export function readWritten(names: string[], most: number): Record<string, string | null> {
  const isFile = (name: string): boolean => fs.existsSync(name) && fs.statSync(name).isFile();
  return Object.fromEntries(
    names.map((name) => [name, isFile(name) ? fs.readFileSync(name, "utf8").slice(0, most + 1) : null]),
  );
}

function named<T>(file: T): T {
  wasUsed = true;
  if (typeof file === "string" || file instanceof URL) return file;
  throw new Refusal("a file descriptor");
}

function readFileSync(file: string | number, options?: Options): string | Buffer {
  const bytes = isKeyboard(file) ? Case.now.terminal.readAll() : fs.readFileSync(named(file));
  const encoding = typeof options === "string" ? options : options?.encoding;
  return encoding ? bytes.toString(encoding as BufferEncoding) : bytes;
}

function readSync(
  fd: number,
  into: Uint8Array,
  offsetOrOptions?: number | { offset?: number; length?: number },
  most?: number,
): number {
  if (!isKeyboard(fd)) throw new Refusal("a file descriptor");
  const { offset = 0, length = into.length - offset } =
    typeof offsetOrOptions === "object" ? (offsetOrOptions ?? {}) : { offset: offsetOrOptions, length: most };
  return Case.now.terminal.read(length).copy(into, offset);
}

function writeSync(fd: number, data: string | Uint8Array, offset?: number, length?: number): number {
  if (fd !== 1 && fd !== 2) throw new Refusal("a file descriptor");
  const from = offset ?? 0;
  const bytes =
    typeof data === "string" ? Buffer.from(data) : Buffer.from(data).subarray(from, from + (length ?? data.length));
  Case.now.terminal[fd === 1 ? "print" : "printError"](bytes.toString());
  return bytes.length;
}

const writing =
  (write: typeof fs.appendFileSync) =>
  (file: string | number, data: string | Uint8Array, options?: fs.WriteFileOptions): void => {
    if (file === "/dev/stdout" || typeof file === "number") writeSync(typeof file === "number" ? file : 1, data);
    else write(named(file), data, options);
  };

/** The form with a callback. The work is done at once, so that a case is never left waiting for the disk. */
const withCallback =
  (work: (...args: never[]) => unknown) =>
  (...args: unknown[]): void => {
    const done = args.pop() as (error: unknown, result?: unknown) => void;
    void (async () => work(...(args as never[])))().then((result) => done(null, result), done);
  };

export const promises = {
  readFile: async (file: string, options?: Options): Promise<string | Buffer> => readFileSync(file, options),
  writeFile: async (file: string, data: string, options?: fs.WriteFileOptions): Promise<void> =>
    files.writeFileSync(file, data, options),
  appendFile: async (file: string, data: string, options?: fs.WriteFileOptions): Promise<void> =>
    files.appendFileSync(file, data, options),
};

export const files = {
  readFileSync,
  readSync,
  writeSync,
  writeFileSync: writing(fs.writeFileSync),
  appendFileSync: writing(fs.appendFileSync),
  readFile: withCallback(readFileSync),
  writeFile: withCallback(writing(fs.writeFileSync)),
  appendFile: withCallback(writing(fs.appendFileSync)),
  createReadStream: (file: string, options?: Options): Readable => Readable.from([readFileSync(file, options)]),
  createWriteStream: (file: string, { flags = "w" } = {}): Writable => {
    fs.writeFileSync(named(file), "", { flag: flags });
    return new Writable({ write: (bytes: Buffer, _encoding, done) => done(void fs.appendFileSync(file, bytes)) });
  },
  mkdirSync: (folder: string, options?: fs.MakeDirectoryOptions): unknown => fs.mkdirSync(named(folder), options),
  existsSync: (file: string): boolean => fs.existsSync(file),
  unlinkSync: (file: string): void => fs.unlinkSync(file),
  realpathSync: (file: string): string => file,
  openSync: (file: string): number => {
    if (isKeyboard(file)) return 0;
    throw new Refusal("fs.openSync");
  },
  closeSync: (): void => {},
  promises,
};
