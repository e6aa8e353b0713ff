import type { Declared } from "../../model/signature.ts";

/** Python's name for each of the types that `specType` gives. */
const NAMES: [RegExp, string][] = [
  [/^(int|Integer|long|Long)$/, "int"],
  [/^[Dd]ouble$/, "float"],
  [/^[Bb]oolean$/, "bool"],
  [/^String$/, "str"],
  [/^void$/, "None"],
  [/^Object$/, "object"],
  [/^List$/, "list"],
  [/^Set$/, "set"],
  [/^Map$/, "dict"],
  [/^Tuple$/, "tuple"],
];

/** A method as `readSignature` reads it. A type that may be anything gets no annotation. */
export function writeSignature({ name, modifiers, returns = "Object", parameters }: Declared): string {
  if (name === "main") return "def main()";
  const annotated = (sign: string, type = "Object"): string => (type === "Object" ? "" : sign + annotationOf(type));
  const written = parameters.map(
    (one) => `${one.name}${annotated(": ", one.type)}${"optional" in one && one.optional ? " = ..." : ""}`,
  );
  const list = [...(modifiers.includes("static") ? [] : ["self"]), ...written].join(", ");
  const decorator = modifiers.includes("property") ? "@property " : "";
  return name === "new" ? `def __init__(${list})` : `${decorator}def ${name}(${list})${annotated(" -> ", returns)}`;
}

function annotationOf(type: string): string {
  if (type.endsWith("[]")) return `list[${annotationOf(type.slice(0, -2))}]`;
  return type
    .replace(/\w+/g, (name) => NAMES.find(([pattern]) => pattern.test(name))?.[1] ?? name)
    .replaceAll("<", "[")
    .replaceAll(">", "]");
}
