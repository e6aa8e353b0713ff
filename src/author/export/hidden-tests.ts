import { posix } from "node:path";
import { blankOut, stemOf } from "../../languages/given.ts";
import { languageOf } from "../../languages/registry.ts";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import { calledIn } from "../../model/steps.ts";
import { type UnitTest, unitTestOf } from "../../model/unit-tests.ts";

/** Takes out of the instructor's test files each test that no case calls, and each file, of code or data, that is then of no use. */
export function withoutUncalledTests(spec: Spec): Spec {
  const { unitTests } = spec;
  if (!unitTests) return spec;
  const called = spec.caseSets.flatMap(({ steps }) => steps.map(calledIn));
  const tests = unitTests.tests.filter(({ key }) => called.includes(key));
  const isShown = ({ file, start }: UnitTest): boolean =>
    tests.some((test) => test.file === file && test.start === start);
  const all = spec.given.map(({ path, text }) => ({
    path,
    text: unitTests.tests.filter((test) => test.file === path && !isShown(test)).reduce(withoutTest, text),
  }));
  const isNeeded = ({ path }: SourceText): unknown =>
    tests.some(({ listedIn }) => listedIn === path) ||
    (tests.length > 0 && languageOf(path)?.testFiles?.implicit.includes(path));
  const kept = new Set(all.filter(isNeeded));
  for (const { text } of kept)
    for (const file of all) if (text.split(/\W+/).includes(stemOf(file.path))) kept.add(file);
  const given = all.filter((file) => kept.has(file) || !unitTests.files.includes(file.path));
  const files = unitTests.files.filter((name) => given.some(({ path }) => path === name));
  const isNamedIn = (files: SourceText[], path: string): boolean =>
    files.some(({ text }) => text.includes(posix.basename(path)));
  const resources = unitTests.resources?.filter(({ path }) => isNamedIn(given, path) || !isNamedIn(spec.given, path));
  const withheld = spec.withheld && {
    ...spec.withheld,
    methods: spec.withheld.methods.filter((key) => !unitTestOf(spec, key)),
  };
  return {
    ...spec,
    given,
    withheld,
    unitTests: tests.length > 0 ? { ...unitTests, files, tests, resources } : undefined,
  };
}

function withoutTest(text: string, test: UnitTest): string {
  const filler = languageOf(test.file)?.testFiles?.emptyStatement ?? "";
  const blanked = blankOut(text, test);
  return blanked.startsWith(" ".repeat(filler.length), test.start) && test.end > test.start
    ? blanked.slice(0, test.start) + filler + blanked.slice(test.start + filler.length)
    : blanked;
}
