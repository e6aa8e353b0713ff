import { availableParallelism } from "node:os";
import type { Build, Language, Program } from "../languages/language.ts";
import { languageNamed } from "../languages/registry.ts";
import type { LanguageName, SourceText } from "../model/result.ts";
import { runnerSettings, type Spec } from "../model/spec.ts";
import { chooseIsolation, type Isolation, type IsolationOptions } from "../sandbox/isolation.ts";
import type { Loadable } from "../sandbox/plain-run.ts";
import type { Launch } from "../sandbox/programs.ts";
import { Session, type TimeLimits } from "../sandbox/session.ts";

export interface ToolchainOptions extends IsolationOptions {
  /** How many submissions are graded at once. The default is the number of cores. */
  jobs?: number;
  /** Told of one-off work that takes a few seconds. */
  onSlowStart?: (what: string) => void;
}

export interface Toolchain {
  language: Language;
  isolation: Isolation;
}

export interface Started {
  build: Build;
  session: Session;
}

/** The compilers and sandboxes of one run. Each language is set up when it is first needed. */
export class Toolchains {
  readonly jobs: number;
  private readonly options: ToolchainOptions;
  private readonly languages = new Map<LanguageName, Promise<Language>>();
  private readonly isolations = new Map<string, Promise<Isolation>>();

  constructor(options: ToolchainOptions = {}) {
    this.options = options;
    this.jobs = options.jobs ?? availableParallelism();
  }

  language(name: LanguageName): Promise<Language> {
    const { onSlowStart = () => {} } = this.options;
    return once(this.languages, name, () =>
      languageNamed(name).open({
        jobs: this.jobs,
        onSlowStart,
        isolate: (launch) => this.isolate(launch),
      }),
    );
  }

  /** The sandbox for one of the course's own tools, such as a compiler or a linter. */
  isolate(launch: Launch): Promise<Isolation> {
    return chooseIsolation(launch, this.options);
  }

  async toolchain(name: LanguageName, { limits }: Pick<Spec, "limits">): Promise<Toolchain> {
    const language = await this.language(name);
    const isolation = await once(this.isolations, `${name} ${limits.memoryMB}`, () =>
      chooseIsolation(language.launch(limits), this.options),
    );
    return { language, isolation };
  }

  /** Builds the sources and, if they compile, loads them into a process of their own. The caller closes the session. */
  async start(name: LanguageName, sources: SourceText[], spec: Spec): Promise<Started> {
    // The build need not wait for the trial of the sandbox.
    const building = (await this.language(name)).build(sources, spec);
    building.catch(() => {});
    const { isolation } = await this.toolchain(name, spec);
    const session = new Session(isolation, timeLimitsOf(spec));
    try {
      session.start();
      const build = await building;
      if (isBuilt(build.outcome)) session.load(loadFor(build.outcome, spec));
      return { build, session };
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  /** Lends `use` the program and its process, if the sources compile. */
  async withProgram<T>(
    name: LanguageName,
    sources: SourceText[],
    spec: Spec,
    use: (program: Program, session: Session) => Promise<T>,
  ): Promise<{ build: Build; used?: T }> {
    const { build, session } = await this.start(name, sources, spec);
    try {
      return { build, used: isBuilt(build.outcome) ? await use(build.outcome, session) : undefined };
    } finally {
      await session.close();
    }
  }

  async close(): Promise<void> {
    for (const opened of await Promise.allSettled(this.languages.values()))
      if (opened.status === "fulfilled") await opened.value.close();
  }
}

export function isBuilt(outcome: Build["outcome"]): outcome is Program {
  return "code" in outcome;
}

export function timeLimitsOf({ limits }: Spec): TimeLimits {
  return { caseMs: limits.seconds * 1000, wallMs: limits.wallSeconds * 1000 };
}

/** What a runner is told of a program. */
export function loadFor({ bindings, observers, fields, code, plain }: Program, spec: Spec): Loadable {
  return { bindings, observers, fields, code, plain, ...runnerSettings(spec) };
}

function once<Key, T>(known: Map<Key, Promise<T>>, key: Key, make: () => Promise<T>): Promise<T> {
  const made = known.get(key) ?? make();
  known.set(key, made);
  return made;
}
