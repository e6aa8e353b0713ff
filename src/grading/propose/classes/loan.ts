import { posix } from "node:path";
import type { LanguageEntry } from "../../../languages/entry.ts";
import { blankOut, stemOf } from "../../../languages/given.ts";
import type { Program } from "../../../languages/language.ts";
import { classNameOf } from "../../../languages/registry.ts";
import type { SourceText } from "../../../model/result.ts";
import type { Repair, Sighting } from "../../observe/evidence.ts";
import { type ClassPlace, type Layout, mentions } from "./class-files.ts";

/** A submission with some of the reference's classes in place of its own. */
export interface Loan {
  sources: SourceText[];
  /** The paths among them that hold the reference's code. */
  lent: string[];
}

/** Undefined where the reference lacks such a class, or its files cannot be mixed with the student's. */
export function lend(
  names: string[],
  student: Layout,
  reference: Layout,
  beside: SourceText,
  { moveBeside }: LanguageEntry,
): Loan | undefined {
  const wanted = names.map((name) => reference.places.get(name)?.file);
  if (!wanted.every((file) => file !== undefined)) return undefined;
  const placesIn = ({ places }: Layout, file: SourceText, areLent: boolean): ClassPlace[] =>
    [...places].flatMap(([name, place]) => (place.file === file && names.includes(name) === areLent ? [place] : []));
  const isMixed = (layout: Layout) => (file: SourceText) =>
    placesIn(layout, file, true).length > 0 && placesIn(layout, file, false).length > 0;
  // Where files import each other, a class cannot leave its file, nor be imported in the manner of another dialect.
  const isOtherDialect = wanted.some(({ path }) => posix.extname(path) !== posix.extname(beside.path));
  if (!moveBeside && (isOtherDialect || student.files.some(isMixed(student)) || wanted.some(isMixed(reference))))
    return undefined;

  const kept = student.files.flatMap((file) => {
    const replaced = placesIn(student, file, true);
    if (replaced.length > 0 && !isMixed(student)(file)) return [];
    return [{ path: file.path, text: replaced.reduce(blankOut, file.text) }];
  });
  const lent = withHelpers(wanted, reference, kept).map((file) => {
    const name = names.find((one) => reference.places.get(one)?.file === file) ?? "";
    const usual = student.places.get(name)?.file.path ?? posix.join(beside.path, "..", posix.basename(file.path));
    const text = placesIn(reference, file, false).reduce(blankOut, file.text);
    return moveBeside
      ? { path: `/lent/${file.path}`, text: moveBeside(text, beside.text) }
      : { path: usual, text: file.text };
  });
  return { sources: [...kept, ...lent], lent: lent.map(({ path }) => path) };
}

/** The program as the student may be told of it: no rule and no crash points into the reference's code. */
export function withoutLent(program: Program, lent: string[]): Program {
  return {
    ...program,
    sources: program.sources.filter(({ path }) => !lent.includes(path)),
    classes: program.classes.filter(({ file }) => !lent.includes(file)),
    locate: (frames) =>
      frames.map((frame) => program.locate([frame])).find((place) => place && !lent.includes(place.file)),
  };
}

/** A sighting that was made with these loans. It names no line of the reference's files. */
export function underLoan(sighting: Sighting, loans: Repair[], lent: string[]): Sighting {
  const repairs = [...loans, ...sighting.repairs];
  if (sighting.outcome !== "fail" || !lent.includes(sighting.account.location?.file ?? ""))
    return { ...sighting, repairs };
  return { ...sighting, repairs, account: { ...sighting.account, location: undefined } };
}

/** The files, and those of the reference's own helpers that they name. */
function withHelpers(files: SourceText[], reference: Layout, kept: SourceText[]): SourceText[] {
  const required = [...reference.places.values()].map(({ file }) => file);
  const helpers = reference.files.filter(
    (file) => !required.includes(file) && !kept.some(({ path }) => stemOf(path) === stemOf(file.path)),
  );
  const all = new Set(files);
  for (const { text } of all) {
    for (const helper of helpers)
      if (mentions(text, stemOf(helper.path)) || mentions(text, classNameOf(helper.path))) all.add(helper);
  }
  return [...all];
}
