import { type Code, findAll, type MethodOutline, partsOf } from "../../syntax/outline.ts";
import type { DeclaredMethod } from "../language.ts";
import { specType } from "./annotations.ts";
import type { PythonMethod } from "./outline.ts";

const KNOWN_RESULTS = new Map([
  ["toString", "String"],
  ["equals", "boolean"],
  ["__len__", "int"],
]);
const BARE_TYPES = new Map([
  ["List", "List<Integer>"],
  ["Map", "Map<String, Integer>"],
  ["Tuple", "Tuple<Integer, Integer>"],
]);
/** The special methods that a case can use. Python derives `!=` from `==`, so students need not write it. */
const DEMANDED_SPECIALS =
  /^__(str|eq|[lg][te]|len|contains|[gs]etitem|add|sub|mul|truediv|floordiv|mod|pow|neg|abs|and|or)__$/;
const TEXT_METHODS = /^(lower|upper|title|capitalize|[lr]?strip|split|replace|find|(starts|ends)with|is[a-z]+)$/;
const MAP_METHODS = /^(items|keys|values|get|setdefault)$/;
const LIST_METHODS = /^(append|extend|insert|remove|pop|sort|reverse|count|index|copy)$/;
const TAKING_LISTS = /^(len|sum|sorted|enumerate|reversed|zip|set|list|tuple|max|min)$/;

/** Types from the annotations. Where there is none, a guess from what the code does, which the author can correct. */
export function declare(method: MethodOutline): DeclaredMethod {
  const { declared } = method as PythonMethod;
  if (!declared && method.name !== "main") return { ...method, modifiers: ["private"] };
  if (method.name === "main" || !declared)
    return { ...method, returns: "void", parameters: [{ name: "args", type: "String[]" }] };
  const parameters = method.parameters
    .filter(({ name }) => !name.startsWith("..."))
    .map((parameter) => {
      const annotation = declared.parameters.find(({ name }) => name === parameter.name)?.annotation;
      const guess = method.name === "equals" ? "Object" : guessType(parameter.name, method.body);
      const stated = annotation && specType(annotation);
      // A bare `list` or `dict` leaves open what it holds.
      const isWhole = stated && !BARE_TYPES.has(stated);
      return {
        ...parameter,
        type: stated ? (BARE_TYPES.get(stated) ?? stated) : guess,
        guessed: isWhole || method.name === "equals" ? undefined : ("type" as const),
      };
    });
  const guess = KNOWN_RESULTS.get(method.name) ?? (declared.returnsValue ? "Object" : "void");
  const abstract = declared.decorators.includes("abstractmethod") ? ["abstract"] : [];
  const property = (method as PythonMethod).isAttribute ? ["property"] : [];
  const isSetter = declared.decorators.some((decorator) => decorator.endsWith("setter"));
  const name = method.name === "new" ? "new" : method.name === "toString" ? "__str__" : declared.name;
  // A method that Python supplies itself, such as `<` from `>`, has no lines.
  const isSupplied = declared.codeLines === 0 && name !== "__str__" && name !== "__eq__";
  const isTaste = /^__.*__$/.test(name) && (isSupplied || !DEMANDED_SPECIALS.test(name));
  return {
    ...method,
    name,
    modifiers: isTaste || isSetter ? ["private"] : [...method.modifiers, ...abstract, ...property],
    parameters,
    returns: declared.annotation ? specType(declared.annotation) : guess,
  };
}

function guessType(name: string, body: Code): string {
  const isIt = (code: Code | undefined): boolean => code?.[0] === "name" && code[1] === name && code.length === 2;
  const calls = findAll(body, "call");
  const hasMethod = (pattern: RegExp): boolean => calls.some((call) => pattern.test(call[1]) && isIt(partsOf(call)[0]));
  const meetsText = findAll(body, "operator").some(
    (operator) =>
      operator[1] !== "other" && partsOf(operator).some(isIt) && partsOf(operator).some(([kind]) => kind === "text"),
  );
  if (hasMethod(TEXT_METHODS) || meetsText) return "String";
  if (hasMethod(MAP_METHODS)) return "Map<String, Integer>";
  const isMeasured = calls.some(
    (call) => TAKING_LISTS.test(call[1]) && partsOf(call).length === 2 && isIt(partsOf(call)[1]),
  );
  const isGoneThrough = [...findAll(body, "loop"), ...findAll(body, "element")].some((code) => isIt(partsOf(code)[0]));
  return hasMethod(LIST_METHODS) || isMeasured || isGoneThrough ? "List<Integer>" : "int";
}
