import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import type { Code } from "../../syntax/outline.ts";
import { squashed } from "../../syntax/spelling.ts";
import type { CompileError } from "../compile-errors.ts";
import type { CompilerPool } from "../compiler-pool.ts";
import type { Installation } from "./installation.ts";
import { newerSyntaxAt } from "./newer-syntax.ts";

/** A file as `compiler/main.py` describes it. All names are the student's own. */
export interface Module extends SourceText {
  marshalled: string;
  /** The functions that stand in no class come first, as a class without a name. */
  classes: DeclaredClass[];
  /** Its top-level statements, if they do more than set variables. */
  program: { readsInput: boolean; callsMain: boolean; body: Code } | null;
  imports: Import[];
  keepsState: boolean;
  /** Its text for a plain run, if that differs: without unused imports, which may not be installed here. */
  plainText: string | null;
}

export interface DeclaredClass {
  name: string;
  line: number;
  parents: string[];
  fields: { name: string; line: number; isStatic: boolean }[];
  methods: DeclaredFunction[];
}

export interface DeclaredFunction {
  name: string;
  line: number;
  endLine: number;
  codeLines: number;
  /** With `self`. */
  parameters: { name: string; annotation?: string | null; optional?: boolean }[];
  decorators: string[];
  /** Of its result. */
  annotation?: string | null;
  returnsValue: boolean;
  body: Code;
}

export interface Import {
  /** With a dot in front for each level of a relative import. */
  name: string;
  members: string[];
  line: number;
  isStandard: boolean;
  /** It stands in a `try`. */
  isOptional: boolean;
}

export interface Tools {
  compilers: CompilerPool;
  installation: Installation;
}

type Answer = Omit<Module, keyof SourceText> | { error: Omit<CompileError, "file"> };

const ADVICE: [RegExp, string][] = [
  [/^TabError/, "Indent with spaces alone or with tabs alone. Most editors can convert one into the other."],
  [
    /invalid (non-printable )?character/,
    "A word processor or a web page puts in such characters. Type the line again.",
  ],
];

export async function compile(
  { compilers, installation }: Tools,
  files: SourceText[],
  spec: Spec,
): Promise<{ modules: Module[]; errors: CompileError[] }> {
  const required = [...spec.classes, ...spec.methods].map(({ name }) => squashed(name));
  const answers = (await compilers.ask({
    files: files.map(({ path, text }) => ({ path, text })),
    required,
    tested: testedNames(spec),
    packages: spec.packages ?? [],
  })) as Answer[];
  const modules: Module[] = [];
  const errors: CompileError[] = [];
  for (const [at, answer] of answers.entries()) {
    const file = files[at] as SourceText;
    if (!("error" in answer)) modules.push({ ...file, ...answer });
    else {
      const advice = ADVICE.find(([pattern]) => pattern.test(answer.error.message))?.[1];
      const waits = await newerSyntaxAt(answer.error.line, file.text, installation.interpreter.version);
      errors.push({ file: file.path, ...answer.error, advice: waits ?? advice, waits });
    }
  }
  return { modules, errors };
}

/** The names that the instructor's tests may take from a module. */
function testedNames({ given, unitTests }: Spec): string[] {
  const tests = given.filter(({ path }) => unitTests?.files.includes(path));
  return [...new Set(tests.flatMap(({ text }) => text.match(/[\p{L}_][\p{L}\w]*/gu) ?? []))];
}
