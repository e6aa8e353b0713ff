import { compileFunction } from "node:vm";
import { parse } from "@babel/parser";
import type { Node, Program } from "@babel/types";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import type { ClassOutline, MethodOutline } from "../../syntax/outline.ts";
import type { CompileError } from "../compile-errors.ts";
import { Outliner } from "./outliner.ts";
import { sketch } from "./sketch.ts";
import { importsOf } from "./syntax.ts";

/** A parsed source file. Functions, classes, namespaces and objects of functions all become class outlines. */
export interface Module extends SourceText {
  program: Program;
  classes: ModuleClass[];
  imports: string[];
  /** It is a program without a `main`, whose top level does all the work. */
  isScript?: boolean;
}

export interface ModuleClass extends ClassOutline {
  /** The class, object or constructor function; for loose functions, the block that holds them. */
  node: Node;
  methods: ModuleMethod[];
  /** For a constructor function, the end of the last statement that sets its whole prototype. */
  endsAt?: number;
  /** It holds functions that a constructor makes for each object. This is the `runtimeName` of that class. */
  partOf?: string;
}

export interface ModuleMethod extends MethodOutline {
  node: Node;
  /** What its own file calls it, where it is exported under another name. */
  localName?: string;
  /** The code of the object that it is assigned to, as `tools` in `tools.sum = function () {}`. */
  holder?: string;
  /** The constructor makes it, so the runner finds it through a part of its class. */
  isInPart?: boolean;
}

export function parseModule(source: SourceText, spec: Spec): Module | CompileError {
  const isTypeScript = /\.[mc]?ts$/i.test(source.path);
  try {
    const { program, comments } = parse(source.text, {
      sourceType: "unambiguous",
      plugins: isTypeScript ? ["typescript", "decorators", "decoratorAutoAccessors"] : [],
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      attachComment: false,
      createImportExpressions: true,
    });
    const letters = source.text.split("");
    for (const { start = 0, end = 0 } of comments ?? [])
      for (let at = start; at < end; at++) if (letters[at] !== "\n") letters[at] = " ";
    const outliner = new Outliner(source.path, letters.join(""), spec, isTypeScript);
    outliner.block(program, program.body);
    outliner.lookInside(program);
    return { ...source, program, classes: outliner.classes, imports: importsOf(program) };
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    if (!loc && !(error instanceof RangeError)) throw error;
    const reason = loc ? message.replace(/ \(\d+:\d+\)$/, "") : "the code is nested too deeply to compile";
    const waits =
      loc && nodeAccepts(source.text) ? "Node accepts this code, but the grader cannot read it." : undefined;
    return { file: source.path, line: loc?.line ?? 1, column: loc?.column ?? 0, message: reason, waits };
  }
}

/** It only compiles the text. */
function nodeAccepts(text: string): boolean {
  try {
    return Boolean(compileFunction(text));
  } catch {
    return false;
  }
}

/** Gives a module without a `main` one that stands for its top level. */
export function makeScript(module: Module): void {
  const { program, classes } = module;
  const endLine = program.loc?.end.line ?? 1;
  // Its lines are those of the whole file, which a limit on the length of methods is not meant for.
  const main = {
    name: "main",
    node: program,
    modifiers: ["public", "static"],
    parameters: [],
    line: 1,
    endLine,
    codeLines: 0,
  };
  classes[0]?.methods.push({ ...main, body: sketch(program) });
  module.isScript = true;
}
