import type { Spec } from "../../model/spec.ts";
import { EVERY_TEST } from "../../model/unit-tests.ts";
import { givenPath } from "../given.ts";
import { isAllowed } from "./allowed.ts";
import { ClassFile } from "./class-file.ts";
import type { Compiled, JavaClass } from "./compilers.ts";
import { guard, type OwnClasses } from "./guard.ts";
import { isAllowedInTests } from "./junit/student-tests.ts";
import { redirect } from "./redirects.ts";

/** The guard judges the calls of a `program`, given classes included, and those of a student's tests. */
export type Role = "program" | "library" | "test" | "student's test";

/** Gives the role of a class by its internal name. */
export function rolesIn(
  classes: JavaClass[],
  library: Compiled["bytecode"],
  { unitTests }: Spec,
): (name: string) => Role {
  const testFiles = unitTests?.files.map(givenPath) ?? [];
  const areStudents = unitTests?.tests.some(({ name }) => name === EVERY_TEST);
  return (name) => {
    if (Object.hasOwn(library, name.replaceAll("/", "."))) return "library";
    // A student may name a class as if it were nested in a test, as in `class ListTest$1`, so every holder counts.
    const holders = classes.filter(({ runtimeName }) => `${name}$`.startsWith(`${internal(runtimeName)}$`));
    if (holders.length === 0 || holders.some(({ file }) => !testFiles.includes(file))) return "program";
    return areStudents ? "student's test" : "test";
  };
}

/** Puts the guard on the classes that need it, and sends the draws, exits and file names of all of them to the runner. */
export function confine(own: OwnClasses, roleOf: (name: string) => Role, scansPlainly: boolean): void {
  const having = (...roles: Role[]): OwnClasses => new Map([...own].filter(([name]) => roles.includes(roleOf(name))));
  // The instructor's tests may use JUnit and reflection, so a program may no more call them than it may those.
  const callable = having("program", "library", "student's test");
  const addRefusers = [
    ...[...having("program").values()].map((file) => guard(file, callable, isAllowed)),
    ...[...having("student's test").values()].map((file) => guard(file, callable, isAllowedInTests)),
  ];
  for (const file of own.values()) redirect(file, own, scansPlainly);
  for (const add of addRefusers) add();
}

/** The runner's package is never the student's, whatever the student declares. */
export function classFilesOf(bytecode: Compiled["bytecode"]): OwnClasses {
  return new Map(
    Object.entries(bytecode)
      .filter(([name]) => !name.startsWith("rollgrade."))
      .map(([name, base64]) => [internal(name), new ClassFile(Buffer.from(base64, "base64"))]),
  );
}

export function encoded(own: OwnClasses): Compiled["bytecode"] {
  return Object.fromEntries(
    [...own].map(([name, file]) => [name.replaceAll("/", "."), file.toBytes().toString("base64")]),
  );
}

export function internal(binaryName: string): string {
  return binaryName.replaceAll(".", "/");
}
