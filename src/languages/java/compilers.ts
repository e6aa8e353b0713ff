import { isDeepStrictEqual } from "node:util";
import { GraderError } from "../../model/errors.ts";
import type { SourceText } from "../../model/result.ts";
import { type Command, Server } from "../../sandbox/process.ts";
import type { ClassOutline } from "../../syntax/outline.ts";
import type { CompileError } from "../language.ts";

export interface JavaClass extends ClassOutline {
  packageName: string;
  /** Where its declaration starts and ends in the file. */
  span: [number, number];
}

export interface Compiled {
  errors: CompileError[];
  classes: JavaClass[];
  /** Class files in base64, by binary name. */
  bytecode: Record<string, string>;
}

interface Answer {
  errors: { file: string; line: number; offset: number; message: string }[];
  outlines: { packageName: string; classes: Omit<JavaClass, "file" | "packageName">[] }[];
  classes: Record<string, string>;
}

interface Lane {
  server?: Server;
  waiting: number;
  last: Promise<unknown>;
}

const LIMITS = { silenceMs: 60_000, chars: 64 * 1024 * 1024 };

/** Warm compilers. Each is slow at first, so another is started only when those before it are all busy. */
export class Compilers {
  private readonly lanes: Lane[];
  private readonly command: Command;
  private early: { sources: SourceText[]; compiled: Promise<Compiled> } | undefined;
  private closed = false;

  constructor(command: Command, count: number) {
    this.command = command;
    this.lanes = Array.from({ length: count }, () => ({ waiting: 0, last: Promise.resolve() }));
  }

  /** A cold compiler is the slowest part of checking one file, so it gets a head start. */
  startEarly(sources: SourceText[]): void {
    const compiled = this.compile(sources);
    compiled.catch(() => {});
    this.early = { sources, compiled };
  }

  async compile(sources: SourceText[]): Promise<Compiled> {
    if (this.early && isDeepStrictEqual(this.early.sources, sources)) return this.early.compiled;
    const lane = this.lanes.reduce((best, other) => (other.waiting < best.waiting ? other : best));
    lane.waiting++;
    const turn = lane.last.then(() =>
      this.ask(lane, JSON.stringify(sources.map(({ path, text }) => ({ path, text })))),
    );
    lane.last = turn.catch(() => {}).then(() => lane.waiting--);
    const answer = await turn;
    return {
      errors: answer.errors.map(({ file, line, offset, message }) => {
        const text = sources.find(({ path }) => path === file)?.text ?? "";
        return { file, line: Math.max(1, line), column: offset - text.lastIndexOf("\n", offset - 1) - 1, message };
      }),
      classes: answer.outlines.flatMap(({ packageName, classes }, at) =>
        classes.map((type) => ({ ...type, packageName, file: sources[at]?.path ?? "" })),
      ),
      bytecode: answer.classes,
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.lanes.map(({ server }) => server?.stop()));
  }

  private async ask(lane: Lane, request: string, tries = 2): Promise<Answer> {
    if (this.closed) throw new GraderError("The Java compiler has been closed.");
    lane.server ??= new Server(this.command);
    const { server } = lane;
    const reply = await server.ask(request, () => true, LIMITS);
    if (!reply.ending) return JSON.parse(reply.text) as Answer;
    lane.server = undefined;
    if (reply.ending === "exited" && tries > 1) return this.ask(lane, request, tries - 1);
    throw new GraderError(
      `The Java compiler ${reply.ending === "exited" ? `stopped: ${server.errors.split("\n")[0]}` : "did not finish."}`,
    );
  }
}
