import { Mistake } from "../../../model/errors.ts";
import type { SourceText } from "../../../model/result.ts";
import type { CompileError } from "../../compile-errors.ts";
import { stemOf } from "../../given.ts";
import { packageOf } from "../packages.ts";

const MISSING_CLASS =
  /^cannot find symbol\s+symbol:\s+(?:class |variable (?=[A-Z]))(\w+)|^package ([A-Z]\w*)[\w.]* does not exist/;
const MISSING_PACKAGE = /^package ([a-z][\w.]*) does not exist/;
/** A missing class makes javac say many things, but none of these. */
const SURELY_WRONG =
  /expected$|^(illegal |reached end|unclosed|not a statement|unreported exception java\.|missing return)|is already defined|^incompatible types: ([a-z]+|java\.lang\.String) cannot be converted to ([a-z]+|java\.lang\.String)$/;

export interface WithoutProgram {
  /** The test files and the other given ones, and their errors when they are compiled alone. */
  files: SourceText[];
  errors: CompileError[];
  /** The classes that the spec asks of students. */
  classNames: string[];
  /** The source files that lie beside the tests, by name. */
  neighbours: string[];
}

/**
 * Empty classes in place of the student's, so that JUnit can list the tests of a spec that has no reference. An error
 * that no student could mend is a mistake of the spec.
 */
export function emptyClassesFor(without: WithoutProgram): SourceText[] {
  const { files, errors, classNames } = without;
  for (const error of errors) {
    const fix = fixFor(error, without);
    if (fix)
      throw new Mistake(
        `${stemOf(error.file)}.java:${error.line} does not compile: ${error.message.replace(/\s+/g, " ")}. ${fix}`,
      );
  }
  const text = files.map((file) => file.text).join("\n");
  const names = new Set([...classNames, ...errors.flatMap((error) => missingClassIn(error) ?? [])]);
  return [...names].map((name) => ({ path: `${name}.java`, text: emptyClass(name, text) }));
}

/** Undefined for an error that the student's classes may put right. */
function fixFor(error: CompileError, { files, classNames, neighbours }: WithoutProgram): string | undefined {
  const text = files.find(({ path }) => path === error.file)?.text ?? "";
  const missing = missingClassIn(error);
  if (missing && !classNames.includes(missing) && neighbours.includes(`${missing}.java`))
    return `If ${missing}.java is a helper, list it under "junit". If students write it, name it under "classes".`;
  if (missing) return undefined;
  const imports = [...text.matchAll(/\bimport\s+(static\s+)?([\w.]+)/g)];
  const root = (name: string): string => name.split(".", /^(org|com|net|edu|io)\./.test(name) ? 2 : 1).join(".");
  const named = imports
    .map(([, , name = ""]) => name)
    .filter((name) => name.split(".").some((part) => classNames.includes(part)));
  const isStudents = (name: string): boolean =>
    /^[a-z]\w*(\.[A-Z].*)?$/.test(name) || [packageOf(text), ...named].some((own) => root(own) === root(name));
  const lacking = MISSING_PACKAGE.exec(error.message)?.[1];
  if (lacking) return isStudents(lacking) ? undefined : `List the jar that holds ${lacking} under "classPath".`;
  const borrowsNames =
    imports.some(([, isStatic, name = ""]) => isStatic && isStudents(name)) || /\bextends\b/.test(text);
  const isMisspelt = !borrowsNames && /^cannot find symbol\s+symbol:\s+(method|variable)/.test(error.message);
  return isMisspelt || SURELY_WRONG.test(error.message) ? "Correct the test file." : undefined;
}

function missingClassIn({ message }: CompileError): string | undefined {
  const [, plain, outer] = MISSING_CLASS.exec(message) ?? [];
  return plain ?? outer;
}

/** Only declarations need to compile with it. As an exception it serves in a `throws` clause as well as anywhere else. */
function emptyClass(name: string, tests: string): string {
  const count = new RegExp(`\\b${name}<([^<>]+)>`).exec(tests)?.[1]?.split(",").length ?? 0;
  const variables = count > 0 ? `<${Array.from({ length: count }, (_, at) => `T${at}`).join()}>` : "";
  if (new RegExp(`\\bimplements\\b[^{]*\\b${name}\\b`).test(tests)) return `public interface ${name}${variables} {}`;
  if (new RegExp(`EnumSource\\([^)]*\\b${name}\\.class`).test(tests)) return `public enum ${name} { ANY }`;
  return `public class ${name}${variables || " extends RuntimeException"} {}`;
}
