import { execa } from "execa";
import { untilExit } from "../support/leftovers.ts";

export interface Command {
  program: string;
  args: string[];
  cwd?: string;
  uid?: number;
}

export interface Finished {
  ok: boolean;
  output: string;
}

const MAX_ERROR_CHARS = 4000;
const TICK_MS = 250;

/** Runs one of the grader's own tools to its end. */
export async function runTool({ program, args, cwd, uid }: Command, options: ToolOptions = {}): Promise<Finished> {
  const { input = "", withEnvironment = false } = options;
  const child = execa(program, args, {
    cwd,
    uid,
    gid: uid,
    input,
    all: true,
    reject: false,
    extendEnv: withEnvironment,
    env: {},
    timeout: 300_000,
  });
  const done = await child;
  return { ok: !done.failed, output: done.all || (done.shortMessage ?? "") };
}

interface ToolOptions {
  input?: string;
  withEnvironment?: boolean;
}

export type Ending = "exited" | "silent" | "flooded";

export interface Reply {
  /** All that came, which is complete only if there is no `ending`. */
  text: string;
  ending?: Ending;
}

/** A process with an empty environment that answers one request at a time. */
export class Server {
  readonly pid: number | undefined;
  /** The start of what it wrote to standard error. */
  errors = "";
  private readonly child;
  private readonly kill: () => void;
  private ended = false;
  private onText: (text: string) => void = () => {};
  private onEnd: () => void = () => {};

  constructor({ program, args, cwd, uid }: Command) {
    // A group of its own, so that whatever it starts is ended with it.
    const detached = process.platform !== "win32";
    const options = {
      cwd,
      uid,
      gid: uid,
      detached,
      env: {},
      extendEnv: false,
      buffer: false,
      reject: false,
      cleanup: false,
    } as const;
    const child = execa(program, args, options);
    this.child = child;
    this.pid = child.pid;
    this.kill = untilExit(() => {
      if (this.ended || child.pid === undefined) return;
      try {
        process.kill(detached ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It ended by itself a moment ago.
      }
    });
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.onText(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.errors = (this.errors + text).slice(0, MAX_ERROR_CHARS);
    });
    child.stdin.on("error", () => {});
    void child.then((done) => {
      this.errors ||= done.shortMessage ?? "";
      this.ended = true;
      this.kill();
      this.onEnd();
    });
  }

  /**
   * Sends a line and collects the answer until `isComplete` accepts its last line. Silence is counted in ticks and
   * not by the clock, so that a laptop's sleep is not taken for a hang.
   */
  ask(line: string, isComplete: (lastLine: string) => boolean, limits: ReplyLimits): Promise<Reply> {
    return new Promise((resolve) => {
      let text = "";
      let lastLine = "";
      let silentMs = 0;
      const finish = (ending?: Ending): void => {
        clearInterval(ticker);
        this.onText = this.onEnd = () => {};
        if (ending) this.kill();
        resolve({ text, ending });
      };
      const ticker = setInterval(() => {
        silentMs += TICK_MS;
        if (silentMs >= limits.silenceMs || limits.isStuck?.(silentMs === TICK_MS)) finish("silent");
      }, TICK_MS);
      this.onEnd = () => finish("exited");
      this.onText = (more) => {
        text += more;
        silentMs = 0;
        const start = more.length > 1 ? more.lastIndexOf("\n", more.length - 2) : -1;
        lastLine = start >= 0 || lastLine.endsWith("\n") ? more.slice(start + 1) : lastLine + more;
        if (more.endsWith("\n") && isComplete(lastLine)) finish();
        else if (text.length > limits.chars) finish("flooded");
      };
      if (this.ended) finish("exited");
      else this.child.stdin.write(`${line}\n`);
    });
  }

  async stop(): Promise<void> {
    this.kill();
    await this.child;
  }
}

export interface ReplyLimits {
  silenceMs: number;
  chars: number;
  /** Asked at each tick of a silence; told whether that silence has just begun. */
  isStuck?: (justBegun: boolean) => boolean;
}
