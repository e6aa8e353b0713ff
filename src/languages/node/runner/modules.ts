import assert from "node:assert";
import buffer from "node:buffer";
import events from "node:events";
import { EOL } from "node:os";
import path from "node:path";
import readline from "node:readline";
import readlinePromises from "node:readline/promises";
import stream from "node:stream";
import stringDecoder from "node:string_decoder";
import { fileURLToPath, pathToFileURL } from "node:url";
import { format, inspect, isDeepStrictEqual, promisify } from "node:util";
import { Case, Refusal } from "./case.ts";
import { nodeCrypto } from "./crypto.ts";
import { files, promises } from "./files.ts";
import { promptSync, readlineSync } from "./packages.ts";
import { console, performance, process, timers } from "./platform.ts";

const wait = <T>(ms?: number, value?: T): Promise<T | undefined> =>
  new Promise((resolve) => timers.setTimeout(() => resolve(value), ms));
Object.assign(timers.setTimeout, { [promisify.custom]: wait });

/** The modules that a first course uses. */
const MODULES: Record<string, unknown> = {
  assert,
  "assert/strict": assert.strict,
  buffer,
  console,
  crypto: refusing("crypto", nodeCrypto),
  events,
  fs: refusing("fs", files),
  "fs/promises": refusing("fs", promises),
  module: refusing("module", { createRequire: () => requireModule }),
  os: refusing("os", { EOL }),
  path,
  perf_hooks: { performance },
  process,
  "prompt-sync": promptSync,
  "readline-sync": refusing("readline-sync", readlineSync),
  readline: { ...counting(readline), promises: counting(readlinePromises) },
  "readline/promises": counting(readlinePromises),
  stream,
  string_decoder: stringDecoder,
  timers,
  "timers/promises": { setTimeout: wait, setImmediate: (value: unknown) => wait(0, value) },
  url: refusing("url", { URL, fileURLToPath, pathToFileURL }),
  util: refusing("util", { format, inspect, isDeepStrictEqual, promisify, TextDecoder, TextEncoder }),
};

export function requireModule(name: string): unknown {
  const bare = name.replace(/^node:/, "");
  return Object.hasOwn(MODULES, bare) ? MODULES[bare] : refusing(bare, {});
}

/** Any other member throws when it is called, not when it is imported, so that only the cases that use it are lost. */
function refusing(module: string, open: object): object {
  const get = (_target: object, name: string | symbol): unknown => {
    if (typeof name !== "string" || ["then", "__esModule"].includes(name)) return undefined;
    return function refused(): never {
      throw new Refusal(`${module}.${name}`);
    };
  };
  return Object.setPrototypeOf({ ...open }, new Proxy({}, { get }));
}

/** The real readline, except that the terminal knows when a question waits for its answer. */
function counting(real: { createInterface(options: readline.ReadLineOptions): object }): object {
  const createInterface = (first: readline.ReadLineOptions | stream.Readable, output?: stream.Writable): object => {
    const options = first instanceof stream.Readable ? { input: first, output } : first;
    const reader = real.createInterface({ ...options, terminal: false }) as readline.Interface;
    const { terminal } = Case.now;
    if (options.input !== terminal.stream) return reader;
    const ask = reader.question.bind(reader) as (...args: unknown[]) => unknown;
    const answered = (): void => {
      terminal.questions = 0;
    };
    const question = (...args: unknown[]): unknown => {
      const asked = ask(...args);
      terminal.questions++;
      terminal.hasAsked = true;
      return asked;
    };
    const promised = (query: string): Promise<unknown> => new Promise((resolve) => question(query, resolve));
    options.input.prependListener("data", answered);
    reader.once("close", () => options.input.off("data", answered)).once("close", answered);
    return Object.assign(reader, { question: Object.assign(question, { [promisify.custom]: promised }) });
  };
  return { ...real, createInterface };
}
