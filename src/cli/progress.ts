import { SingleBar } from "cli-progress";
import { say } from "./flags.ts";

export interface Progress {
  update(done: number, total: number): void;
  stop(): void;
}

const LINE_EVERY_MS = 5000;

/** A bar on a terminal, and a plain line now and then elsewhere. */
export function showProgress(verb: string): Progress {
  if (process.stderr.isTTY) {
    const bar = new SingleBar({
      format: `${verb} [{bar}] {value} of {total}`,
      clearOnComplete: true,
      linewrap: true,
      gracefulExit: false,
    });
    return {
      update: (done, total) => (bar.isActive ? bar.update(done) : bar.start(total, done)),
      stop: () => bar.stop(),
    };
  }
  let saidAtMs = Date.now();
  return {
    update: (done, total) => {
      if (done < total && Date.now() - saidAtMs < LINE_EVERY_MS) return;
      saidAtMs = Date.now();
      say(`${verb} ${done} of ${total}`);
    },
    stop: () => {},
  };
}
