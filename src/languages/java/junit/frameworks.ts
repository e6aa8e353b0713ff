import { existsSync } from "node:fs";
import { join } from "node:path";
import { Mistake } from "../../../model/errors.ts";
import type { Library } from "../../../model/unit-tests.ts";
import { readJars } from "../jars/read-jars.ts";

/** A part of JUnit: its name, a package that shows it to be there, and the jar that Debian and Ubuntu keep it in. */
type Part = [what: string, packageName: string, jar: string];

const SYSTEM_JARS = "/usr/share/java";
const HAMCREST: Part[] = [["Hamcrest", "org.hamcrest", "hamcrest.jar"]];
const JUNIT_4: Part[] = [["JUnit 4", "org.junit.runner", "junit4.jar"]];
const JUNIT_5: Part[] = [
  ["JUnit 5", "org.junit.jupiter.api", "junit-jupiter-api.jar"],
  ["junit-jupiter-engine", "org.junit.jupiter.engine", "junit-jupiter-engine.jar"],
  ["junit-platform-launcher", "org.junit.platform.launcher", "junit-platform-launcher.jar"],
];
const PARAMS: Part = ["junit-jupiter-params", "org.junit.jupiter.params", "junit-jupiter-params.jar"];

/** The system's jars that tests with this text need, beyond the spec's own. */
export async function junitFor(text: string, libraries: Library[]): Promise<Library[]> {
  const usesFour = /\borg\.junit\.(?!jupiter|platform)|\bjunit\.framework\./.test(text);
  const five = text.includes(PARAMS[1]) ? [...JUNIT_5, PARAMS] : JUNIT_5;
  const needs = [
    ...(usesFour ? [JUNIT_4] : []),
    ...(text.includes("org.junit.jupiter") ? [five] : []),
    ...(usesFour || text.includes("org.hamcrest") ? [HAMCREST] : []),
  ];
  return readJars(needs.flatMap((parts) => systemJars(parts, libraries)));
}

/** For tests that are not yet written: whichever of JUnit 4 and 5 the system has, beyond the spec's own jars. */
export async function anyJunit(libraries: Library[]): Promise<Library[]> {
  const isInstalled = ([, , jar]: Part): boolean => existsSync(join(SYSTEM_JARS, jar));
  const lacking = [JUNIT_4, [...JUNIT_5, PARAMS], HAMCREST].filter(
    (parts) => !parts.some((part) => holds(libraries, part)),
  );
  const added = await readJars(
    lacking.filter((parts) => parts.every(isInstalled)).flatMap((parts) => systemJars(parts, [])),
  );
  if (frameworksIn([...libraries, ...added]).length === 0) throw notInstalled("JUnit");
  return added;
}

/** The classes in `runner/junit` that these jars can serve. */
export function frameworksIn(libraries: Library[]): string[] {
  return Object.entries({ Junit5: JUNIT_5, Junit4: JUNIT_4 })
    .filter(([, parts]) => parts.every((part) => holds(libraries, part)))
    .map(([name]) => name);
}

/** The parts of one framework must be of one version, so they come either all from the spec or all from the system. */
function systemJars(parts: Part[], libraries: Library[]): string[] {
  const [lacking] = parts.find((part) => !holds(libraries, part)) ?? [];
  if (!lacking) return [];
  if (parts.some((part) => holds(libraries, part)))
    throw new Mistake(
      `These tests need ${lacking}, which no jar under "classPath" holds. Add its jar, or that of junit-platform-console-standalone, which holds all of JUnit.`,
    );
  const [absent] = parts.find(([, , jar]) => !existsSync(join(SYSTEM_JARS, jar))) ?? [];
  if (absent) throw notInstalled(absent);
  return parts.map(([, , jar]) => join(SYSTEM_JARS, jar));
}

function holds(libraries: Library[], [, packageName]: Part): boolean {
  return libraries.some(({ packages }) => packages.includes(packageName));
}

function notInstalled(what: string): Mistake {
  return new Mistake(
    `These tests need ${what}, which is not in ${SYSTEM_JARS}. Install it ("sudo apt install junit4 junit5"), or list its jars under "classPath".`,
  );
}
