import { GraderError } from "../model/errors.ts";
import { type Command, Server } from "../sandbox/process.ts";

interface Lane {
  server?: Server;
  waiting: number;
  last: Promise<unknown>;
}

const LIMITS = { silenceMs: 60_000, chars: 64 * 1024 * 1024 };
/** One compiler keeps about this many runners busy. */
const JOBS_PER_COMPILER = 4;

/**
 * Warm compilers, which answer a line of JSON with another. Each is slow at first, so another is started only when
 * those before it are all busy.
 */
export class CompilerPool {
  private readonly lanes: Lane[];
  private readonly title: string;
  private readonly command: Command;
  private closed = false;

  constructor(title: string, command: Command, jobs: number) {
    this.title = title;
    this.command = command;
    this.lanes = Array.from({ length: Math.ceil(jobs / JOBS_PER_COMPILER) }, () => ({
      waiting: 0,
      last: Promise.resolve(),
    }));
  }

  async ask(request: unknown): Promise<unknown> {
    const lane = this.lanes.reduce((best, other) => (other.waiting < best.waiting ? other : best));
    lane.waiting++;
    const turn = lane.last.then(() => this.askIn(lane, JSON.stringify(request)));
    lane.last = turn.catch(() => {}).then(() => lane.waiting--);
    return JSON.parse(await turn);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.lanes.map(({ server }) => server?.stop()));
  }

  private async askIn(lane: Lane, request: string, tries = 2): Promise<string> {
    if (this.closed) throw new GraderError(`The ${this.title} compiler has been closed.`);
    lane.server ??= new Server(this.command);
    const { server } = lane;
    const reply = await server.ask(request, () => true, LIMITS);
    if (!reply.ending) return reply.text;
    lane.server = undefined;
    if (reply.ending === "exited" && tries > 1) return this.askIn(lane, request, tries - 1);
    const what = reply.ending === "exited" ? `stopped: ${server.errors.split("\n")[0]}` : "did not finish.";
    throw new GraderError(`The ${this.title} compiler ${what}`);
  }
}
