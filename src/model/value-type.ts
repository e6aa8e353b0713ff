/** A type as a spec declares it. An array has the name `[]`, and its element as its one argument. */
export interface ValueType {
  name: string;
  args: ValueType[];
  /** A value that the spec writes may be larger than the name suggests. */
  unbounded?: boolean;
}

/** What a type means for its values, whichever of a language's many names it goes by. */
export type TypeKind =
  | "void"
  | "whole"
  | "real"
  | "boolean"
  | "character"
  | "text"
  | "list"
  | "set"
  | "map"
  | "tuple"
  /** `Object`, or a type variable. */
  | "any"
  /** A class or an enum. */
  | "named";

export const ANY: ValueType = { name: "Object", args: [] };

const KINDS: [RegExp, TypeKind][] = [
  [/^void$/, "void"],
  [/^(byte|short|int|long|Byte|Short|Integer|Long|BigInteger)$/, "whole"],
  [/^(float|double|Float|Double|BigDecimal|Number)$/, "real"],
  [/^[Bb]oolean$/, "boolean"],
  [/^(char|Character)$/, "character"],
  [/^(String|CharSequence|StringBuilder)$/, "text"],
  [/^(\[\]|(Array|Linked)?List|Collection|Iterable|Iterator|Queue|(Array)?Deque|Stack|Vector|NDArray|Series)$/, "list"],
  [/^(Hash|LinkedHash|Tree|Sorted|Navigable)?Set$/, "set"],
  [/^((Hash|LinkedHash|Tree|Sorted|Navigable)?Map|Hashtable|Record|DataFrame)$/, "map"],
  [/^(Tuple|Entry)$/, "tuple"],
  [/^(Object|Comparable)$/, "any"],
];
const known = new Map<string, TypeKind>();

export function kindOf({ name }: Pick<ValueType, "name">): TypeKind {
  const kind = known.get(name) ?? KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? "named";
  known.set(name, kind);
  return kind;
}

/** The type of a list's or a set's elements (0), of a map's keys (0) or values (1), or of one place in a tuple. */
export function typeInside(type: ValueType, at = 0): ValueType {
  return type.args[at] ?? ANY;
}

/** Without its type arguments, as in `List` or `int[]`. */
export function erased(type: ValueType): string {
  return type.name === "[]" ? `${erased(typeInside(type))}[]` : type.name;
}

export function showType(type: ValueType): string {
  if (type.name === "[]") return `${showType(typeInside(type))}[]`;
  return type.args.length > 0 ? `${type.name}<${type.args.map(showType).join(", ")}>` : type.name;
}
