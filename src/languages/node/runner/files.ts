import fs from "node:fs";
import { Case, Refusal } from "./case.ts";

/** `node:fs`: the standard streams lead to the terminal, and named files are left to the permission model. */

type Options = string | { encoding?: string | null } | undefined;

const isKeyboard = (file: unknown): boolean => [0, "/dev/stdin", "/dev/tty", "CON"].includes(file as string);

function named<T>(file: T): T {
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
  if (fd === 1) Case.now.terminal.print(bytes.toString());
  return bytes.length;
}

const writing =
  (write: typeof fs.appendFileSync) =>
  (file: string | number, data: string | Uint8Array): void => {
    if (file === "/dev/stdout" || typeof file === "number") writeSync(typeof file === "number" ? file : 1, data);
    else write(named(file), data);
  };

export const promises = {
  readFile: async (file: string, options?: Options): Promise<string | Buffer> => readFileSync(file, options),
  writeFile: async (file: string, data: string): Promise<void> => files.writeFileSync(file, data),
  appendFile: async (file: string, data: string): Promise<void> => files.appendFileSync(file, data),
};

export const files = {
  readFileSync,
  readSync,
  writeSync,
  writeFileSync: writing(fs.writeFileSync),
  appendFileSync: writing(fs.appendFileSync),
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
