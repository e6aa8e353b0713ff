import { isAllowed } from "../allowed.ts";
import { typesIn } from "../bytecode.ts";
import { type ClassFile, type Reference, TAG } from "../class-file.ts";

/** What the guard allows in the tests that a student wrote. */

const ASSERTIONS =
  /^(org\/junit\/(Assert|Assume|rules\/(ExpectedException|Timeout|TestName))|org\/junit\/jupiter\/(api\/(Assertions|Assumptions|Dynamic(Test|Container)|Named|RepetitionInfo)|params\/provider\/Arguments)|junit\/framework\/(Assert|TestCase)|org\/hamcrest\/[\w/]+|org\/assertj\/core\/(api|data)\/\w+)$/;
/** Annotations that make JUnit open a file, or call a method of the JDK, on the test's behalf. */
const REACHES_OUT = /\/(CsvFileSource|ConvertWith|AggregateWith);$|^(javax?|jdk|sun|org|com|rollgrade)\.[\w.$]+#/;
/** JUnit makes a parameter of any other type from a text, by a constructor that the guard never sees. */
const PLAIN_PARAMETER = /^\[*([A-Z]|Ljava\/(lang\/(?!Class;)\w+|math\/\w+|time\/\w+|util\/\w*(List|Set|Map));)$/;

export function isAllowedInTests(reference: Reference): boolean {
  // The meter would tell a test which faulty version it is being run on.
  return ASSERTIONS.test(reference.owner) || (isAllowed(reference) && !reference.owner.startsWith("rollgrade/"));
}

/** Names what a test class would have JUnit do past the guard, if anything. `isOwn` knows the program's classes. */
export function wayPastGuard(file: ClassFile, isOwn: (name: string) => boolean): string | undefined {
  const texts = file.indexesOf(TAG.utf8).map((index) => file.text(index));
  const converted = texts.some((text) => text.includes("/jupiter/params/"))
    ? file.methods.filter((method) => file.attribute(method, "RuntimeVisibleAnnotations"))
    : [];
  const types = converted.flatMap((method) => typesIn(file.text(method.descriptor)).slice(0, -1));
  const found =
    texts.find((text) => REACHES_OUT.test(text)) ??
    types.find((type) => !PLAIN_PARAMETER.test(type) && !isOwn(type.replace(/^\[*L|;$/g, "")));
  return found?.replace(/^\[*L|;$/g, "").replaceAll("/", ".");
}
