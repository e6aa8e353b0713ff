import { basename } from "node:path";
import { stemOf } from "../languages/given.ts";
import { classNameOf, languagesFor } from "../languages/registry.ts";
import { range } from "../model/domains.ts";
import type { RandomMethod, Spec } from "../model/spec.ts";
import { mistakeAt, validate, type YamlFile } from "../support/yaml.ts";
import { CaseReader } from "./cases.ts";
import { readClassPath } from "./class-path.ts";
import { readClasses } from "./classes.ts";
import { readExtended } from "./extend.ts";
import { readAllowed } from "./further-cases/allowed.ts";
import { listValues } from "./inputs/listed.ts";
import { refuseUnfitLanguages } from "./languages.ts";
import { languagesLinted } from "./lint.ts";
import { readRubric } from "./rubric.ts";
import { refuseUnknownNames } from "./rule-names.ts";
import { specSchema, type WrittenSpec } from "./schema.ts";
import { fromCommonFolder, pathAt, readSources } from "./spec-files.ts";
import { withStudentTests } from "./student-tests.ts";
import { readSuite, type Suite } from "./unit-tests.ts";

/** Reads and validates a spec's YAML and the files that it names. */
export async function readSpec(path: string): Promise<Spec> {
  const file = await readExtended(path);
  const written = validate(file, specSchema);
  const { libraries, classes } = await readClassPath(file, written);
  const bare = { ...specWithoutRubric(file, written), libraries };
  const spec = withRubric(bare, file, written, await readSuite(file, written, bare), classes);
  refuseUnfitLanguages(file, spec);
  await refuseUnknownNames(file, written, spec);
  return withStudentTests(spec, file, written);
}

/** For a spec that names neither jars nor test files, since reading those takes a toolchain. */
export function specIn(file: YamlFile, written = validate(file, specSchema)): Spec {
  return withRubric(specWithoutRubric(file, written), file, written, undefined, []);
}

function specWithoutRubric(file: YamlFile, written: WrittenSpec): Spec {
  // From here on, the files of its toolchain are source files.
  languagesFor(written);
  const [given = [], checkers = []] = (["given", "checkers"] as const).map((key) =>
    readSources(file, key, written[key]).map((source) => ({ ...source, path: basename(source.path) })),
  );
  const reference = fromCommonFolder(readSources(file, "reference", written.reference));
  const required = readClasses(
    file,
    written,
    stemOf(reference[0]?.path ?? "Main").replace(/[^\p{L}\d_$]/gu, "_"),
    reference,
  );
  const { eitherOrder = [], reword = {}, ...output } = written.output ?? {};
  return {
    name: written.name,
    title: written.title ?? written.name,
    ...required,
    languages: written.languages && [written.languages].flat(),
    c: written.c,
    cpp: written.cpp,
    toolchain: written.toolchain,
    packages: written.packages,
    given,
    givenCalls: [],
    checkers,
    answeredBy: { reference },
    fixtures: written.fixtures && pathAt(file, ["fixtures"], written.fixtures),
    mayFixSeed: written.mayFixSeed ?? false,
    maySortArguments: written.maySortArguments ?? false,
    output: { ...output, eitherOrder, reword: Object.entries(reword) },
    limits: written.limits,
    caseSets: [],
    checks: [],
    habits: [],
    deductions: written.deductions ?? {},
    signatureCosts: written.signatureCosts ?? 1,
    slips: { chargeOnce: true, showFix: false, ...written.slips },
    handIn: written.handIn,
    allowed: readAllowed(file, written, required.methods),
  };
}

function withRubric(
  bare: Spec,
  file: YamlFile,
  written: WrittenSpec,
  suite: Suite | undefined,
  libraryClasses: string[],
): Spec {
  const { className, classes, methods, given, checkers } = bare;
  const givenCalls = new Set<string>();
  const [givenClasses = [], checkerClasses = []] = [given, checkers].map((files) =>
    files.flatMap(({ path }) => [...new Set([classNameOf(path), stemOf(path)])]),
  );
  const names = { className, classes, methods, givenClasses, libraryClasses, checkerClasses };
  const reader = new CaseReader(file, written, { ...names, givenCalls });

  const randomMethods = readRandomMethods(written, reader);
  const { checks, habits } = readRubric(written, reader, randomMethods, suite);
  if (checks.length === 0) throw mistakeAt(file, ["rubric"], "The rubric is empty. Add an item.");
  for (const [at, value] of written.examples?.entries() ?? []) reader.read([{ value, path: ["examples", at] }]);
  return {
    ...bare,
    languages: bare.languages ?? languagesLinted(checks),
    given: [...given.filter(({ path }) => !suite?.unitTests.files.includes(path)), ...(suite?.sources ?? [])],
    unitTests: suite?.unitTests,
    givenCalls: [...givenCalls],
    dice: written.dice || written.random ? { faces: written.dice?.faces ?? 0, randomMethods } : undefined,
    caseSets: reader.sets,
    checks,
    habits,
  };
}

/** `dice` is the short way to write sources of randomness whose outcomes are 1 to the number of faces. */
function readRandomMethods({ dice, random = [] }: WrittenSpec, reader: CaseReader): RandomMethod[] {
  const faces = range(dice?.faces ?? 0).map((face) => face + 1);
  const sources = [
    ...(dice?.thrownBy ?? []).map((source, at) => ({ ...source, gives: faces, path: ["dice", "thrownBy", at] })),
    ...random.map((source, at) => ({ ...source, path: ["random", at] })),
  ];
  return sources.map(({ call, input = [], shows, gives, path }) => {
    const { subject, set } = reader.read([{ value: { call, input }, path }]);
    return { key: subject, set, shows, outcomes: reader.at([], [...path, "gives"], () => listValues({ of: gives })) };
  });
}

export interface SpecOutline extends Pick<Spec, "className" | "methods" | "handIn"> {
  whole(): Spec;
}

/** Enough of a sound spec to tell whether it fits a submission, without generating its cases. */
export async function readOutline(path: string): Promise<SpecOutline> {
  const file = await readExtended(path);
  const written = file.value as WrittenSpec;
  return {
    ...readClasses(file, written, ""),
    handIn: written.handIn,
    whole: () => specIn(file, validate(file, specSchema)),
  };
}
