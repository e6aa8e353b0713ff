import { realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, posix } from "node:path";
import type { LanguageEntry } from "../../languages/entry.ts";
import { building, forBuilding } from "../../languages/process-tier/build-commands.ts";
import { environmentFor, findProgram, installationsOf } from "../../languages/process-tier/installed.ts";
import { fileAndLine, isNotebook, withCell } from "../../model/notebook.ts";
import type { LintFinding, SourceText } from "../../model/result.ts";
import type { LintTest, Spec } from "../../model/spec.ts";
import type { Isolation } from "../../sandbox/isolation.ts";
import type { Cache } from "../../support/cache.ts";
import type { Toolchains } from "../toolchains.ts";
import { accountOf, type Evidence, PASS, type Sighting, showsFault, unobserved } from "./evidence.ts";

const FINDINGS_TOLD = 10;
const FINDINGS_KEPT = 200;
/** Ruff's own default spreads a finding over several lines. Other linters ignore these. */
const RUFF_SETTINGS = { RUFF_OUTPUT_FORMAT: "concise", RUFF_NO_CACHE: "true", NO_COLOR: "1" };
/** `a.py:3:1: message`, perhaps after a level such as `[WARN]`. */
const FINDING = /^(?:\[\w+\] +)?(.+?):(\d+)(?::\d+)?:\s*(\S.*)$/;

/** Runs a spec's linters. They read the files as they were handed in, so they stand apart from the exam and its repairs. */
export class Linters {
  private readonly spec: Spec;
  private readonly toolchains: Toolchains;
  private readonly cache: Cache;
  private readonly isolations = new Map<LintTest, Promise<Isolation>>();

  constructor(spec: Spec, toolchains: Toolchains, cache: Cache) {
    this.spec = spec;
    this.toolchains = toolchains;
    this.cache = cache;
  }

  /** The evidence with a sighting for each `lint` check, unless the exam found that there is no code to read. */
  async addTo(evidence: Evidence, entry: LanguageEntry, all: SourceText[]): Promise<Evidence> {
    const { spec } = this;
    if (!spec.checks.some(({ test }) => test.kind === "lint")) return evidence;
    const isGiven = (path: string): boolean => spec.given.some((file) => file.path === posix.basename(path));
    const sources = all.filter(({ path }) => evidence.files.includes(path) && !isGiven(path));
    const checks = [...evidence.checks];
    for (const [at, { test }] of spec.checks.entries())
      if (test.kind === "lint" && checks[at] && !showsFault(checks[at].sightings.at(-1)))
        checks[at] = { sightings: [await this.observe(test, entry, sources)] };
    const { salvage } = evidence;
    if (!salvage) return { ...evidence, checks };
    // What kept the program from compiling is paid for already.
    const mended = all.map(({ path, text }) => {
      const lines = text.split("\n");
      for (const { file, line, after } of salvage.edits) if (file === path) lines[line - 1] = after;
      return { path, text: lines.join("\n") };
    });
    return {
      ...evidence,
      checks,
      salvage: { ...salvage, evidence: await this.addTo(salvage.evidence, entry, mended) },
    };
  }

  private async observe(test: LintTest, entry: LanguageEntry, sources: SourceText[]): Promise<Sighting> {
    const [word = ""] = test.command;
    const name = basename(word);
    if (test.language && test.language !== entry.name) {
      const hasOwn = this.spec.checks.some(({ test: other }) => other.kind === "lint" && other.language === entry.name);
      return hasOwn ? PASS : unobserved(`${name} cannot read a program in ${entry.title}.`);
    }
    const program = findProgram(word);
    if (!program)
      return unobserved(`The linter ${name} is not installed on this machine. Install it, and put it on PATH.`);
    const version = [realpathSync(program), statSync(program).mtimeMs];
    const { ok, log } = await this.cache.remember(["lint", test.command, test.settings, version, sources], () =>
      this.run(test, program, entry, sources),
    );
    const findings = findingsIn(log, sources);
    if (findings.length > 0) return failedWith(findings, name, test);
    const reason = log.trim().split("\n").slice(0, 3).join(" ").slice(0, 400);
    return ok ? PASS : unobserved(`The linter ${name} failed without naming a line of the program: ${reason}`);
  }

  private async run(
    test: LintTest,
    program: string,
    entry: LanguageEntry,
    sources: SourceText[],
  ): Promise<{ ok: boolean; log: string }> {
    // A linter is often written in the language that it reads.
    const platform = (await this.toolchains.language(entry.name)).launch(this.spec.limits);
    const [, ...args] = test.command;
    const jars = args.filter((word) => isAbsolute(word) && word.endsWith(".jar"));
    const reads = [...installationsOf([program]), ...platform.reads, ...jars];
    const isolation =
      this.isolations.get(test) ??
      this.toolchains.isolate(forBuilding({ program: "/bin/sh", trialArgs: ["-c", ":"], reads }));
    this.isolations.set(test, isolation);
    const files = Object.fromEntries([...sources, ...test.settings].map(({ path, text }) => [lintedAs(path), text]));
    const command = (folder: string) => ({
      program,
      // The dot keeps a file whose name begins with a dash from being read as an option.
      args: [...args, ...sources.map(({ path }) => `./${lintedAs(path)}`)],
      env: { ...environmentFor([program, platform.program], folder), ...RUFF_SETTINGS },
    });
    const { ok, log } = await building(await isolation, (run) => run(command, files));
    return { ok, log };
  }
}

/** A line that names none of the student's files is the linter's own talk. */
export function findingsIn(log: string, sources: SourceText[]): LintFinding[] {
  return log.split(/\r?\n/).flatMap((row) => {
    const [, named = "", line, message = ""] = FINDING.exec(row) ?? [];
    const place = posix.normalize(named.replaceAll("\\", "/"));
    const fitting = sources.filter(({ path }) => `/${place}`.endsWith(`/${lintedAs(path)}`));
    const [source] = fitting.toSorted((a, b) => b.path.length - a.path.length);
    if (!source) return [];
    return withCell(
      { file: source.path, line: Math.max(1, Number(line)), message: message.replace(" [*]", "") },
      sources,
    );
  });
}

/** Of a notebook only the code is kept, so a linter must take it for a script. */
function lintedAs(path: string): string {
  return isNotebook(path) ? path.replace(/\.ipynb$/i, "_notebook.py") : path;
}

function failedWith(findings: LintFinding[], linter: string, { shareEach }: LintTest): Sighting {
  const told = findings.slice(0, FINDINGS_TOLD).map((one) => `\n  ${fileAndLine(one)}: ${one.message}`);
  const more = findings.length - told.length;
  const text = `${linter} has ${findings.length} finding${findings.length === 1 ? "" : "s"}:${told.join("")}${more > 0 ? `\n  And ${more} more.` : ""}`;
  const { file, line } = findings[0] as LintFinding;
  const account = { ...accountOf(text, { file, line }, `${linter} has findings`), takesNoHint: false };
  const share = Math.max(0, 1 - findings.length * shareEach);
  return {
    outcome: "fail",
    repairs: [],
    share,
    account: { ...account, lintFindings: findings.slice(0, FINDINGS_KEPT) },
  };
}
