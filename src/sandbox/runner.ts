import { GraderError } from "../model/errors.ts";
import type { Batch, CallQuestion, Load, Question, Reply } from "../model/protocol.ts";
import { sorted } from "../model/values.ts";
import { encode } from "./encode.ts";
import type { Enclosure, Isolation } from "./isolation.ts";
import { type Ending, Server } from "./process.ts";
import { processorMs } from "./processes.ts";

/** Answers for the stand-ins of one batch. */
export type Answerer = (question: CallQuestion) => Promise<Reply>;

/** All that a runner sent for one batch, without its questions. It is complete only if there is no `ending`. */
export interface Exchange {
  text: string;
  ending?: Ending;
  /** What the process wrote to its real standard error. */
  errors: string;
}

const MAX_REPLY_CHARS = 48 * 1024 * 1024;
const START_MS = 120_000;

/** The process that holds one program. It is started when it is needed, and again after it has been ended. */
export class RunnerProcess {
  private current: { server: Server; enclosure: Enclosure; loaded?: Load } | undefined;
  private readonly isolation: Isolation;
  private readonly wallMs: number;

  constructor(isolation: Isolation, wallMs: number) {
    this.isolation = isolation;
    this.wallMs = wallMs;
  }

  start(): NonNullable<RunnerProcess["current"]> {
    if (!this.current) {
      const enclosure = this.isolation.enclose();
      this.current = { server: new Server(enclosure.command), enclosure };
    }
    return this.current;
  }

  /** Loads the program unless it is the one that the process holds. Then sends a batch, and answers the runner's questions until the batch ends. */
  async exchange(load: Load | undefined, batch: Batch, answer: Answerer | undefined): Promise<Exchange> {
    const server = await this.loaded(load);
    let quietSinceMs = 0;
    let spun = false;
    // A runner that is stuck inside one call of its platform cannot watch itself.
    const isStuck = (justBegun: boolean): boolean => {
      const usedMs = processorMs(server.pid);
      if (justBegun) quietSinceMs = usedMs;
      spun = usedMs - quietSinceMs > batch.caseMs + 1000;
      return spun;
    };
    const limits = {
      silenceMs: this.wallMs,
      chars: MAX_REPLY_CHARS,
      isStuck,
      isOverfull: this.current?.enclosure.isOverfull,
    };
    let text = "";
    for (let line = encode(batch); ; ) {
      const { text: more, ending } = await server.ask(line, (last) => /^[.?]/.test(last), limits);
      if (ending === "silent" && !spun && batch.careful && quietSinceMs > 0)
        throw new GraderError(`The program got almost no processor time for ${this.wallMs / 1000} s. Grade it again.`);
      const lastLine = more.lastIndexOf("\n", more.length - 2) + 1;
      if (ending || more[lastLine] !== "?") return { text: text + more, ending, errors: server.errors };
      text += more.slice(0, lastLine);
      line = JSON.stringify(await replyTo(JSON.parse(more.slice(lastLine + 1)) as Question, answer));
    }
  }

  async stop(): Promise<void> {
    const { current } = this;
    this.current = undefined;
    await current?.server.stop();
    current?.enclosure.tidy();
  }

  private async loaded(load: Load | undefined, tries = 2): Promise<Server> {
    const current = this.start();
    if (current.loaded === load) return current.server;
    const limits = { silenceMs: START_MS, chars: MAX_REPLY_CHARS };
    const { ending } = await current.server.ask(JSON.stringify({ load }), (last) => last.startsWith("."), limits);
    if (!ending) {
      current.loaded = load;
      return current.server;
    }
    await this.stop();
    if (tries > 1) return this.loaded(load, tries - 1);
    throw new GraderError(`The runner did not start: ${current.server.errors.trim()}`);
  }
}

async function replyTo(question: Question, answer: Answerer | undefined): Promise<Reply> {
  if (!("sort" in question)) return (await answer?.(question)) ?? {};
  return { give: { value: Array.isArray(question.sort) ? sorted(question.sort) : question.sort } };
}
