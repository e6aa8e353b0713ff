import { listed } from "../model/notation.ts";
import { isProgram } from "../model/signature.ts";
import { type CaseSet, type Spec, viewsOf } from "../model/spec.ts";
import { calledIn, callsIn, expressionsIn } from "../model/steps.ts";
import { unitTestOf } from "../model/unit-tests.ts";
import type { LanguageEntry, Tier } from "./entry.ts";
import { languageOf, languagesFor } from "./registry.ts";

/** What an assignment does that needs each tier. */
const NEEDS: Record<Tier, string> = {
  process: "runs whole programs",
  syntax: "has rules about source code",
  calls: "calls a program's own methods",
  steering: "chooses a program's random numbers",
};

/** The languages in which students can hand in this assignment. */
export function acceptedBy(spec: Spec): LanguageEntry[] {
  return languagesFor(spec).filter((entry) => !refusalReason(entry, spec));
}

/** What a student is told about a hand-in in this language, if it cannot be graded. */
export function refusalOf(entry: LanguageEntry, spec: Spec): string | undefined {
  const reason = refusalReason(entry, spec);
  const titles = reason ? acceptedBy(spec).map(({ title }) => title) : [];
  return reason && `This program is in ${entry.title}, but ${reason}. Write it in ${listed(titles, "or")}.`;
}

/** Why a language cannot meet a spec, whatever `languages` says. It is a clause, such as "the tests are in Java". */
export function whyUnfit(entry: LanguageEntry, spec: Spec): string | undefined {
  const sets = spec.checks.flatMap(viewsOf).flatMap(({ set }) => spec.caseSets[set] ?? []);
  const lacking = whyTierLacks(entry, spec, sets);
  if (lacking) return lacking;
  const tests = sets.flatMap(({ steps }) => unitTestOf(spec, calledIn(steps[0]))?.file ?? []);
  const ofTests = [...new Set(tests.flatMap((path) => languageOf(path) ?? []))];
  if (ofTests.length > 0 && !ofTests.includes(entry))
    return `the assignment's tests are in ${listed(ofTests.map(({ title }) => title))}`;
  const ofDrivers = languagesFor(spec).filter(({ files, isDriver }) =>
    spec.given.some((file) => files.isSource(file.path) && isDriver?.(file)),
  );
  const hasGiven = spec.given.some(({ path }) => entry.files.isSource(path) && !entry.files.isHeader?.(path));
  return ofDrivers.length > 0 && !hasGiven
    ? `the program that tests it is in ${listed(ofDrivers.map(({ title }) => title))}`
    : undefined;
}

/** The same for running these sets, as a reference must. */
export function whyTierLacks(
  { tiers, hasSpecialMethods }: LanguageEntry,
  spec: Spec,
  sets: CaseSet[],
): string | undefined {
  const isOwnProgram = ({ steps }: CaseSet): boolean => {
    const [call, ...more] = callsIn(steps);
    return steps.length === 1 && more.length === 0 && isProgram(call) && !spec.givenCalls.includes(call ?? "");
  };
  const needs: Record<Tier, boolean> = {
    process: true,
    calls: spec.classes.length > 1 || !sets.every(isOwnProgram),
    steering: Boolean(spec.dice) || sets.some(({ distribution, seed }) => distribution || seed !== undefined),
    syntax: spec.checks.some(({ test }) => test.kind === "source"),
  };
  const parts = sets.flatMap(({ steps }) => steps.flatMap(({ expression }) => expressionsIn(expression)));
  if (!hasSpecialMethods && parts.some((part) => "field" in part && part.args))
    return "the assignment's steps use Python's operators, assign to an attribute or call a returned function";
  const lacking = (Object.keys(needs) as Tier[]).find((tier) => needs[tier] && !tiers.includes(tier));
  return lacking && `the assignment ${NEEDS[lacking]}, which the grader cannot do in that language`;
}

function refusalReason(entry: LanguageEntry, spec: Spec): string | undefined {
  const isListed = entry.toolchain || (spec.languages?.some((name) => name === entry.name) ?? true);
  return isListed ? whyUnfit(entry, spec) : "the assignment does not allow that language";
}
