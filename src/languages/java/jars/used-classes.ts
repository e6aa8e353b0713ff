import type { Library } from "../../../model/unit-tests.ts";
import { ClassFile, TAG } from "../class-file.ts";
import type { Compiled } from "../compilers.ts";
import { contentsOf, isTestFramework } from "./contents.ts";

/**
 * The classes of the course's libraries that these can reach, in the same form. They are rewritten and loaded along
 * with the program, so that their input, output and draws are seen as its own are.
 */
export async function libraryClassesFor(
  bytecode: Compiled["bytecode"],
  alsoNamed: string[],
  libraries: Library[],
): Promise<Compiled["bytecode"]> {
  const courses = libraries.filter(({ packages }) => !packages.every(isTestFramework) || packages.length === 0);
  if (courses.length === 0) return {};
  const jars = await Promise.all(courses.map(contentsOf));
  const found: Compiled["bytecode"] = {};
  const named = new Set(Object.values(bytecode).flatMap((base64) => classesNamedIn(Buffer.from(base64, "base64"))));
  for (const name of alsoNamed) named.add(name.replaceAll(".", "/"));
  for (const path of named) {
    const name = path.replaceAll("/", ".");
    if (Object.hasOwn(bytecode, name) || isTestFramework(name)) continue;
    const bytes = await jars.find((jar) => jar.has(`${path}.class`))?.get(`${path}.class`)?.();
    if (!bytes) continue;
    found[name] = bytes.toString("base64");
    for (const other of classesNamedIn(bytes)) named.add(other);
  }
  return found;
}

/** A class that only stands in a method's parameters counts too, or the JVM would load a second copy of it. */
function classesNamedIn(bytes: Buffer): string[] {
  const file = new ClassFile(bytes);
  return [
    ...file.indexesOf(TAG.class).map((index) => file.className(index)),
    ...file
      .indexesOf(TAG.utf8)
      .flatMap((index) => [...file.text(index).matchAll(/L([\w/$]+)[;<]/g)].map(([, name = ""]) => name)),
  ];
}
