import { posix } from "node:path";
import type { SourceText } from "../../model/result.ts";
import type { SourceFiles } from "../source-files.ts";

/** All that tells C from C++. */
export interface Dialect {
  name: "c" | "cpp";
  title: string;
  extensions: string[];
  /** The endings of the files that are compiled, and of those that are only included. */
  units: RegExp;
  headers: RegExp;
  /** Its name after a compiler's `-x`. */
  language: string;
  /** The environment variable that names a compiler, and the usual ones. */
  variable: string;
  compilers: string[];
}

export const DIALECTS: Record<Dialect["name"], Dialect> = {
  c: {
    ...{ name: "c", title: "C", extensions: [".c"], units: /\.c$/i, headers: /\.h$/i },
    ...{ language: "c", variable: "CC", compilers: ["gcc", "clang", "cc"] },
  },
  cpp: {
    ...{
      name: "cpp",
      title: "C++",
      extensions: [".cpp"],
      units: /\.(cpp|cc|cxx|c\+\+)$/i,
      headers: /\.(h|hh|hpp|hxx|tpp)$/i,
    },
    ...{ language: "c++", variable: "CXX", compilers: ["g++", "clang++", "c++"] },
  },
};

const COMMENTS_AND_TEXTS = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)/gm;

export function filesOf({ extensions, units, headers }: Dialect): SourceFiles {
  return {
    extensions,
    isSource: (path) => units.test(path) || headers.test(path),
    isHeader: (path) => headers.test(path),
    toolFolders: ["CMakeFiles"],
    adviceOn: (path) =>
      /(\.(exe|o|obj)|(^|\/)a\.out)$/i.test(path)
        ? `${posix.basename(path)} is what a compiler makes. Hand in the source files that you wrote.`
        : undefined,
    // A header stands for the file of its name that holds the code, too.
    importsOf: async (source) =>
      includesOf(source)
        .filter(({ isQuoted }) => isQuoted)
        .map(({ name }) => posix.join(posix.dirname(source.path), name))
        .filter((path) => units.test(path) || headers.test(path))
        .flatMap((path) => [[path], [".c", ".cpp", ".cc"].map((ending) => path.replace(/\.\w+$/, ending))]),
  };
}

export function definesMain({ text }: SourceText): boolean {
  return /(?<![\w.:])main\s*\([^()]{0,200}\)(?!\s*[;,)])/.test(text.replace(COMMENTS_AND_TEXTS, " "));
}

export function includesOf({ text }: SourceText): { name: string; isQuoted: boolean; line: number }[] {
  const code = text.replace(COMMENTS_AND_TEXTS, (piece) =>
    piece.startsWith("/") ? piece.replace(/[^\n]/g, "") : piece,
  );
  return code
    .split("\n")
    .flatMap((row, at) =>
      [...row.matchAll(INCLUDE)].map(([, quote, name = ""]) => ({ name, isQuoted: quote === '"', line: at + 1 })),
    );
}
