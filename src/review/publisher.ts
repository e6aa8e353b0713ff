import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf, UsageError } from "../model/errors.ts";
import { packageRoot } from "../support/places.ts";
import type { PublishReply, PublishRequest } from "./publish.ts";

/** A marker decides in bursts, and the reports need only follow the last decision of each. */
const QUIET_MS = 400;
const RETRY_MS = 2000;

/** Keeps a folder's reports up with its decisions. It writes in a thread, since a large class's pages take seconds. */
export class Publisher {
  readonly #job: PublishRequest;
  #worker: Worker | undefined;
  #timer: NodeJS.Timeout | undefined;
  #turn: Promise<void> = Promise.resolve();
  #requested = 0;
  #written = 0;
  #last: PublishReply = { notices: [] };

  constructor(job: PublishRequest) {
    this.#job = job;
  }

  get isBehind(): boolean {
    return this.#written < this.#requested;
  }

  get problems(): string[] {
    const { failure, notices } = this.#last;
    return failure ? [`Your decisions are saved, but the reports are not up to date. ${failure}`] : notices;
  }

  request(afterMs: number = QUIET_MS): void {
    this.#requested++;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#catchUp(), afterMs).unref();
  }

  /** Throws a UsageError if the reports could not be brought up to date. */
  async close(): Promise<void> {
    await this.#catchUp();
    clearTimeout(this.#timer);
    await this.#worker?.terminate();
    if (this.#last.failure) throw new UsageError(this.problems.join());
  }

  #catchUp(): Promise<void> {
    this.#turn = this.#turn.then(async () => {
      if (!this.isBehind) return;
      const requested = this.#requested;
      this.#last = await this.#write();
      if (this.#last.failure) this.request(RETRY_MS);
      else this.#written = requested;
    });
    return this.#turn;
  }

  async #write(): Promise<PublishReply> {
    // The command is one bundle, so the thread's code is taken from the unbundled library.
    this.#worker ??= new Worker(join(packageRoot, "dist/src/review/publish.js"));
    this.#worker.postMessage(this.#job);
    try {
      return (await once(this.#worker, "message"))[0];
    } catch (error) {
      this.#worker = undefined;
      return { notices: [], failure: messageOf(error) };
    }
  }
}
