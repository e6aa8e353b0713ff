import { stemOf } from "../../../languages/given.ts";
import { classNameOf } from "../../../languages/registry.ts";
import type { SourceText } from "../../../model/result.ts";
import type { Spec } from "../../../model/spec.ts";
import { nearest } from "../../../support/nearest.ts";
import type { Grammar, Span } from "../../../syntax/grammar.ts";

/** Where a class is written. A module of plain functions, or a file too broken to read, is taken whole. */
export interface ClassPlace extends Span {
  file: SourceText;
}

/** One program's files, and where each of the spec's classes is in them. */
export interface Layout {
  files: SourceText[];
  places: Map<string, ClassPlace>;
}

/** Finds the spec's classes in files that need not compile. `known` has the files of those that a build has found. */
export function placeClasses(
  names: string[],
  files: SourceText[],
  grammar: Grammar,
  known: Map<string, string> = new Map(),
): Map<string, ClassPlace> {
  const declared = files.flatMap((file) =>
    grammar.parse(file.text).flatMap((node) => {
      const name = node.parts.length > 0 && grammar.classOf(node)?.name;
      return name ? [{ name, file, start: node.start, end: node.end }] : [];
    }),
  );
  const whole = files.map((file) => ({ name: classNameOf(file.path), file, start: 0, end: file.text.length }));
  const places = new Map<string, ClassPlace>();
  for (const name of names) {
    const all = [...declared, ...whole].filter(({ file }) => file.path === (known.get(name) ?? file.path));
    const spare = all.filter((place) => !names.includes(place.name));
    const misspelt = nearest(
      name,
      spare.map((place) => place.name),
    );
    const place =
      all.find((one) => one.name === name) ??
      spare.find((one) => one.name === misspelt) ??
      (known.has(name) ? spare[0] : undefined);
    if (place) places.set(name, place);
  }
  return places;
}

/** The spec's classes among these, and all that they lead to: in any of the programs, or in a tester of that name. */
export function classesNamedFrom(names: string[], layouts: Layout[], { classes, given }: Spec): string[] {
  const reached = new Set(names);
  for (const name of reached) {
    const texts = [
      ...layouts.map(({ places }) => textAt(places.get(name))),
      ...given.filter(({ path }) => stemOf(path) === name).map(({ text }) => text),
    ].join("\n");
    for (const other of classes) if (mentions(texts, other.name)) reached.add(other.name);
  }
  return classes.map(({ name }) => name).filter((name) => reached.has(name));
}

export function textAt(place: ClassPlace | undefined): string {
  return place?.file.text.slice(place.start, place.end) ?? "";
}

export function mentions(text: string, name: string): boolean {
  return text.split(/[^\p{L}\d_$]+/u).includes(name);
}
