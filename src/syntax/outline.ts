/** What a parser says of a submission, in a form that is the same for every language. */
export interface ClassOutline extends Declaration {
  /** How the runner finds it. */
  runtimeName: string;
  file: string;
  /** For functions that stand in no class: the class name that their file stands for, if that is not its bare stem. */
  fileName?: string;
  /** Such as `class`, `interface`, `enum` or `record`. Absent where the language does not check types. */
  kind?: string;
  parent?: string;
  interfaces?: string[];
  fields: FieldOutline[];
  methods: MethodOutline[];
}

export interface Declaration {
  /** Empty for functions that stand in no class; `new` for a constructor. */
  name: string;
  /** What the runner finds it by, where `name` has been put into the spelling of the spec. */
  runtimeName?: string;
  modifiers: string[];
  line: number;
}

export interface FieldOutline extends Declaration {
  /** Absent where the language does not check types. */
  type?: string;
}

export interface MethodOutline extends Declaration {
  /** `runtimeType` is what the runner is told, where that is not `type`. */
  parameters: { name: string; type?: string; runtimeType?: string; optional?: boolean }[];
  returns?: string;
  endLine: number;
  /** From the signature to the closing brace, without blank and comment-only lines. */
  codeLines: number;
  body: Code;
}

/**
 * A sketch of code: its kind, its text, then its parts. A part that is absent is an empty block.
 *
 * | kind | text | parts |
 * | --- | --- | --- |
 * | loop | | start, condition, update, body |
 * | if | | condition, then, else |
 * | declare | the name | value, type |
 * | assign | `=`, `+` or `-` | target, value |
 * | operator | `+`, `-`, `compare` or `other` | operands |
 * | element | | array, index |
 * | call | the name | receiver, arguments |
 */
export type Code = [kind: CodeKind, text: string, ...parts: Code[]];

export type CodeKind =
  | "block"
  | "loop"
  | "if"
  | "break"
  | "declare"
  | "type"
  | "assign"
  | "operator"
  | "element"
  | "call"
  | "array"
  | "name"
  | "number"
  | "text";

export function partsOf(code: Code): Code[] {
  return code.slice(2) as Code[];
}

export function findAll(code: Code | undefined, kind: CodeKind, found: Code[] = []): Code[] {
  if (!code) return found;
  if (code[0] === kind) found.push(code);
  for (let at = 2; at < code.length; at++) findAll(code[at] as Code, kind, found);
  return found;
}

/** The methods that this code calls by name, directly or through each other. */
export function reachableFrom(code: Code, methods: MethodOutline[]): MethodOutline[] {
  const reached = new Set<MethodOutline>();
  const visit = (from: Code): void => {
    const called = new Set(findAll(from, "call").map((call) => call[1]));
    for (const method of methods) {
      if (!called.has(method.name) || reached.has(method)) continue;
      reached.add(method);
      visit(method.body);
    }
  };
  visit(code);
  return [...reached];
}
