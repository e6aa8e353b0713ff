/**
 * Starts a program as `node file.js` would, behind the guard. Its process, streams and files are real. See ../plain.ts,
 * which starts this, and model/plain.ts.
 */
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate, setInterval } from "node:timers";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import { DRAW_SIGN } from "../../../model/plain.ts";
import type { Problem } from "../../../model/protocol.ts";
import { makeUpTime, setGlobals } from "../guard/made-up-time.ts";
import { allowEvaluation, closeNetwork, realCrypto, realModule, refusing, requireWith } from "../guard/modules.ts";
import { inputPackages } from "../guard/packages.ts";
import { isBusyWithFiles, redirectStandardStreams } from "../guard/standard-streams.ts";
import { BUNDLE, problemOf } from "../guard/thrown.ts";
import { PATIENCE_MS, Timers } from "../guard/timers.ts";
import * as keyboard from "./keyboard.ts";
import { type PlainHost, REPORT_SIGN } from "./start.ts";

const LOOK_MS = 1;
const DRAWING = ["getRandomValues", "randomUUID", "randomInt", "randomBytes", "randomFillSync"];

// What is left of the command line is what `node file.js words` would have.
const [, pauseMs] = process.argv.splice(1, 2);
const file = process.argv[1] ?? "";
const bundle = new Script(readFileSync(file, "utf8"), { filename: BUNDLE });

let skippedMs = 0;
let hasDrawn = false;
let printedBytes = 0;
const timers = new Timers(
  Number(pauseMs),
  () => end({ kind: "pause" }),
  (ms) => {
    skippedMs += ms;
  },
);
const looker = setInterval(look, LOOK_MS);

keyboard.connectStreams();
redirectStandardStreams(keyboard);
const [trueNow, trueUptime] = [Date.now, performance.now.bind(performance)];
performance.now = () => trueUptime() + skippedMs;
Math.random = announcing(Math.random);
setGlobals({ crypto: withDrawsAnnounced(crypto) });
const require = requireWith({
  ...makeUpTime(
    () => {
      looker.ref();
      return timers;
    },
    () => trueNow() + Math.floor(skippedMs),
  ),
  ...inputPackages({
    print: (text) => keyboard.write(1, text),
    readLine: keyboard.readLine,
    starve: () => end({ kind: "starved" }),
  }),
  crypto: () => refusing("crypto", withDrawsAnnounced(realCrypto())),
  perf_hooks: () => realModule("perf_hooks"),
  process: () => process,
});
allowEvaluation();
closeNetwork();
process.on("uncaughtExceptionMonitor", (error) => {
  if (process.listenerCount("uncaughtException") === 0) end(problemOf(error));
});

const host: PlainHost = {
  filename: file,
  dirname: dirname(file),
  meta: (main) => {
    const filename = main ? file : `${file}.imported`;
    return { url: pathToFileURL(filename).href, filename, dirname: dirname(file), main };
  },
  callMain: (exported) => {
    const holders = [exported, exported.default].flatMap((holder) => [holder, ...Object.values(holder ?? {})]);
    const holder = holders.find((one) => typeof Object(one).main === "function");
    return Object(holder ?? { main: exported.default }).main(process.argv.slice(2));
  },
};
void (bundle.runInThisContext() as (host: PlainHost, load: typeof require) => Promise<void>)(host, require);

/** Runs when the program has nothing to do. It then gets its next timer at once, or else its next line. */
function look(): void {
  if (isBusyWithFiles()) return;
  if (process.stdout.bytesWritten !== printedBytes) [printedBytes, timers.pausedMs] = [process.stdout.bytesWritten, 0];
  const listens = keyboard.isListening();
  const patienceMs = listens && keyboard.hasOpenQuestion() ? PATIENCE_MS : Number.POSITIVE_INFINITY;
  if ((timers.nextInMs ?? Number.POSITIVE_INFINITY) < patienceMs) {
    keyboard.keepProgramAlive();
    setImmediate(look);
    timers.fireNext();
  } else if (listens) {
    keyboard.keepProgramAlive();
    keyboard.announce();
  } else {
    keyboard.letProgramEnd();
    looker.unref();
  }
}

function end(problem: Omit<Problem, "step">): never {
  keyboard.write(2, `${REPORT_SIGN}${JSON.stringify(problem)}\n`);
  return process.exit(1);
}

function announcing<Args extends unknown[], Result>(draw: (...args: Args) => Result): (...args: Args) => Result {
  return (...args) => {
    if (!hasDrawn) keyboard.write(1, DRAW_SIGN);
    hasDrawn = true;
    return draw(...args);
  };
}

function withDrawsAnnounced(source: object): object {
  for (const name of DRAWING.filter((one) => one in source)) {
    const value = announcing(Reflect.get(source, name).bind(source));
    Object.defineProperty(source, name, { value, enumerable: true });
  }
  return source;
}
