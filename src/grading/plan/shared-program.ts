import pLimit from "p-limit";
import type { Running } from "./reference.ts";

/** One of the instructor's programs, which serves all submissions. It starts when it is needed, after a close too. */
export class SharedProgram {
  private readonly start: () => Promise<Running>;
  private readonly oneAtATime = pLimit(1);
  private running: Promise<Running> | undefined;

  constructor(start: () => Promise<Running>) {
    this.start = start;
  }

  /** Lends the program to one user at a time. What one of them made it overrun does not shorten another's time. */
  use<T>(work: (running: Running) => Promise<T>): Promise<T> {
    return this.oneAtATime(async () => {
      this.running ??= this.start();
      const running = await this.running;
      running.session.overruns.count = 0;
      return work(running);
    });
  }

  async close(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await (await running?.catch(() => undefined))?.session.close();
  }
}
