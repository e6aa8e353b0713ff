import { execa } from "execa";
import { untilExit } from "../support/leftovers.ts";

export interface Command {
  program: string;
  args: string[];
  cwd?: string;
  uid?: number;
  /** Its whole environment, which is otherwise empty. */
  env?: Record<string, string>;
}

export interface Finished {
  ok: boolean;
  output: string;
}

/** OpenSSL ends Node at its start if the system's settings are there and may not be read. */
export const SANDBOX_ENV = { OPENSSL_CONF: "" };

const MAX_ERROR_CHARS = 4000;
const TICK_MS = 250;
const STOP_MS = 3000;

/** Runs one of the grader's own tools to its end. */
export async function runTool(
  { program, args, cwd, uid, env = {} }: Command,
  options: ToolOptions = {},
): Promise<Finished> {
  const { input = "", withEnvironment = false } = options;
  const child = execa(program, args, {
    cwd,
    uid,
    gid: uid,
    input,
    all: true,
    reject: false,
    extendEnv: withEnvironment,
    env,
    timeout: 300_000,
  });
  const done = await child;
  return { ok: !done.failed, output: done.all || (done.shortMessage ?? "") };
}

interface ToolOptions {
  input?: string;
  withEnvironment?: boolean;
}

export type Ending = "exited" | "silent" | "flooded" | "overfull";

export interface ServerReply {
  /** All that came, which is complete only if there is no `ending`. */
  text: string;
  ending?: Ending;
}

/** A process that answers one request at a time. */
export class Server {
  readonly pid: number | undefined;
  /** The start of what it wrote to standard error. */
  errors = "";
  private readonly child;
  private readonly kill: () => void;
  private ended = false;
  /** What came while nobody was asking. It is the start of the next reply. */
  private unread = "";
  private onText: ((text: string) => void) | undefined;
  private onEnd: (() => void) | undefined;

  constructor({ program, args, cwd, uid, env = {} }: Command) {
    // A group of its own, so that whatever it starts is ended with it.
    const detached = process.platform !== "win32";
    const options = {
      cwd,
      uid,
      gid: uid,
      detached,
      env,
      extendEnv: false,
      buffer: false,
      reject: false,
      cleanup: false,
    } as const;
    const child = execa(program, args, options);
    this.child = child;
    this.pid = child.pid;
    const watched = child.pid === undefined ? undefined : untilExit({ pid: detached ? -child.pid : child.pid });
    this.kill = () => watched?.tidy();
    // Without a group there is nothing more to end, and the id may soon be another process's.
    if (!detached) child.once("exit", () => watched?.keep());
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (this.onText) return this.onText(text);
      this.unread += text;
      child.stdout.pause();
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.errors = (this.errors + text).slice(0, MAX_ERROR_CHARS);
    });
    child.stdin.on("error", () => {});
    // Whatever it has started holds its pipes open, and it counts as ended only once they close.
    child.once("exit", this.kill);
    void child.then((done) => {
      this.errors ||= done.shortMessage ?? "";
      this.ended = true;
      this.kill();
      this.onEnd?.();
    });
  }

  /**
   * Sends a line and collects the answer until `isComplete` accepts its last line. Empty lines are only signs of
   * life. Silence is counted in ticks and not by the clock, so that a laptop's sleep is not taken for a hang.
   */
  ask(line: string, isComplete: (lastLine: string) => boolean, limits: ReplyLimits): Promise<ServerReply> {
    return new Promise((resolve) => {
      let text = "";
      let openLine = "";
      let silentMs = 0;
      const finish = (ending?: Ending): void => {
        clearInterval(ticker);
        this.onText = this.onEnd = undefined;
        if (ending) this.kill();
        resolve({ text, ending });
      };
      const ticker = setInterval(() => {
        silentMs += TICK_MS;
        if (silentMs >= limits.silenceMs || limits.isStuck?.(silentMs === TICK_MS)) finish("silent");
        else if (limits.isOverfull?.()) finish("overfull");
      }, TICK_MS);
      this.onEnd = () => finish("exited");
      this.onText = (more) => {
        text += more;
        silentMs = 0;
        const lastLine = more.endsWith("\n") ? lastLineOf(openLine + more) : "";
        openLine = more.includes("\n") ? more.slice(more.lastIndexOf("\n") + 1) : openLine + more;
        if (lastLine && isComplete(lastLine)) finish();
        else if (text.length > limits.chars) finish("flooded");
      };
      if (!this.ended) this.child.stdin.write(`${line}\n`);
      if (this.unread) {
        this.onText(this.unread);
        this.unread = "";
        this.child.stdout.resume();
      }
      if (this.ended) finish("exited");
    });
  }

  /** Ends it, and waits a few seconds at most: a process that the system cannot end must not hold up the grader. */
  async stop(): Promise<void> {
    this.kill();
    // Its pipes may never close: a process outside its group can hold them, and so can Wine if it is killed early.
    for (const pipe of this.child.stdio) pipe?.destroy();
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, STOP_MS);
      void this.child.then(resolve).then(() => clearTimeout(timer));
    });
    this.child.unref();
  }
}

/** The last of these whole lines that is not empty, with its line end. */
function lastLineOf(lines: string): string {
  let end = lines.length;
  while (lines[end - 1] === "\n") end--;
  return end === 0 ? "" : lines.slice(lines.lastIndexOf("\n", end - 1) + 1, end + 1);
}

export interface ReplyLimits {
  silenceMs: number;
  chars: number;
  /** Asked at each tick of a silence; told whether that silence has just begun. */
  isStuck?: (justBegun: boolean) => boolean;
  /** Asked at each tick: whether the process has filled its scratch folder. */
  isOverfull?: () => boolean;
}
