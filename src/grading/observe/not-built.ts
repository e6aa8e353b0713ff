import { type CompileError, describeErrors } from "../../languages/compile-errors.ts";
import type { LanguageEntry } from "../../languages/entry.ts";
import { sameStem } from "../../languages/given.ts";
import type { Build } from "../../languages/language.ts";
import type { Doubt } from "../../model/doubt.ts";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import { notUtf8, UNREADABLE } from "../../support/files.ts";
import { type Evidence, nothingRan, unobserved } from "./evidence.ts";

const TEXT_OR_COMMENT = /"[^"]*"|(\/\/|#).*/g;

/** What is found in a submission of which no program could be built. */
export function notBuilt({ outcome: { errors }, sources }: Build, { files }: LanguageEntry, spec: Spec): Evidence {
  const [first] = errors;
  if (!first)
    return nothingRan(
      "compile-error",
      `${spec.classes[0]?.anyName ? "The program" : spec.className + files.extensions[0]} is missing: no file holds any of the code that the assignment asks for.`,
    );
  const own = errors.find(({ file }) => sources.some(({ path }) => path === file));
  const location = own && { file: own.file, line: own.line };
  const waits = errors.find((error) => error.waits)?.waits ?? unreadableLine(errors, sources);
  if (waits)
    return { ...nothingRan("graded"), checks: spec.checks.map(() => ({ sightings: [unobserved(waits, location)] })) };
  return { ...nothingRan("compile-error", describeErrors(errors, sources)), location };
}

/** An accent in a name or a character literal does not compile once it has been read in the wrong encoding. */
function unreadableLine(errors: CompileError[], sources: SourceText[]): string | undefined {
  const isAtError = ({ path, text }: SourceText): boolean =>
    errors.some(
      ({ file, line }) =>
        file === path && text.split("\n")[line - 1]?.replace(TEXT_OR_COMMENT, "").includes(UNREADABLE),
    );
  const damaged = sources.find((source) => source.text.includes(UNREADABLE) && isAtError(source));
  return damaged && notUtf8(damaged.path, damaged.text);
}

/** A package that the grader lacks may be no fault of the student's. */
export function missingPackages({ outcome: { errors } }: Build, { classes }: Spec): Doubt[] {
  return errors
    .filter(({ missingPackage = "" }) => !classes.some(({ name }) => sameStem(name, missingPackage)))
    .flatMap(({ missingPackage, file, line }): Doubt[] =>
      missingPackage
        ? [
            {
              kind: "missing-package",
              message: `The program imports ${missingPackage}, which the grader does not supply, so it could not be run.`,
              location: { file, line },
            },
          ]
        : [],
    )
    .slice(0, 1);
}
