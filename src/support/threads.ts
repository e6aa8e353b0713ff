import { MessageChannel, type MessagePort, parentPort, Worker, workerData } from "node:worker_threads";
import { GraderError, messageOf, UsageError } from "../model/errors.ts";
import { adoptLeftovers, reportLeftovers } from "./leftovers.ts";

/** What a thread offers. Its arguments and results are copied between the threads, so they must be plain data. */
type Tasks = Record<string, (...args: never[]) => Promise<unknown>>;

interface Start {
  data: unknown;
  leftovers: MessagePort;
}

type Answer = { id: number; value?: unknown; error?: { name: string; message: string } };
type Message = Answer | { notice: string };

/** Grading makes many short-lived objects, and a young generation of this size halves the time spent collecting them. */
const YOUNG_GENERATION_MB = 48;

/** A worker thread that runs the tasks of a module which calls `serve`. */
export class Thread<Offered extends Tasks> {
  /** It has stopped, as when it runs out of memory. */
  hasEnded = false;
  private readonly worker: Worker;
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private calls = 0;

  constructor(module: string, data: unknown, onNotice: (notice: string) => void) {
    const { port1, port2 } = new MessageChannel();
    this.worker = new Worker(module, {
      workerData: { data, leftovers: port2 } satisfies Start,
      transferList: [port2],
      // The flags of the program that uses the library, such as --eval, are not for this thread.
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    const tidy = adoptLeftovers(port1, () => void this.worker.terminate());
    let cause = "It was stopped.";
    this.worker.on("message", (message: Message) =>
      "notice" in message ? onNotice(message.notice) : this.waiting.get(message.id)?.(message),
    );
    this.worker.on("error", (error) => {
      cause = messageOf(error);
    });
    this.worker.on("exit", () => {
      this.hasEnded = true;
      tidy();
      const error = { name: "GraderError", message: `The grader failed: ${cause}` };
      for (const [id, settle] of this.waiting) settle({ id, error });
    });
  }

  /** How many of its tasks are under way. */
  get load(): number {
    return this.waiting.size;
  }

  async run<Name extends keyof Offered>(
    task: Name,
    ...args: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    if (this.hasEnded) throw new GraderError("The grader's thread has ended.");
    const id = this.calls++;
    const { value, error } = await new Promise<Answer>((resolve) => {
      this.waiting.set(id, resolve);
      this.worker.postMessage({ id, task, args });
    }).finally(() => this.waiting.delete(id));
    if (!error) return value as Awaited<ReturnType<Offered[Name]>>;
    const Kind = [UsageError, GraderError].find((kind) => new kind().name === error.name) ?? Error;
    throw new Kind(error.message);
  }

  async end(): Promise<void> {
    await this.worker.terminate();
  }
}

/** Called in a thread's own module. `open` is given the thread's data, and a way to tell the user something. */
export function serve<Data>(open: (data: Data, notify: (notice: string) => void) => Tasks): void {
  const send = (message: Message): void => parentPort?.postMessage(message);
  const { data, leftovers } = workerData as Start;
  reportLeftovers(leftovers);
  const tasks = open(data as Data, (notice) => send({ notice }));
  parentPort?.on("message", ({ id, task, args }: { id: number; task: string; args: never[] }) => {
    void tasks[task]?.(...args).then(
      (value) => send({ id, value }),
      (error: Error) => send({ id, error: { name: error.name, message: messageOf(error) } }),
    );
  });
}
