import { constants } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Job, Report } from "./protocol.ts";
import { Screen } from "./screen.ts";
import { connect } from "./streams.ts";
import { activityOf } from "./waiting.ts";
import { SEES_PROCESSES, startedProcesses, Watch } from "./watch.ts";

/** The pause between two looks at the program grows to this while nothing happens. */
const LONGEST_NAP_MS = 10;
/** A program that announces its reads is looked at only for its limits, and for a read that its guard has missed. */
const ANNOUNCER_NAP_MS = 25;
/** A program that may be waiting for input is taken to be so after this long. Each later guess takes less. */
const FIRST_GUESS_MS = SEES_PROCESSES ? 100 : 500;
const LATER_GUESS_MS = 20;

const neverSet = new Int32Array(new SharedArrayBuffer(4));

/** Runs a job's command to its end or to a limit. */
export async function supervise(job: Job, folder: string): Promise<Report> {
  const { child, input, output, errors, inputInode } = connect(job, folder);
  const screen = new Screen(job, { type: (line) => input.write(`${line}\n`), end: () => input.end() });
  let exit: number | undefined;
  let failure: Error | undefined;
  let wake = (): void => {};
  const hasEnded = (): boolean => Boolean(failure) || (exit !== undefined && output.closed && errors.closed);
  child.on("error", (error) => {
    failure = error;
  });
  child.on("exit", (code, signal) => {
    exit = code ?? 128 + (signal ? constants.signals[signal] : 0);
    wake();
  });
  // A program may end without reading what was typed.
  input.on("error", () => {});
  errors.setEncoding("utf8").on("data", (text: string) => screen.receiveError(text));
  output.setEncoding("utf8").on("data", (text: string) => {
    screen.receive(text);
    if (screen.isOver || !job.announcesReads) wake();
  });
  for (const stream of [output, errors]) stream.on("close", () => wake());

  /** A timer takes at least a millisecond, which is long beside the time that a native program takes over a line. */
  const nap = async (ms: number): Promise<void> => {
    if (ms < 1) {
      Atomics.wait(neverSet, 0, 0, ms);
      return nextTurn();
    }
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms);
      wake = () => resolve(clearTimeout(timer));
    });
  };

  const watch = new Watch(job.limits);
  for (let idleLooks = 0, events = 0, guessMs = FIRST_GUESS_MS; ; ) {
    await nap(job.announcesReads ? ANNOUNCER_NAP_MS : Math.min(0.1 * 2 ** idleLooks, LONGEST_NAP_MS));
    if (hasEnded() || screen.isOver) break;
    const pids = startedProcesses();
    const activity = SEES_PROCESSES ? activityOf(pids, inputInode) : "mayRead";
    const wasActive = screen.events !== events;
    events = screen.events;
    idleLooks = wasActive ? 0 : idleLooks + 1;
    const limit = watch.look(pids, activity !== "busy", wasActive);
    if (limit) screen.stop(limit);
    else if (activity === "reads") {
      // What it printed before the read comes before the answer, and may hold the sign of that very read.
      const typed = screen.seen.read;
      await drain();
      if (screen.seen.read === typed && input.writableLength === 0) screen.answer();
      if (!screen.seen.sawEnd) idleLooks = 0;
    } else if (activity === "mayRead" && !job.announcesReads && watch.quietMs > guessMs) {
      screen.answer(true);
      guessMs = LATER_GUESS_MS;
    }
  }
  if (failure) throw failure;

  const restart = startedProcesses().some((pid) => pid !== child.pid) || (exit !== undefined && !hasEnded());
  if (exit === undefined) {
    child.kill("SIGKILL");
    while (!restart && exit === undefined) await nap(LONGEST_NAP_MS);
    await drain();
  }
  for (const stream of [input, output, errors]) stream.destroy();
  return { ...screen.seen, errors: screen.errors, exit: screen.isOver ? 0 : (exit ?? 0), restart };
}

/** Lets Node read all that is in the pipes. The first turn may begin after its look at them. */
async function drain(): Promise<void> {
  await nextTurn();
  await nextTurn();
}
