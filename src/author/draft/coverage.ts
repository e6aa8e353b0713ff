import type { Running } from "../../grading/plan/reference.ts";
import { isBuilt, loadFor, type Toolchains } from "../../grading/toolchains.ts";
import { languageOfAll } from "../../languages/choose.ts";
import type { Program } from "../../languages/language.ts";
import type { Load, Observation } from "../../model/protocol.ts";
import type { Spec } from "../../model/spec.ts";
import type { Request } from "../../sandbox/session.ts";
import { ParsedFile } from "../../syntax/parsed-file.ts";
import { withVariants } from "../../syntax/variants/rewrite.ts";
import { type Site, sitesOf } from "../../syntax/variants/sites.ts";

/** A made-up case that takes more steps than this could be too slow for a right program that is less clever. */
export const MAX_PASSES = 200_000;

/** A copy of the reference that reports which of its code each run reaches. */
export class Coverage {
  readonly sites: Site[];
  readonly running: Running;
  private readonly load: Load;

  private constructor(sites: Site[], running: Running, load: Load) {
    this.sites = sites;
    this.running = running;
    this.load = load;
  }

  /** Undefined where the language has no meter, or the rewriting does not suit this program. The caller closes it. */
  static async start({ sources }: Program, spec: Spec, toolchains: Toolchains): Promise<Coverage | undefined> {
    const entry = languageOfAll(sources);
    if (!entry.grammar) return undefined;
    const grammar = await entry.grammar();
    const files = sources.map((source) => new ParsedFile(source, grammar));
    const sites = sitesOf(files);
    const rewritten = files.map((file) => ({ path: file.source.path, text: withVariants(file, sites, []) }));
    const { build, session } = await toolchains.start(entry.name, [...rewritten, ...grammar.variants.support], spec);
    const program = build.outcome;
    if (isBuilt(program) && program.errors.length === 0)
      return new Coverage(sites, { program, session }, loadFor(program, spec));
    await session.close();
    return undefined;
  }

  async observe(request: Request, maxPasses: number): Promise<{ all: Observation[]; sites: number[] }> {
    const session = this.running.session.fork(this.load, { variant: 0, maxPasses });
    return { all: await session.observe(request), sites: [...session.metered.sites] };
  }
}
