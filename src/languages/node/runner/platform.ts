import { Console } from "node:console";
import { Writable } from "node:stream";
import { format } from "node:util";
import { makeUpTime, setGlobals } from "../guard/made-up-time.ts";
import { allowEvaluation, closeNetwork, type Modules } from "../guard/modules.ts";
import { realProcess } from "../guard/real-process.ts";
import { redirectStandardStreams } from "../guard/standard-streams.ts";
import { Case } from "./case.ts";
import { webCrypto } from "./crypto.ts";

/** What the student's code sees of Node: imitations that lead to the running case. */

const CLOCK_START_MS = 1_600_000_000_000;
type Callback = (...args: unknown[]) => void;

function screen(fd: number, show: (text: string) => void): Writable {
  const write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    show(typeof chunk === "string" ? chunk : Buffer.from(chunk).toString());
    const done = rest.at(-1);
    if (typeof done === "function") realProcess.nextTick(done);
    return true;
  };
  return Object.assign(new Writable().setMaxListeners(0), { fd, isTTY: false, write, end: () => {} });
}

const stdout: Writable = screen(1, (text) => Case.now.terminal.print(text));
const stderr: Writable = screen(2, (text) => Case.latest?.terminal.printError(text));

export const console: Console = Object.assign(new Console({ stdout, stderr, ignoreErrors: false }), {
  log: (...args: unknown[]): void => Case.now.terminal.print(`${format(...args)}\n`),
});

const clockMs = (): number => Case.now.draws.clockMs();
export const performance = { now: clockMs, timeOrigin: CLOCK_START_MS };

export const process = {
  get stdin() {
    return Case.now.terminal.stream;
  },
  stdout,
  stderr,
  argv: ["node", "/submission.js"],
  env: {},
  pid: 1,
  platform: realProcess.platform,
  version: realProcess.version,
  versions: { node: realProcess.versions.node },
  cwd: (): string => realProcess.cwd(),
  nextTick: (callback: Callback, ...args: unknown[]): void => realProcess.nextTick(callback, ...args),
  on: (): void => {},
  once: (): void => {},
  uptime: (): number => clockMs() / 1000,
  hrtime: Object.assign((): number[] => [0, Math.floor(clockMs() * 1e6) % 1e9], {
    bigint: () => BigInt(Math.floor(clockMs() * 1e6)),
  }),
  set exitCode(code: number) {
    Case.now.exitCode = Number(code) || 0;
  },
  exit: (code?: number): never => {
    Case.now.exitCode = Number(code ?? Case.now.exitCode) || 0;
    throw Case.now.stop(Case.now.inProgram ? undefined : "exit");
  },
};

export function lockDown(): void {
  allowEvaluation();
  closeNetwork();
  // Node's own modules look at these too.
  for (const name of ["stdin", "stdout", "stderr"] as const)
    Object.defineProperty(realProcess, name, { get: () => process[name] });
  redirectStandardStreams({
    read: (length) => Case.now.terminal.read(length),
    write: (fd, bytes) => Case.now.terminal[fd === 2 ? "printError" : "print"](bytes.toString()),
  });
  setGlobals({ process, console, performance, crypto: webCrypto });
  protectBuiltIns();
  Math.random = () => Case.now.draws.fraction();
}

export const timerModules: Modules = makeUpTime(
  () => Case.now.timers,
  () => Math.floor(CLOCK_START_MS + clockMs()),
);

/** The runner writes its reports with the same built-ins that the student's code has. Adding to them is still allowed. */
function protectBuiltIns(): void {
  for (const holder of [Array.prototype, String.prototype, JSON, Reflect]) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      const isMethod = name !== "constructor" && typeof Reflect.get(holder, name) === "function";
      if (isMethod) Object.defineProperty(holder, name, { writable: false, configurable: false });
    }
  }
  for (const holder of [Object.prototype, Array.prototype]) {
    Object.defineProperty(holder, "toJSON", {
      get: () => undefined,
      set(value: unknown) {
        if (this !== holder) Object.defineProperty(this, "toJSON", { value, writable: true, configurable: true });
      },
    });
  }
}
