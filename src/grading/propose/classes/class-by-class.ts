import { type CompileError, describeErrors } from "../../../languages/compile-errors.ts";
import type { LanguageEntry } from "../../../languages/entry.ts";
import { givenFiles, leftOut } from "../../../languages/given.ts";
import type { Build } from "../../../languages/language.ts";
import { listed } from "../../../model/notation.ts";
import type { Plan } from "../../../model/plan.ts";
import type { SourceText } from "../../../model/result.ts";
import { parseKey } from "../../../model/signature.ts";
import { type Check, isExamined, subjectsOf } from "../../../model/spec.ts";
import type { Testbed } from "../../cases/testbed.ts";
import {
  accountOf,
  type CheckEvidence,
  type Evidence,
  failure,
  isCleared,
  misdeclared,
  type Repair,
  type Sighting,
  showsFault,
  unobserved,
} from "../../observe/evidence.ts";
import { notBuilt } from "../../observe/not-built.ts";
import { referenceFiles } from "../../plan/reference.ts";
import { isBuilt, type Toolchains } from "../../toolchains.ts";
import { evidenceOf, holdExam } from "../exam.ts";
import { errorsOf, mayEcho } from "./class-errors.ts";
import { type ClassPlace, classesNamedFrom, type Layout, placeClasses } from "./class-files.ts";
import { classesCalledBy, classOfCheck } from "./class-of-check.ts";
import { lend, underLoan, withoutLent } from "./loan.ts";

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
 * broken or faulty, is run again with the reference's in place of that one.
 */
export async function gradeClassByClass(found: Evidence, setting: Setting): Promise<Evidence> {
  const { spec, entry, sources, build } = setting;
  const names = spec.classes.map(({ name }) => name);
  const built = isBuilt(build.outcome) ? [...build.outcome.match.classes] : [];
  const isSound = spec.checks.every((check, at) => !isExamined(check) || isCleared(found.checks[at] ?? UNSEEN));
  const waits = !isBuilt(build.outcome) && found.status === "graded";
  if (names.length === 1 || waits || !entry.grammar || (built.length === names.length && isSound)) return found;
  const grammar = await entry.grammar();
  const layoutOf = (files: SourceText[], known?: Map<string, string>): Layout => ({
    files,
    places: placeClasses(names, files, grammar, known),
  });
  const student = layoutOf(sources, new Map(built.map(([name, { file }]) => [name, file])));
  const reference = layoutOf(referenceFiles(spec).filter(({ path }) => entry.files.isSource(path)));
  return new ClassByClass(found, setting, student, reference).grade();
}

const UNSEEN: CheckEvidence = { sightings: [] };

class ClassByClass {
  private readonly found: Evidence;
  private readonly setting: Setting;
  private readonly student: Layout;
  private readonly reference: Layout;
  private readonly seen: Map<Check, CheckEvidence>;
  private readonly classOf: Map<Check, string | undefined>;
  /** The classes that have not been seen to run. */
  private readonly unbuilt: Set<string>;

  constructor(found: Evidence, setting: Setting, student: Layout, reference: Layout) {
    const { spec, entry, build } = setting;
    const uncompiled = { sightings: [failure(accountOf(found.message ?? ""))] };
    this.found = { ...found, files: [...found.files] };
    this.setting = setting;
    this.student = student;
    this.reference = reference;
    this.seen = new Map(spec.checks.map((check, at) => [check, found.checks[at] ?? uncompiled]));
    this.classOf = new Map(spec.checks.map((check) => [check, classOfCheck(check, spec)]));
    const isThere = (name: string): boolean => isBuilt(build.outcome) && build.outcome.match.classes.has(name);
    const needed = spec.classes.filter((type) => entry.isTyped || !type.interface);
    this.unbuilt = new Set(needed.map(({ name }) => name).filter((name) => !isThere(name)));
  }

  async grade(): Promise<Evidence> {
    const { spec, entry, sources, build } = this.setting;
    const { found } = this;
    const names = spec.classes.map(({ name }) => name);
    const reach = (name: string): number => this.reachedFrom([name]).length;
    for (const name of names.toSorted((a, b) => reach(a) - reach(b))) await this.gradeClass(name);
    for (const name of this.unbuilt) this.chargeUnbuilt(name);

    const hasRun = spec.checks.some(
      (check) =>
        check.points > 0 &&
        check.test.kind === "cases" &&
        (!this.isFaulty(check) || !this.unbuilt.has(this.classOf.get(check) ?? spec.className)),
    );
    const graded = sources.filter(({ path }) => found.files.includes(path));
    const notices = leftOut(sources, graded, givenFiles(spec, entry.files));
    const checks = [...this.seen.values()];
    if (hasRun || build.outcome.errors.length === 0)
      return { ...found, status: "graded", message: undefined, location: undefined, checks, notices };
    return { ...notBuilt({ ...build, sources }, entry, spec), files: found.files, notices };
  }

  private async gradeClass(name: string): Promise<void> {
    const place = this.student.places.get(name);
    const open = this.checksOf(name).filter((check) => this.unbuilt.has(name) || !isCleared(this.seenOf(check)));
    if (!place) return this.startOver(open, misdeclared(this.missing(name)));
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
    this.startOver(open, this.whyUnbuilt(name, own, needed));
  }

  private whyUnbuilt(name: string, errors: CompileError[], needed: string[]): Sighting {
    const [first] = errors;
    if (!first && needed.length === 0) return misdeclared(this.missing(name));
    if (!first)
      return unobserved(`${name} could not be graded, since it cannot be built without a working ${listed(needed)}.`);
    const [location, mistake] = [{ file: first.file, line: first.line }, `${name} does not compile.`];
    if (first.waits) return unobserved(first.waits, location);
    return failure(accountOf(`${mistake}\n${describeErrors(errors, this.setting.sources)}`, location, mistake));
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
      return evidenceOf(
        await holdExam({ spec: { ...spec, checks }, plan: await planned, program, session, reference, checkers }),
      );
    });
    if (!used || !isBuilt(build.outcome)) return build;

    const again = (check: Check): Sighting => used.checks[checks.indexOf(check)]?.sightings[0] as Sighting;
    const loans = names.map((lent) => this.loanOf(lent, name));
    for (const check of open) {
      const before = this.seenOf(check);
      const sighting = underLoan(again(check), check.test.kind === "source" ? [] : loans, loan.lent);
      // What failed beside a faulty class shows nothing, but what an edit was seen to mend still holds.
      const mended = isNew ? [] : before.sightings.filter(({ outcome }) => outcome === "pass");
      const located = before.suspect?.file === place.file.path ? before : {};
      this.seen.set(check, { ...located, sightings: [...mended, sighting] });
      // Without types, a class may rely on fields that the reference's has not got, and nothing shows that.
      if (!entry.isTyped && mistakeIn(sighting) !== mistakeIn(before.sightings.findLast(showsFault)))
        this.doubtWhoseFault(name, [check], names);
    }
    for (const check of rules) if (showsFault(again(check))) this.startOver([check], again(check));
    found.format = { ...used.format, ...found.format };
    if (!isNew) return "graded";

    this.unbuilt.delete(name);
    const isOwn = ({ className }: { className: string }): boolean => className === name;
    found.signatures = [...found.signatures.filter((one) => !isOwn(one)), ...build.outcome.match.faults.filter(isOwn)];
    found.habits = [...found.habits, ...used.habits.filter(({ method }) => isOwn(parseKey(method)))];
    found.files.push(...build.sources.map(({ path }) => path).filter((path) => !loan.lent.includes(path)));
    return "graded";
  }

  /** A class that has no failing item of its own is missing or misdeclared, and that is charged as a signature. */
  private loanOf(name: string, borrower: string): Repair {
    const own = this.unbuilt.has(name) ? this.checksOf(name) : this.faultsOf(name, borrower);
    const paidBy = own.filter(({ points }) => points > 0).map(({ id }) => id);
    const isDeclaredRightly = !this.unbuilt.has(name) && !this.isMisdeclared(name);
    return { kind: "lent-class", name, paidBy, paidElsewhere: isDeclaredRightly ? undefined : "signatures" };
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
    const message = `${name} lost points, but it relies on ${listed(others)}, so the fault may not be its own.`;
    for (const check of others.length > 0 ? checks : []) {
      const sighting = this.seenOf(check).sightings.findLast(showsFault);
      if (sighting) sighting.doubts = [...(sighting.doubts ?? []), { kind: "charged-twice", message }];
    }
  }

  private isTroubled(name: string, asker: string): boolean {
    return (
      name !== asker && (this.unbuilt.has(name) || this.isMisdeclared(name) || this.faultsOf(name, asker).length > 0)
    );
  }

  private isMisdeclared(name: string): boolean {
    return this.found.signatures.some(({ className, uncallable }) => className === name && uncallable);
  }

  /** The checks, apart from the asker's, that pay for a fault in a class or in a method that is inherited from it. */
  private faultsOf(name: string, asker: string): Check[] {
    return this.setting.spec.checks.filter((check) => {
      const owner = this.classOf.get(check);
      const isInherited = (): boolean =>
        !this.unbuilt.has(owner ?? "") && subjectsOf(check).some((key) => parseKey(key).className === name);
      return check.points > 0 && this.isFaulty(check) && owner !== asker && (owner === name || isInherited());
    });
  }

  private isFaulty(check: Check): boolean {
    return !isCleared(this.seenOf(check)) && this.seenOf(check).sightings.some(showsFault);
  }

  private reachedFrom(names: string[]): string[] {
    return classesNamedFrom(names, [this.student, this.reference], this.setting.spec);
  }

  private checksOf(name: string | undefined): Check[] {
    return this.setting.spec.checks.filter((check) => isExamined(check) && this.classOf.get(check) === name);
  }

  private seenOf(check: Check): CheckEvidence {
    return this.seen.get(check) ?? UNSEEN;
  }

  /** What was seen of a build that lacked the class is no evidence about that class. */
  private startOver(checks: Check[], sighting: Sighting): void {
    for (const check of checks) this.seen.set(check, { sightings: [sighting] });
  }

  private missing(name: string): string {
    const isInterface = this.setting.spec.classes.some((type) => type.name === name && type.interface);
    return `The ${isInterface ? "interface" : "class"} ${name} is missing.`;
  }
}

function mistakeIn(sighting: Sighting | undefined): string | undefined {
  return sighting?.outcome === "fail" ? sighting.account.mistake : undefined;
}
