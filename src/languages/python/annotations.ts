/** The names that a spec has for Python's types. Inside a collection it has the second. */
const PLAIN = new Map([
  ["int", ["int", "Integer"]],
  ["float", ["double", "Double"]],
  ["bool", ["boolean", "Boolean"]],
  ["str", ["String", "String"]],
  ["None", ["void", "Object"]],
  ["object", ["Object", "Object"]],
  ["Any", ["Object", "Object"]],
]);

const COLLECTIONS: [RegExp, string][] = [
  [/^([Ll]ist|(Mutable)?Sequence|Iterable|Collection|[Dd]eque)$/, "List"],
  [/^([Ss]et|[Ff]rozen[Ss]et|AbstractSet)$/, "Set"],
  [/^([Dd]ict|(Mutable)?Mapping|[Dd]efault[Dd]ict|OrderedDict|Counter)$/, "Map"],
  [/^[Tt]uple$/, "Tuple"],
];

/** The types of numpy and pandas. runner/arrays.py makes their values. */
const ARRAYS: Record<string, string> = {
  ndarray: "NDArray",
  NDArray: "NDArray",
  Series: "Series",
  DataFrame: "DataFrame",
};

/** A Python annotation as a spec's type, such as `List<Integer>` for `list[int]`. */
export function specType(annotation: string, isInside = false): string {
  const text = annotation.replace(/["']/g, "").trim();
  const choices = splitAt("|", text);
  if (choices.length > 1) return unionOf(choices);
  const [, name = "", inside] = /^(?:\w+\.)*([^[]*)(?:\[(.*)\])?$/s.exec(text) ?? [];
  const args = splitAt(",", inside ?? "");
  if (name === "Optional" || name === "Union") return unionOf(args);
  if (Object.hasOwn(ARRAYS, name)) return ARRAYS[name] ?? name;
  const collection = COLLECTIONS.find(([pattern]) => pattern.test(name))?.[1];
  if (!collection) return PLAIN.get(name)?.[Number(isInside)] ?? name;
  // A spec's tuple has a type for each place, or none at all.
  if (args.length === 0 || args.includes("...")) return collection;
  return `${collection}<${args.map((arg) => specType(arg, true)).join(", ")}>`;
}

function unionOf(choices: string[]): string {
  const types = new Set(choices.filter((choice) => choice !== "None").map((choice) => specType(choice, true)));
  if (types.has("Double")) types.delete("Integer");
  return types.size === 1 ? [...types].join() : "Object";
}

/** Splits at a sign wherever it stands outside brackets and quotes. */
export function splitAt(sign: string, text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of text.match(/"[^"]*"|'[^']*'|./gs) ?? []) {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (token === sign && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}
