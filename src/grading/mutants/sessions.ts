import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import { Session } from "../../sandbox/session.ts";
import type { Running } from "../plan/reference.ts";
import { isBuilt, loadFor, type Toolchain, timeLimitsOf } from "../toolchains.ts";

/** Runs one mutant after another in the same few processes, since starting one costs more than most mutants do. */
export class Sessions {
  private readonly idle: Session[] = [];
  private readonly toolchain: Toolchain;
  private readonly spec: Spec;

  constructor(toolchain: Toolchain, spec: Spec) {
    this.toolchain = toolchain;
    this.spec = spec;
  }

  /** Undefined if any of the sources does not compile. */
  async with<T>(sources: SourceText[], use: (running: Running) => Promise<T>): Promise<T | undefined> {
    const { spec, toolchain } = this;
    const { outcome: program } = await toolchain.language.build(sources, spec);
    if (!isBuilt(program) || program.errors.length > 0) return undefined;
    const session = this.idle.pop() ?? new Session(toolchain.isolation, timeLimitsOf(spec));
    let isReusable = false;
    try {
      session.load(loadFor(program, spec));
      const used = await use({ program, session });
      // A session gives less time after each overrun.
      isReusable = session.overruns.count === 0;
      return used;
    } finally {
      if (isReusable) this.idle.push(session);
      else await session.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.idle.splice(0).map((session) => session.close()));
  }
}
