import { describeErrors } from "../../../languages/compile-errors.ts";
import type { LanguageEntry } from "../../../languages/entry.ts";
import { givenFiles, leftOut } from "../../../languages/given.ts";
import type { Build } from "../../../languages/language.ts";
import { listed } from "../../../model/notation.ts";
import type { Plan } from "../../../model/plan.ts";
import { itemOf, type SourceText } from "../../../model/result.ts";
import { parseKey } from "../../../model/signature.ts";
import { type Check, subjectsOf } from "../../../model/spec.ts";
import type { Testbed } from "../../cases/testbed.ts";
import { lendableFiles } from "../../plan/reference.ts";
import type { Finding, Findings } from "../../score/findings.ts";
import { notBuilt } from "../../score/not-built.ts";
import { isBuilt, type Toolchains } from "../../toolchains.ts";
import { holdExam } from "../exam.ts";
import { errorsOf, mayEcho } from "./class-errors.ts";
import { type ClassPlace, classesNamedFrom, type Layout, placeClasses } from "./class-files.ts";
import { classesCalledBy, classOfCheck } from "./class-of-check.ts";
import { lend, withoutLent } from "./loan.ts";

export interface Setting extends Pick<Testbed, "spec" | "reference" | "checkers"> {
  entry: LanguageEntry;
  sources: SourceText[];
  /** The build of the submission as it was handed in. */
  build: Build;
  toolchains: Toolchains;
  planned: Promise<Plan>;
}

/**
 * Keeps one class from paying for another. A class that lost points, while another that it relies on is missing,
 * broken or faulty, is graded again with the reference's in place of that one.
 */
export async function gradeClassByClass(found: Findings, setting: Setting): Promise<Findings> {
  const { spec, entry, sources, build } = setting;
  const names = spec.classes.map(({ name }) => name);
  const built = isBuilt(build.outcome) ? [...build.outcome.match.classes] : [];
  const isSound = found.checks.every(({ status }) => status !== "failed" && status !== "undecided");
  if (names.length === 1 || (built.length === names.length && isSound)) return found;
  const grammar = await entry.grammar();
  const layoutOf = (files: SourceText[], known?: Map<string, string>): Layout => ({
    files,
    places: placeClasses(names, files, grammar, known),
  });
  const student = layoutOf(sources, new Map(built.map(([name, { file }]) => [name, file])));
  const reference = layoutOf(lendableFiles(spec).filter(({ path }) => entry.files.isSource(path)));
  return new ClassByClass(found, setting, student, reference).grade();
}

class ClassByClass {
  private readonly found: Findings;
  private readonly setting: Setting;
  private readonly student: Layout;
  private readonly reference: Layout;
  private readonly classOf: Map<Check, string | undefined>;
  /** The classes that have not been seen to run. */
  private readonly unbuilt: Set<string>;

  constructor(found: Findings, setting: Setting, student: Layout, reference: Layout) {
    const { spec, entry, build } = setting;
    const checks = spec.checks.map((_, at): Finding => found.checks[at] ?? lost(found.message ?? ""));
    this.found = { ...found, checks, files: [...found.files] };
    this.setting = setting;
    this.student = student;
    this.reference = reference;
    this.classOf = new Map(spec.checks.map((check) => [check, classOfCheck(check, spec)]));
    const isThere = (name: string): boolean => isBuilt(build.outcome) && build.outcome.match.classes.has(name);
    const needed = spec.classes.filter((type) => entry.isTyped || !type.interface);
    this.unbuilt = new Set(needed.map(({ name }) => name).filter((name) => !isThere(name)));
  }

  async grade(): Promise<Findings> {
    const { spec, entry, sources, build } = this.setting;
    const { found } = this;
    const names = spec.classes.map(({ name }) => name);
    const reach = (name: string): number => this.reachedFrom([name]).length;
    for (const name of names.toSorted((a, b) => reach(a) - reach(b))) await this.gradeClass(name);
    for (const name of this.unbuilt) this.chargeUnbuilt(name);

    const hasRun = spec.checks.some(
      (check, at) =>
        check.points > 0 &&
        check.test.kind === "cases" &&
        (found.checks[at]?.status !== "failed" || !this.unbuilt.has(this.classOf.get(check) ?? spec.className)),
    );
    const graded = sources.filter(({ path }) => found.files.includes(path));
    const notices = leftOut(sources, graded, givenFiles(spec, entry.files));
    const doubts = found.doubts.filter(({ checks }) => checks?.length !== 0);
    if (hasRun || build.outcome.errors.length === 0)
      return { ...found, status: "graded", message: undefined, location: undefined, notices, doubts };
    return { ...notBuilt({ ...build, sources }, entry, spec), files: found.files, notices, doubts };
  }

  private async gradeClass(name: string): Promise<void> {
    const place = this.student.places.get(name);
    const open = this.checksOf(name, (status) => this.unbuilt.has(name) || ["failed", "undecided"].includes(status));
    if (!place) return this.replaceFindings(open, lost(this.missing(name)));
    if (open.length === 0 && !this.unbuilt.has(name)) return;
    const called = open.flatMap((check) => classesCalledBy(check, this.setting.spec));
    const isBeside = (other: string): boolean => this.student.places.get(other)?.file === place.file;
    const reached = this.reachedFrom([name, ...called, ...[...this.unbuilt].filter(isBeside)]);
    const others = reached.filter((other) => this.isTroubled(other, name));
    const lacking = others.filter((other) => this.unbuilt.has(other));
    let errors = errorsOf(place, this.student, this.setting.build);
    let wasLent = false;
    // A class that runs may have members that the reference's lacks, so the second try leaves it in.
    for (const names of [others, ...(lacking.length < others.length ? [lacking] : [])]) {
      const build = names.length > 0 ? await this.gradeWithLoan(name, place, names, open) : undefined;
      if (build === "graded") return;
      wasLent ||= build !== undefined;
      if (build) errors = errorsOf(place, this.student, build);
    }

    const used = others.filter(
      (other) => this.reachedFrom([name]).includes(other) || (isBeside(other) && lacking.includes(other)),
    );
    if (!this.unbuilt.has(name)) return this.doubtWhoseFault(name, open, used);
    this.found.files.push(place.file.path, ...errors.map(({ file }) => file));
    const needed = used.filter((other) => lacking.includes(other));
    const own = errors.filter((error) => !mayEcho(error, needed, this.student, wasLent));
    const [first] = own;
    if (!first && needed.length > 0) return this.leaveUndecided(name, open, needed);
    const message = first
      ? `${name} does not compile.\n${describeErrors(own, this.setting.sources)}`
      : this.missing(name);
    const location = first && { file: first.file, line: first.line };
    this.replaceFindings(open, { ...lost(message), mistake: message.split("\n")[0], location });
  }

  /** Gives the build if the classes do not fit together, and nothing if they cannot be lent at all. */
  private async gradeWithLoan(
    name: string,
    place: ClassPlace,
    names: string[],
    open: Check[],
  ): Promise<Build | "graded" | undefined> {
    const { spec, entry, toolchains, planned, reference, checkers } = this.setting;
    const { found } = this;
    const loan = lend(names, this.student, this.reference, place.file, entry);
    if (!loan) return undefined;
    const isNew = this.unbuilt.has(name);
    const rules = isNew ? this.checksOf(undefined).filter(({ test }) => test.kind === "source") : [];
    const checks = spec.checks.filter((check) => {
      const owner = this.classOf.get(check);
      return owner === undefined ? rules.includes(check) : !names.includes(owner);
    });
    const { build, used } = await toolchains.withProgram(entry.name, loan.sources, spec, async (whole, session) => {
      if (![name, ...names].every((one) => whole.match.classes.has(one))) return undefined;
      const program = withoutLent(whole, loan.lent);
      const bed = { spec: { ...spec, checks }, plan: await planned, program, session, reference, checkers };
      return (await holdExam(bed)).findings;
    });
    if (!used || !isBuilt(build.outcome)) return build;

    const again = (check: Check): Finding => used.checks[checks.indexOf(check)] as Finding;
    const causes = [...new Set(names.flatMap((one) => this.faultsOf(one, name)).map(({ id }) => itemOf(id)))];
    const message = `Goes wrong only because of ${listed(names)}: it is right with the reference's in place of yours.`;
    const isUnsure = (check: Check): boolean =>
      again(check).status === "failed" && !entry.isTyped && again(check).mistake !== this.findingOf(check).mistake;
    // Without types, a class may rely on fields that the reference's has not got, and nothing shows that.
    const unsure = open.filter(isUnsure);
    for (const check of open) {
      const { location, ...finding } = again(check);
      const shown = { ...finding, location: location && loan.lent.includes(location.file) ? undefined : location };
      const isExcused = finding.status === "passed" && check.test.kind === "cases";
      const { suspect, fix, slip } = this.findingOf(check);
      const located = finding.status === "failed" && suspect?.file === place.file.path && { suspect, fix, slip };
      this.replaceFindings([check], isExcused ? { status: "consequence", message, causes } : { ...shown, ...located });
    }
    this.doubtWhoseFault(name, unsure, names);
    for (const check of rules)
      if (again(check).status === "failed" || !this.findingOf(check).mistake)
        this.replaceFindings([check], again(check));
    const isAboutOpen = (id: string): boolean => open.some((check) => check.id === id);
    found.doubts.push(...used.doubts.filter((doubt) => doubt.checks?.some(isAboutOpen)));
    found.slips = { ...used.slips, ...found.slips };
    if (!isNew) return "graded";

    this.unbuilt.delete(name);
    const isOwn = ({ className }: { className: string }): boolean => className === name;
    found.signatures = [...found.signatures.filter((one) => !isOwn(one)), ...build.outcome.match.faults.filter(isOwn)];
    found.habits = [...found.habits, ...used.habits.filter(({ method }) => isOwn(parseKey(method)))];
    found.files.push(...build.sources.map(({ path }) => path).filter((path) => !loan.lent.includes(path)));
    return "graded";
  }

  /** A class that is missing or broken loses its own items. If it has none, it is charged as a wrong signature is. */
  private chargeUnbuilt(name: string): void {
    const { found, student, setting } = this;
    const place = student.places.get(name);
    found.signatures = found.signatures.filter(({ className }) => className !== name);
    const hasItems = this.checksOf(name).length > 0;
    if (hasItems && (place || setting.spec.deductions.signatures === undefined)) return;
    const neededBy = [...student.places.keys()].find(
      (other) =>
        !this.unbuilt.has(other) && this.checksOf(other).length > 0 && this.reachedFrom([other]).includes(name),
    );
    const [error] = place ? errorsOf(place, this.student, setting.build) : [];
    const message = error ? `${name} does not compile: ${error.message.split("\n")[0]}.` : this.missing(name);
    const { file = found.files[0] ?? "", line = 1 } = error ?? {};
    found.signatures.push({ className: name, message, uncallable: true, file, line, neededBy });
  }

  private doubtWhoseFault(name: string, checks: Check[], others: string[]): void {
    const ids = checks.filter((one) => one.points > 0 && this.findingOf(one).status === "failed").map(({ id }) => id);
    const message = `${name} lost points, but it relies on ${listed(others)}, so the fault may not be its own.`;
    if (ids.length > 0 && others.length > 0) this.found.doubts.push({ kind: "charged-twice", message, checks: ids });
  }

  private leaveUndecided(name: string, checks: Check[], needed: string[]): void {
    const message = `${name} could not be graded, since it cannot be built without a working ${listed(needed)}.`;
    this.replaceFindings(checks, { status: "undecided", message });
    this.found.doubts.push({ kind: "undecided", message, checks: checks.map(({ id }) => id) });
  }

  private isTroubled(name: string, asker: string): boolean {
    const isMisdeclared = this.found.signatures.some(({ className, uncallable }) => className === name && uncallable);
    return name !== asker && (this.unbuilt.has(name) || isMisdeclared || this.faultsOf(name, asker).length > 0);
  }

  /** The checks, apart from the asker's, that pay for a fault in a class or in a method that is inherited from it. */
  private faultsOf(name: string, asker: string): Check[] {
    return this.setting.spec.checks.filter((check) => {
      const owner = this.classOf.get(check);
      const isInherited = (): boolean =>
        !this.unbuilt.has(owner ?? "") && subjectsOf(check).some((key) => parseKey(key).className === name);
      const hasFailed = check.points > 0 && this.findingOf(check).status === "failed";
      return hasFailed && owner !== asker && (owner === name || isInherited());
    });
  }

  private reachedFrom(names: string[]): string[] {
    return classesNamedFrom(names, [this.student, this.reference], this.setting.spec);
  }

  private checksOf(name: string | undefined, hasStatus: (status: string) => boolean = () => true): Check[] {
    return this.setting.spec.checks.filter(
      (check) =>
        check.test.kind !== "manual" && this.classOf.get(check) === name && hasStatus(this.findingOf(check).status),
    );
  }

  private findingOf(check: Check): Finding {
    return this.found.checks[this.setting.spec.checks.indexOf(check)] as Finding;
  }

  /** The checks are also taken out of any doubt, since that was about their earlier findings. */
  private replaceFindings(checks: Check[], finding: Finding): void {
    for (const check of checks) this.found.checks[this.setting.spec.checks.indexOf(check)] = finding;
    this.found.doubts = this.found.doubts.map((doubt) => ({
      ...doubt,
      checks: doubt.checks?.filter((id) => !checks.some((check) => check.id === id)),
    }));
  }

  private missing(name: string): string {
    const isInterface = this.setting.spec.classes.some((type) => type.name === name && type.interface);
    return `The ${isInterface ? "interface" : "class"} ${name} is missing.`;
  }
}

function lost(message: string): Finding {
  return { status: "failed", message, mistake: message || undefined };
}
