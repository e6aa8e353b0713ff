import type { CompileError } from "../../../languages/compile-errors.ts";
import type { Language, Program } from "../../../languages/language.ts";
import type { Load } from "../../../model/protocol.ts";
import type { SourceText } from "../../../model/result.ts";
import type { Grammar } from "../../../syntax/grammar.ts";
import { ParsedFile } from "../../../syntax/parsed-file.ts";
import { type Variant, variantsByLine, withVariants } from "../../../syntax/variants/rewrite.ts";
import { type Site, sitesOf } from "../../../syntax/variants/sites.ts";
import { stretchFor } from "../../../syntax/variants/stretches.ts";
import type { Testbed } from "../../cases/testbed.ts";
import { isBuilt, loadFor } from "../../toolchains.ts";
import { type Budget, buildCostIn } from "./budget.ts";
import { type Candidate, sourcesWith } from "./candidates.ts";

/** A metered program, and the number that switches one edit on in it. */
export interface Runnable {
  load: Load;
  variant: number;
}

interface Numbered extends Variant {
  candidate: Candidate;
}

/** A compiler names errors in stages: of syntax, of types, then of flow. */
const MAX_ROUNDS = 5;
/** A Java method holds at most 64 KB of code. */
const MAX_COPIED_CHARS = 40_000;

/** Builds metered copies of one program, each with as many candidates in it as will fit. */
export class MeteredBuilds {
  readonly files: ParsedFile[];
  readonly sites: Site[];
  /** Null for a candidate that does not compile. */
  private readonly built = new Map<Candidate, Runnable | null>();
  private readonly needOwnBuild = new Set<Candidate>();
  private readonly bed: Testbed;
  private readonly language: Language;
  private readonly grammar: Grammar;

  constructor(bed: Testbed, language: Language, grammar: Grammar) {
    this.bed = bed;
    this.language = language;
    this.grammar = grammar;
    this.files = bed.program.sources.map((source) => new ParsedFile(source, grammar));
    this.sites = sitesOf(this.files);
  }

  /** The program as it was written, but metered. Undefined if it no longer compiles once it is rewritten for that. */
  async unedited(budget: Budget): Promise<Runnable | undefined> {
    return this.alone(this.files, this.sites, budget);
  }

  /** Builds the first of these candidates together, and says how many it took. */
  async prepare(candidates: Candidate[], budget: Budget): Promise<number> {
    let variants: Numbered[] = [];
    let [taken, chars] = [0, 0];
    for (const candidate of candidates) {
      if (chars > MAX_COPIED_CHARS) break;
      taken++;
      if (this.built.has(candidate) || this.needOwnBuild.has(candidate)) continue;
      const stretch = stretchFor(candidate.edit, candidate.file);
      if (stretch) variants.push({ number: taken, edit: candidate.edit, stretch, candidate });
      else this.needOwnBuild.add(candidate);
      chars += stretch ? stretch.end - stretch.start : 0;
    }
    for (let round = 0; round < MAX_ROUNDS && variants.length > 0; round++)
      variants = await this.together(variants, budget);
    for (const { candidate } of variants) this.needOwnBuild.add(candidate);
    return taken;
  }

  /** Whether a candidate that has been prepared still has to be built. */
  isDear(candidate: Candidate): boolean {
    return !this.built.has(candidate);
  }

  /** The program with this edit switched on. Undefined if that does not compile. */
  async runnable(candidate: Candidate, budget: Budget): Promise<Runnable | undefined> {
    if (!this.built.has(candidate)) {
      const files = sourcesWith(candidate, this.bed.program.sources).map(
        (source) => new ParsedFile(source, this.grammar),
      );
      this.built.set(candidate, (await this.alone(files, sitesOf(files), budget)) ?? null);
    }
    return this.built.get(candidate) ?? undefined;
  }

  private async alone(files: ParsedFile[], sites: Site[], budget: Budget): Promise<Runnable | undefined> {
    const sources = files.map((file) => ({ path: file.source.path, text: withVariants(file, sites, []) }));
    const { load } = await this.build(sources, budget);
    return load && { load, variant: 0 };
  }

  /** Returns the variants that are to be built again, without those that kept them from compiling. */
  private async together(variants: Numbered[], budget: Budget): Promise<Numbered[]> {
    const sources = this.files.map((file) => {
      const own = variants.filter(({ candidate }) => candidate.file === file);
      return { path: file.source.path, text: withVariants(file, this.sites, own) };
    });
    const { load, errors } = await this.build(sources, budget);
    if (load) {
      for (const { candidate, number } of variants) this.built.set(candidate, { load, variant: number });
      return [];
    }
    const owners = new Map(sources.map(({ path, text }) => [path, variantsByLine(text)]));
    const blamed = new Set(errors.map(({ file, line }) => owners.get(file)?.[line - 1]));
    const broken = variants.filter(({ number }) => blamed.has(number));
    for (const { candidate } of broken) this.built.set(candidate, null);
    if (broken.length > 0) return variants.filter((variant) => !broken.includes(variant));

    const suspected = variants.some(mayBreakOtherCode) ? variants.filter(mayBreakOtherCode) : variants;
    for (const { candidate } of suspected) this.needOwnBuild.add(candidate);
    return variants.filter((variant) => !suspected.includes(variant));
  }

  private async build(sources: SourceText[], budget: Budget): Promise<{ load?: Load; errors: CompileError[] }> {
    const { spec } = this.bed;
    budget.spend(buildCostIn(this.bed));
    const { outcome } = await this.language.build([...sources, ...this.grammar.variants.support], spec);
    const isWhole = isBuilt(outcome) && hasAllOf(outcome, this.bed.program);
    return { load: isWhole ? loadFor(outcome, spec) : undefined, errors: outcome.errors };
  }
}

/** A language may leave a broken file out, and build the rest. */
export function hasAllOf({ sources }: Program, original: Program): boolean {
  return original.sources.every(({ path }) => sources.some((source) => source.path === path));
}

/** Such an edit can leave a later line without its value or its `return`, or a `case` without its constant. */
function mayBreakOtherCode({ edit, stretch }: Variant): boolean {
  if (stretch.indent === undefined) return edit.method === undefined;
  return !edit.isMutant && ["dropped-statement", "control", "truth", "variable", "field"].includes(edit.kind);
}
