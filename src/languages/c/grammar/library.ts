import { type LibraryGrammar, nameTable, wordSet } from "../../../syntax/library.ts";
import { type Complaint, insertion, type Mend, type MendGrammar, writtenTokens } from "../../../syntax/mends/mend.ts";
import type { ParsedFile } from "../../../syntax/parsed-file.ts";

export const CONTAINERS = wordSet("array deque list map queue set stack string unordered_map unordered_set vector");

const HEADERS = nameTable({
  "EOF FILE NULL fclose fgets fopen fprintf fscanf getchar printf putchar puts scanf snprintf sprintf sscanf":
    "stdio.h",
  "abs atof atoi bsearch calloc exit free malloc qsort rand realloc srand": "stdlib.h",
  "memcpy memset strcat strchr strcmp strcpy strlen strncmp strncpy strstr strtok": "string.h",
  "ceil fabs floor pow round sqrt": "math.h",
  "isalnum isalpha isdigit islower isspace isupper tolower toupper": "ctype.h",
  "INT_MAX INT_MIN": "limits.h",
  "bool true false": "stdbool.h",
  "cerr cin cout endl getline": "iostream",
  "setfill setprecision setw": "iomanip",
  "count find max max_element min min_element reverse sort stable_sort swap": "algorithm",
  ...Object.fromEntries([...CONTAINERS].map((name) => [name, name])),
});

/** The linker joins all the files of a program, so they count as one module that each of them has imported. */
const WHOLE_PROGRAM = "(program)";

export const library: LibraryGrammar = {
  moduleOf: () => WHOLE_PROGRAM,
  implicitImports: [[WHOLE_PROGRAM], ["std"]],
  globals: new Set(["std", ...HEADERS.keys()]),
  builtInMethods: wordSet(`
    at back begin clear count empty end erase find front insert length pop pop_back push push_back size sort substr top`),
  literalTypes: new Map(),
  equivalents: nameTable({
    "sort sorted Arrays.sort Collections.sort list.sort": "qsort sort stable_sort",
    "Math.max": "max fmax",
    "Math.min": "min fmin",
    reversed: "reverse",
  }),
  substitutes: nameTable({
    "list List ArrayList": "vector",
    "dict Map HashMap": "map unordered_map",
    "Set HashSet": "set unordered_set",
  }),
};

export const mends: MendGrammar = {
  endings: [";"],
  words: [
    ...HEADERS.keys(),
    ...wordSet("break case char const do double else float for if int long main return std struct switch void while"),
  ],
  own: libraryNames,
  failingBody: (lineBreaks) => `{ __builtin_abort();${lineBreaks}}`,
};

/** Gives a name its namespace, or its header. Lines keep their numbers, so the header needs an empty one near the top. */
function* libraryNames(file: ParsedFile, { line, message }: Complaint): Iterable<Mend> {
  const top = file.nodes[0]?.parts.find(({ type }) => !/^(preproc_|using_)/.test(type))?.start ?? 0;
  const empty = /(?<=^|\n)(?=[ \t]*\r?\n)/.exec(file.source.text.slice(0, top))?.index;
  const mentioned = new Set(message.match(/\w+/g));
  for (const token of writtenTokens(file).filter((one) => one.line === line && mentioned.has(one.text))) {
    const [header] = HEADERS.get(token.text) ?? [];
    if (header && empty !== undefined) yield insertion(empty, `#include <${header}>`, `${header} is included`);
    if (header && !header.endsWith(".h") && token.previous?.type !== "::")
      yield insertion(token.start, "std::", `line ${line} says std::${token.text}`);
  }
}
