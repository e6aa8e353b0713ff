import type { SourceText } from "../../../model/result.ts";
import { Cache } from "../../../support/cache.ts";
import type { TestFiles, TestRequest } from "../../entry.ts";
import { classesIn, isTestFramework } from "../jars/contents.ts";
import { findJdk } from "../jdk.ts";
import { junitFor } from "./frameworks.ts";

/** The annotation of Gradescope's samples, whose two forms differ in what they call the points. */
const gradedTestWith = (points: string): string => `
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
public @interface GradedTest {
    String name() default "";
    String number() default "";
    double ${points}() default 1;
    String visibility() default "visible";
}
`;

/** Lists the tests in an instructor's files, and reads the jars that they need. */
export async function readTests({ files: written, spec, resources, neighbours }: TestRequest): Promise<TestFiles> {
  const text = written.map((file) => file.text).join("\n");
  const libraries = await junitFor(text, spec.libraries ?? []);
  const known = new Set(await classesIn([...(spec.libraries ?? []), ...libraries]));
  const own = spec.classes.map(({ name }) => name);
  const files = [
    ...written.map((file) => ({ path: file.path, text: withSingleImports(file.text, known, own) })),
    ...suppliedAnnotation(text, known, [...written, ...spec.given]),
  ];
  const paths = files.map(({ path }) => path);
  const whole = { ...spec, given: [...spec.given.filter(({ path }) => !paths.includes(path)), ...files] };
  const unitTests = { files: paths, tests: [], libraries, resources };
  const { given, classes, answeredBy, limits } = whole;
  const cache = new Cache(true);
  const tests = await cache.remember(
    ["JUnit's tests", (await findJdk()).version, given, classes, answeredBy, limits, spec.libraries, unitTests],
    async () => (await import("./list-tests.ts")).listTests(whole, unitTests, neighbours),
  );
  await cache.flush();
  return { files, tests, libraries };
}

/** A student's own `Test` or `Assert` would hide JUnit's from an import with a star, but not from one by name. */
function withSingleImports(text: string, known: Set<string>, own: string[]): string {
  const taken = [...text.matchAll(/\b(?:import [\w.]+\.|class )(\w+)/g)].map(([, name]) => name);
  const words = [...new Set(text.match(/\b[A-Z]\w*/g))].filter((word) => ![...own, ...taken].includes(word));
  return text.replace(/\bimport\s+([\w.]+)\.\*\s*;/g, (line, name: string) => {
    const hidden = isTestFramework(name) ? words.filter((word) => known.has(`${name}.${word}`)) : [];
    return [line, ...hidden.map((word) => `import ${name}.${word};`)].join(" ");
  });
}

/** Tests that were written for Gradescope need none of its code but this annotation. */
function suppliedAnnotation(text: string, known: Set<string>, files: SourceText[]): SourceText[] {
  const [, packageName] = /\bimport\s+([\w.]+)\.GradedTest\s*;/.exec(text) ?? [];
  const path = "GradedTest.java";
  if (!packageName || known.has(`${packageName}.GradedTest`) || files.some((file) => file.path === path)) return [];
  return [
    { path, text: `package ${packageName};${gradedTestWith(packageName.includes("jgrade") ? "points" : "max_score")}` },
  ];
}
