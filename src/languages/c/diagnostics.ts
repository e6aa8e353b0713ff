import { posix } from "node:path";
import type { Note } from "../../model/result.ts";
import type { CompileError } from "../compile-errors.ts";

export interface Diagnostics {
  errors: CompileError[];
  warnings: Note[];
}

const DIAGNOSTIC = /^(.+?):(\d+):(?:(\d+):)? +(fatal error|error|warning|note|required (?:from|by))\b:? ?(.*)/;
const INCLUDED_FROM = /^(?:In file included| +) from (.+?):(\d+)/;
const LINKER =
  /(?:^|: )(?:([^:\s][^:]*):(\d+)|[^:]*):(?:\([^)]*\):)? ?((?:undefined reference to|multiple definition of) [`'](.+?)')/;
const MAX_WARNINGS = 10;

const ADVICE: [RegExp, string][] = [
  [
    /(conio|windows|dos)\.h|stdafx|pch\.h/i,
    "This header is part of Windows or of one IDE. Use the standard library only.",
  ],
  [/\b(scanf|printf|strcpy|fopen|gets)_s\b/, "Functions that end in _s are Visual Studio's. Use the standard ones."],
  [/undefined reference to [`']main'/, "No file has a function named main."],
  [
    /undefined reference/,
    "It is declared or called, but no file defines it. Check its spelling, and that its file was handed in.",
  ],
  [/-Werror/, "This assignment counts the compiler's warnings as errors."],
];

/**
 * Reads what gcc or clang printed. An error in a file that is not one of `paths` is put on the line that led to it. Its
 * words are kept only where that line uses a template, since otherwise they may quote a file outside the hand-in.
 */
export function readDiagnostics(log: string, paths: string[]): Diagnostics {
  const { errors, warnings }: Diagnostics = { errors: [], warnings: [] };
  let cause: { file: string; line: number; isUse?: boolean } = { file: paths[0] ?? "", line: 1 };
  const addError = (file: string, line: number, column: number, message: string): void => {
    if (errors.some((error) => error.file === file && error.line === line && error.message === message)) return;
    errors.push({ file, line, column, message, advice: ADVICE.find(([pattern]) => pattern.test(message))?.[1] });
  };
  for (const row of log.split(/\r?\n/)) {
    const [, path = "", line = "1", column = "0", kind, message = ""] =
      DIAGNOSTIC.exec(row) ?? INCLUDED_FROM.exec(row) ?? [];
    const file = posix.normalize(path);
    const isOwn = paths.includes(file);
    const [, linked = "", linkedLine = "1", complaint] = kind ? [] : (LINKER.exec(row) ?? []);
    if (complaint) {
      const known = paths.find((one) => one === posix.normalize(linked));
      addError(known ?? cause.file, known ? Number(linkedLine) : 1, -1, complaint.replace("`", "'"));
    } else if (kind?.endsWith("error")) {
      const { isUse } = cause;
      if (isOwn) addError(file, Number(line), Number(column) - 1, message);
      else
        addError(
          cause.file,
          cause.line,
          -1,
          isUse ? message : "What this line includes or uses does not compile here.",
        );
    } else if (kind === "warning") {
      const text = message.replace(/ \[-W[^\]]*\]$/, "");
      if (isOwn && !warnings.some(({ location }) => location?.file === file && location.line === Number(line)))
        warnings.push({
          kind: "warning",
          location: { file, line: Number(line) },
          message: `The compiler warns: ${text}.`,
        });
    } else if (isOwn && kind !== "note") cause = { file, line: Number(line), isUse: Boolean(kind) };
  }
  return { errors, warnings: warnings.slice(0, MAX_WARNINGS) };
}

/** The names that the linker could not find, in the order of its complaints. */
export function undefinedNamesIn(log: string): string[] {
  return [...new Set([...log.matchAll(/undefined reference to [`'](.+)'/g)].map(([, name]) => name ?? ""))];
}
