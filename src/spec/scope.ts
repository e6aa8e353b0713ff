import { Mistake } from "../model/errors.ts";
import { keyOf, type Signature } from "../model/signature.ts";
import { methodsOf, type Spec } from "../model/spec.ts";
import type { Expression, MethodKey } from "../model/steps.ts";
import { ANY, erased, kindOf, showType, typeInside, type ValueType } from "../model/value-type.ts";
import { didYouMean } from "../support/nearest.ts";
import { conform, fit } from "./conform.ts";
import type { CaseInputs } from "./inputs/case-inputs.ts";

/** What the names in a step can mean. Reading a step adds to `variables` and `givenCalls`. */
export interface Scope extends Pick<Spec, "className" | "classes" | "methods"> {
  givenClasses: string[];
  /** Those of the course's jars. */
  libraryClasses?: string[];
  givenCalls: Set<MethodKey>;
  inputs: CaseInputs;
  /** Each with the class of its object, where that is known. */
  variables: Map<string, string | undefined>;
}

/** The classes of Java's own library that a step can construct. */
const JDK_CLASSES = ["Scanner", "Random", "File"];

/** An expression, with the name of its type where that is known. */
export interface Typed {
  expression: Expression;
  type?: string;
}

/** Finds the method that a call means, and gives its arguments the types of the parameters. */
export function resolveCall(
  className: string,
  name: string,
  given: Typed[],
  on: Expression | undefined,
  scope: Scope,
): Typed {
  const args = name === "main" && given.length === 0 ? [{ expression: { value: [] } }] : given;
  const link = (call: MethodKey, values: Expression[]): Expression =>
    on ? { call, on, args: values } : { call, args: values };
  if (!scope.classes.some((type) => type.name === className)) {
    const known = [...scope.classes.map((type) => type.name), ...scope.givenClasses];
    const isGiven = scope.givenClasses.includes(className);
    // The spec does not list what a library's objects can do, so the reference's run is the first to check such a call.
    if (!isGiven && !on && !JDK_CLASSES.includes(className) && !scope.libraryClasses?.includes(className))
      throw new Mistake(`${className} is not a given class. ${didYouMean(className, known)}`);
    const key = keyOf(className, name, args.length);
    scope.givenCalls.add(key);
    return {
      expression: link(
        key,
        args.map(({ expression }) => expression),
      ),
      type: name === "new" ? className : isGiven ? undefined : ANY.name,
    };
  }
  const signature = chooseOverload(methodsOf(className, scope), className, name, args, scope);
  if (!on && name !== "new" && !signature.modifiers.includes("static"))
    throw new Mistake(`${name} is not static. Call it on an object.`);
  const typed = signature.takes.map((type, at) => {
    const what = `the parameter ${showType(type)} ${signature.parameters[at]?.name}`;
    return asType((args[at] as Typed).expression, type, what, scope);
  });
  return { expression: link(signature.key, typed), type: signature.returns };
}

function chooseOverload(methods: Signature[], className: string, name: string, args: Typed[], scope: Scope): Signature {
  const named = methods.filter((method) => method.name === name);
  const candidates = named.filter(({ takes }) => takes.length === args.length);
  const likeness = ({ takes }: Signature): number =>
    args.reduce((sum, arg, at) => sum + likenessOf(arg, takes[at] as ValueType, scope), 0);
  const [best] = candidates.length > 1 ? candidates.toSorted((a, b) => likeness(b) - likeness(a)) : candidates;
  if (best) return best;
  if (named[0])
    throw new Mistake(
      `${name === "new" ? className : name} takes ${named[0].takes.length} arguments, not ${args.length}.`,
    );
  if (name === "new")
    throw new Mistake(`${className} has no constructor under "methods". Add "public ${className}(...)".`);
  throw new Mistake(
    `${name} is not under "methods". ${didYouMean(
      name,
      methods.map((method) => method.name),
    )}`,
  );
}

function likenessOf({ expression, type }: Typed, wanted: ValueType, { inputs }: Scope): number {
  if (type === erased(wanted)) return 2;
  const values =
    "value" in expression ? [expression.value] : "input" in expression ? inputs.peek(expression.input) : [];
  if (values.some((value) => fit(value, wanted) === undefined)) return -10;
  return values.length > 0 && ["whole", "text"].includes(kindOf(wanted)) ? 1 : 0;
}

function asType(expression: Expression, type: ValueType, what: string, scope: Scope): Expression {
  const element = typeInside(type);
  if ("list" in expression) return { list: expression.list.map((part) => asType(part, element, what, scope)) };
  if ("variable" in expression || "call" in expression) return expression;
  if (type.name === "[]" && scope.givenClasses.includes(element.name)) {
    const each = keyOf(element.name, "new", 1);
    scope.givenCalls.add(each);
    return { each, of: expression };
  }
  if ("sorted" in expression) return { sorted: asType(expression.sorted, type, what, scope) };
  if ("input" in expression) scope.inputs.useAs(expression.input, type, what);
  return "value" in expression ? { value: conform(expression.value, type, what) } : expression;
}
