import readline from "node:readline";
import readlinePromises from "node:readline/promises";
import stream from "node:stream";
import { promisify } from "node:util";
import { realCrypto, refusing, requireWith } from "../guard/modules.ts";
import { inputPackages } from "../guard/packages.ts";
import { Case } from "./case.ts";
import { nodeCrypto } from "./crypto.ts";
import { noteUseOfFiles } from "./files.ts";
import { console, performance, process, timerModules } from "./platform.ts";

const require = requireWith({
  ...timerModules,
  ...inputPackages({
    print: (text) => Case.now.terminal.print(text),
    readLine: () => Case.now.terminal.readLine(),
    starve: () => {
      throw Case.now.stop("starved");
    },
  }),
  console: () => console,
  crypto: () => refusing("crypto", { ...realCrypto(), ...nodeCrypto }),
  module: () => refusing("module", { createRequire: () => requireModule }),
  perf_hooks: () => ({ performance }),
  process: () => process,
  readline: () => ({ ...counting(readline), promises: counting(readlinePromises) }),
  "readline/promises": () => counting(readlinePromises),
});

export function requireModule(name: string): unknown {
  if (/^(node:)?fs\b/.test(name)) noteUseOfFiles();
  return require(name);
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
