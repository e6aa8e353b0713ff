import type { Program } from "../../languages/language.ts";
import type { MethodKey } from "../../model/steps.ts";
import { reachableFrom } from "../../syntax/outline.ts";

/** What the text of a method and its helpers suggests about its inputs. Each guess is then tried on the reference. */
export interface Clues {
  numbers: number[];
  /** The texts that something is compared with, such as the commands of a menu. */
  words: string[];
  /** Texts that look like the name of a data file. */
  fileNames: string[];
  /** The code tests for numbers below zero, so the assignment is taken to cover them. */
  mindsNegatives: boolean;
  /** The code loops, takes remainders or indexes. Right programs that do so differ on numbers below zero. */
  counts: boolean;
  takesRemainders: boolean;
  needsSorted: boolean;
  usesCommandLine: boolean;
  usesFiles: boolean;
}

const TEXT_OR_COMMENT = /""".*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|\/\*.*?\*\/|#[^\n]*/gs;
const WORD = String.raw`["']([^"'\\\n]{1,20})["']`;
const COMPARED = new RegExp(
  String.raw`(?:(?:equals\w*|startsWith|startswith)\(|case |[=!]==? ?)${WORD}|${WORD}(?:\.equals| ->| [=!]=)`,
  "g",
);
const AMONG = /\bin [([{]((?:["'][^"'\n]*["'],? ?)+)[)\]}]/g;

export function cluesTo(key: MethodKey, program: Program): Clues {
  const found = program.match.found.get(key);
  const owners = new Map(program.classes.flatMap((type) => type.methods.map((method) => [method, type.file])));
  const helpers = found ? reachableFrom(found.method.body, [...owners.keys()]) : [];
  const linesOf = (file: string | undefined): string[] =>
    program.sources.find(({ path }) => path === file)?.text.split("\n") ?? [];
  const text = [...new Set([...(found ? [found.method] : []), ...helpers])]
    .flatMap((method) => linesOf(owners.get(method)).slice(method.line - 1, method.endLine))
    .join("\n");
  const whole = linesOf(found?.owner.file).join("\n");
  // Constants stand outside the methods that use them.
  const constants = [...whole.matchAll(/\b([A-Z][A-Z_\d]+)(?:: \w+)? = ([^;\n]+)/g)]
    .filter(([, name = ""]) => text.includes(name))
    .map(([, , value]) => `== ${value}`);
  const withConstants = [text, ...constants].join("\n");
  const code = withConstants.replace(TEXT_OR_COMMENT, '""');
  const among = [...text.matchAll(AMONG)].flatMap(([, list = ""]) => [...list.matchAll(new RegExp(WORD, "g"))]);
  const words = [...withConstants.matchAll(COMPARED), ...among].map(([, after, before]) => after ?? before ?? "");
  const parameters = found?.method.parameters.map(({ name }) => name) ?? [];
  const names = [found?.method.name, ...parameters].join(" ");
  return {
    numbers: [...new Set((code.match(/(?<![\w.])\d+(?:\.\d+)?/g) ?? []).map(Number))].filter((n) => n <= 100_000),
    words: [...new Set(words)].filter((word) => !word.startsWith("__")),
    fileNames: [
      ...new Set([...whole.matchAll(/["']([\w-]+\.(?:txt|csv|dat|tsv|json|log))["']/g)].map(([, name = ""]) => name)),
    ],
    mindsNegatives:
      /(<=? ?0|< ?1)(?![\d.]*\d)|\babs\(|[=!]= ?-\d/.test(code) ||
      [...code.matchAll(/\bif\b.*?(\w+) ?>=? ?0(?![\d.])/g)].some(([, name]) => parameters.includes(name ?? "")),
    counts:
      /\b(for|while)\b|%|\w\[\w|\.(charAt|substring|get|repeat)\(/.test(code) ||
      helpers.some((one) => one === found?.method),
    takesRemainders: code.includes("%"),
    needsSorted: /binary.?search|\bsorted\w*|merge(?!.?sort)/i.test(names),
    usesCommandLine:
      /\bargs(\[|\.length|\))(?! ?[{:t])|\bargv\b/.test(code.replace(/main\(.*?\)/g, "")) || /\bargv\b/.test(whole),
    usesFiles: /\bnew File\w*\(|\bFiles\.|(?<!\.)\bopen\(|FileSync\((?!0|process)|\bPath\(/.test(code),
  };
}
