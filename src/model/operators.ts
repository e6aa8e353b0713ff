/** Python's operators that stand between two values, from the loosest to the tightest, with their special methods. */
export const OPERATORS: Record<string, string>[] = [
  { "==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge", in: "contains" },
  { "|": "or" },
  { "&": "and" },
  { "+": "add", "-": "sub" },
  { "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod", "@": "matmul" },
  { "**": "pow" },
];

/** The functions that call the special method of the same name. */
export const OBJECT_FUNCTIONS: string[] = ["str", "repr", "len", "hash", "abs", "bool", "int", "float", "next"];

const SIGNS = new Map(OPERATORS.flatMap((level) => Object.entries(level).map(([sign, name]) => [name, sign])));

/** How a caller writes the call of a special method, such as `a + b`. Undefined if Python has no other way. */
export function asOperator(method: string, object: string, args: string[]): string | undefined {
  const name = /^__(\w+)__$/.exec(method)?.[1] ?? "";
  const [self, other, all] = [operand(object), operand(args[0] ?? ""), args.join(", ")];
  if (OBJECT_FUNCTIONS.includes(name)) return `${name}(${object})`;
  if (name === "contains") return `${other} in ${self}`;
  if (SIGNS.has(name)) return `${self} ${SIGNS.get(name)} ${other}`;
  if (name.startsWith("r") && SIGNS.has(name.slice(1))) return `${other} ${SIGNS.get(name.slice(1))} ${self}`;
  return new Map([
    ["neg", `-${self}`],
    ["iter", `list(${object})`],
    ["call", `${self}(${all})`],
    ["getitem", `${self}[${all}]`],
    ["setitem", `${self}[${args[0]}] = ${args[1]}`],
    ["setattr", `${self}.${args[0]?.slice(1, -1)} = ${args[1]}`],
  ]).get(name);
}

/** In brackets, if it has an operator of its own. */
export function operand(text: string): string {
  let outermost = text.replace(/"(?:[^"\\]|\\.)*"/g, "");
  for (let before = ""; before !== outermost; )
    [before, outermost] = [outermost, outermost.replace(/\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g, "")];
  return / [^\w\s]+ | in /.test(outermost) ? `(${text})` : text;
}
