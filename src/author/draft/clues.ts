import type { Program } from "../../languages/language.ts";
import { isProgram } from "../../model/signature.ts";
import type { MethodKey } from "../../model/steps.ts";
import { reachableFrom } from "../../syntax/outline.ts";

/** What the text of a method and its helpers suggests about its inputs. Each guess is then tried on the reference. */
export interface Clues {
  numbers: number[];
  /** The texts that something is compared with, such as the commands of a menu. */
  words: string[];
  /** The numbers that something must equal, such as the choices of a menu or the one that ends the input. */
  choices: number[];
  /** Every word in the texts of the reference, in small letters. Those of its try-out block are left out. */
  ownWords: Set<string>;
  /** Texts that look like the name of a data file. */
  fileNames: string[];
  /** The code tests for numbers below zero, so the assignment is taken to cover them. */
  mindsNegatives: boolean;
  /** The code tests for an empty text or collection, so the assignment is taken to cover one. */
  mindsEmpty: boolean;
  /** The code loops, takes remainders or indexes. Right programs that do so differ on numbers below zero. */
  counts: boolean;
  takesRemainders: boolean;
  /** The code multiplies, divides or rounds, so two right programs may differ in the last digit of a real. */
  computesReals: boolean;
  /** The numbers that it reads in a way that goes on quietly after any other text, as C does, and whether it reads text too. */
  scans?: { numbers: "whole" | "real"; withText: boolean };
  needsSorted: boolean;
  usesCommandLine: boolean;
  usesFiles: boolean;
  writesFiles: boolean;
}

const TEXT_OR_COMMENT = /""".*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|\/\*.*?\*\/|#[^\n]*/gs;
const MAX_NUMBER = 100_000_000;
const WORD = String.raw`["']([^"'\\\n]{1,20})["']`;
const COMPARED = new RegExp(
  String.raw`(?:(?:equals\w*|(?:starts|ends)[Ww]ith|contains|strcmp)\((?:\w+, ?)?|case |[=!]==? ?)${WORD}|${WORD}(?:\.equals| ->| [=!]=| in )`,
  "g",
);
const AMONG = /\bin [([{]((?:["'][^"'\n]*["'],? ?)+)[)\]}]/g;

/** Of several methods, the first is the one whose inputs are wanted. */
export function cluesTo(keys: MethodKey | MethodKey[], program: Program): Clues {
  const [key = "", ...others] = [keys].flat();
  const found = program.match.found.get(key);
  const owners = new Map(program.classes.flatMap((type) => type.methods.map((method) => [method, type.file])));
  const helpers = [
    ...(found ? reachableFrom(found.method.body, [...owners.keys()]) : []),
    ...others.flatMap((other) => program.match.found.get(other)?.method ?? []),
  ];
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
  const numbersAt = (pattern: RegExp): number[] => [
    ...new Set([...code.matchAll(pattern)].map(([, digits = ""]) => Number(digits.replaceAll("_", "")))),
  ];
  return {
    numbers: numbersAt(/(?<![\w.])(\d[\d_]*(?:\.\d+)?)/g).filter((n) => n <= MAX_NUMBER),
    choices: [...numbersAt(/(?:[=!]= ?|case )(-?\d+)/g), ...words.filter(Boolean).map(Number)],
    ownWords: ownWordsOf(program, isProgram(key)),
    words: [...new Set(words)].filter((word) => !word.startsWith("__")),
    fileNames: [
      ...new Set([...whole.matchAll(/["']([\w-]+\.(?:txt|csv|dat|tsv|json|log))["']/g)].map(([, name = ""]) => name)),
    ],
    mindsNegatives:
      /(<=? ?0|< ?1)(?![\d.]*\d)|\babs\(|[=!]= ?-\d/.test(code) ||
      [...code.matchAll(/\bif\b.*?(\w+) ?>=? ?0(?![\d.])/g)].some(([, name]) => parameters.includes(name ?? "")),
    mindsEmpty:
      /(length|size|len)(\([\w.]*\))? ?(== ?0|< ?1|> ?0|!= ?0)|is(Empty|Blank)\(|== ?(\[\]|"")/.test(code) ||
      [...code.matchAll(/\bif (?:not )?(\w+):/g)].some(([, name]) => parameters.includes(name ?? "")),
    counts:
      /\b(for|while)\b|%|\w\[\w|\.(charAt|substring|get|repeat)\(/.test(code) ||
      helpers.some((one) => one === found?.method),
    takesRemainders: code.includes("%"),
    computesReals: /[*/]|round|sqrt|pow|mean|average/i.test(code.replace(/\/\/ .*/g, "")),
    scans: numbersReadBy(text, code),
    needsSorted: /binary.?search|\bsorted\w*|merge(?!.?sort)/i.test(names),
    usesCommandLine:
      /\bargs(\[|\.length|\))(?! ?[{:t])|\bargv\b/.test(code.replace(/main\(.*?\)/g, "")) || /\bargv\b/.test(whole),
    writesFiles:
      /open ?\(.*["'][wa][bt+]?["']|Writer\(|PrintStream\(|OutputStream\(|[.\s](write|append)(File|String|_text)|Files\.write|ofstream/.test(
        text,
      ),
    usesFiles:
      /\bnew (File\w*|PrintWriter)\(|\bFiles\.|(?<!\.)\bf?open\(|\b[io]fstream\b|\bPaths\.|FileSync\((?!0|process)|\bPath\(/.test(
        // A method of the reference's own may be named as one of the library's is.
        code.replace(/\w+(?=\()/g, (name) => ([...owners.keys()].some((own) => own.name === name) ? "own" : name)),
      ),
  };
}

function ownWordsOf({ sources, classes }: Program, withMain: boolean): Set<string> {
  const texts = sources.flatMap(({ path, text }) => {
    const mains = classes
      .flatMap(({ file, methods }) => (file === path && !withMain ? methods : []))
      .filter(({ name, codeLines }) => name === "main" && codeLines > 0);
    const code = (withMain ? text : text.replace(/^if __name__.*/ms, ""))
      .split("\n")
      .filter((_, at) => !mains.some(({ line, endLine }) => line <= at + 1 && at < endLine))
      .join("\n")
      .replace(/^\s*(\/\/.*|"""[\s\S]*?""")/gm, "");
    return (code.match(TEXT_OR_COMMENT) ?? []).filter((found) => /^["'`]/.test(found));
  });
  const withoutEscapes = texts.join(" ").replace(/\\\w|%[-\d.]*[a-z]|\{[^}\n]*\}/g, " ");
  return new Set(withoutEscapes.toLowerCase().match(/\p{L}+/gu));
}

function numbersReadBy(text: string, code: string): Clues["scans"] {
  const formats = [...text.matchAll(/\bscanf ?\( ?"(.*?)"/g)].map(([, format]) => format).join("");
  const streamed = (code.match(/\bcin ?>>[^;]*/g) ?? []).flatMap((read) => read.match(/(?<=>> ?)\w+/g) ?? []);
  const isRead = (types: string): boolean =>
    streamed.some((name) => new RegExp(`\\b(${types})\\b[^;(]*\\b${name}\\b`).test(code));
  const withText = /%\d*[sc[]/.test(formats) || /\b(getchar|f?gets|getline)\b/.test(code) || isRead("string|char");
  if (!formats && streamed.length === 0) return undefined;
  return { numbers: /%l?[fg]/.test(formats) || isRead("double|float") ? "real" : "whole", withText };
}
