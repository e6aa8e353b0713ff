import { constants } from "node:os";
import { type Notation, SPEC_NOTATION } from "../../model/notation.ts";
import type { PlainProgram } from "../../model/plain.ts";
import type { Problem } from "../../model/protocol.ts";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import { DISK_FULL } from "../../sandbox/disk.ts";
import type { ClassOutline, MethodOutline } from "../../syntax/outline.ts";
import type { Program } from "../language.ts";
import { linksFor } from "../match/links.ts";
import { matchSpec } from "../match/match.ts";
import { methodWithoutCode } from "../match/methods.ts";

export interface Parts {
  plain: PlainProgram;
  /** The student's files, beginning with the one that starts the program. */
  sources: SourceText[];
  /** The functions of a file, for the rules about source code. */
  functionsOf?(source: SourceText): MethodOutline[];
  printing: Notation["printing"];
}

const SIGNALS: Record<string, Omit<Problem, "step">> = {
  SIGSEGV: { kind: "crash", detail: "a segmentation fault: it used memory that is not its own" },
  SIGBUS: { kind: "crash", detail: "a bus error: it used memory that is not its own" },
  SIGFPE: { kind: "crash", detail: "an arithmetic error, such as a division by zero" },
  SIGILL: { kind: "crash", detail: "an illegal instruction" },
  SIGTRAP: { kind: "crash", detail: "a failed check of the compiler's" },
  SIGABRT: { kind: "crash", detail: "an abort" },
  SIGXFSZ: DISK_FULL,
};

/** A Program that can only be started. Nothing calls its functions, so none of them can have a wrong signature. */
export function wholeProgram({ plain, sources, functionsOf, printing }: Parts, spec: Spec): Program {
  const classes = sources.map(
    (source): ClassOutline => ({
      ...{ name: "", runtimeName: source.path, file: source.path, modifiers: [], line: 1, fields: [] },
      methods: functionsOf?.(source) ?? [],
    }),
  );
  const home = classes[0] as ClassOutline;
  const main = home.methods.find(({ name }) => name === "main") ?? methodWithoutCode("main", home);
  home.methods = [...home.methods.filter((method) => method !== main), { ...main, parameters: [] }];
  const notation = { ...SPEC_NOTATION, printing };
  const match = { ...matchSpec(home, classes, spec, { isTyped: false, notation }), faults: [] };
  return {
    ...linksFor(match, [], spec),
    ...{ code: null, sources, classes, match, notation, errors: [], keepsState: false },
    plain: async () => plain,
    locate: (frames) => {
      const [file, line] = frames.find(([path]) => sources.some((source) => source.path === path)) ?? [];
      return line === undefined ? undefined : { file: String(file), line };
    },
    declare: (method) => ({ ...method, returns: "void", parameters: [{ name: "args", type: "String[]" }] }),
  };
}

/** The crash that an exit code stands for, if a signal made it. */
export function signalIn(exit: number): Omit<Problem, "step"> | undefined {
  const numbers: Record<string, number> = { ...constants.signals };
  return Object.entries(SIGNALS).find(([name]) => exit - 128 === numbers[name])?.[1];
}
