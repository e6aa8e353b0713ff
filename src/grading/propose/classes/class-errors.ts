import type { CompileError } from "../../../languages/compile-errors.ts";
import { stemOf } from "../../../languages/given.ts";
import type { Build } from "../../../languages/language.ts";
import { type ClassPlace, type Layout, mentions, textAt } from "./class-files.ts";

/** The errors in a class, and those of the student's helpers that it names. */
export function errorsOf(place: ClassPlace, { files, places }: Layout, { outcome: { errors } }: Build): CompileError[] {
  const required = [...places.values()].map(({ file }) => file.path);
  const lineAt = (offset: number): number => place.file.text.slice(0, offset).split("\n").length;
  const isShared = required.filter((path) => path === place.file.path).length > 1;
  return errors.filter(({ file, line }) =>
    file === place.file.path
      ? !isShared || (line >= lineAt(place.start) && line <= lineAt(place.end))
      : !required.includes(file) && files.some(({ path }) => path === file) && mentions(place.file.text, stemOf(file)),
  );
}

/** Whether an error may be there only because these classes are not the student's own, in working order. */
export function mayEcho({ message, needs }: CompileError, names: string[], student: Layout, wasLent: boolean): boolean {
  return names.some((name) => {
    const own = student.places.get(name);
    if (needs === undefined) return mentions(message.toLowerCase(), name.toLowerCase());
    return needs === "" || !own || !wasLent || mentions(textAt(own), needs);
  });
}
