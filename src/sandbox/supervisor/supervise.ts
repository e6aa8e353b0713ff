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
  const connection = connect(job, folder, (text) => {
    screen.receive(text);
    if (screen.isOver || !job.announcesReads) wake();
  });
  const { child, output, errors, inputInode } = connection;
  const streams = output ? [output, errors] : [errors];
  const screen = new Screen(job, connection);
  let exit: number | undefined;
  let failure: Error | undefined;
  let wake = (): void => {};
  const hasEnded = (): boolean => Boolean(failure) || (exit !== undefined && streams.every(({ closed }) => closed));
  child.on("error", (error) => {
    failure = error;
  });
  child.on("exit", (code, signal) => {
    exit = code ?? 128 + (signal ? constants.signals[signal] : 0);
    wake();
  });
  errors.setEncoding("utf8").on("data", (text: string) => screen.receiveError(text));
  for (const stream of streams) stream.on("close", () => wake());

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

  /** Takes in all that has been printed. Node's first turn may begin after its look at the pipes. */
  const drain = async (): Promise<void> => {
    if (connection.pump) return connection.pump();
    await nextTurn();
    await nextTurn();
  };

  const watch = new Watch(job.limits);
  for (let idleLooks = 0, events = 0, guessMs = FIRST_GUESS_MS; ; ) {
    await nap(job.announcesReads ? ANNOUNCER_NAP_MS : Math.min(0.1 * 2 ** idleLooks, LONGEST_NAP_MS));
    connection.pump?.();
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
      if (screen.seen.read === typed && !connection.isTyping()) screen.answer();
      idleLooks = 0;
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
  for (const stream of streams) stream.destroy();
  if (!restart) connection.close();
  return { ...screen.seen, errors: screen.errors, exit: screen.isOver ? 0 : (exit ?? 0), restart };
}
