import { type LibraryGrammar, nameTable, wordSet } from "../../../syntax/library.ts";

export const library: LibraryGrammar = {
  moduleOf: ({ nodes }) => /(\w+)\s*;/.exec(nodes[0]?.childOfType("package_declaration")?.text ?? "")?.[1],
  implicitImports: [["java", "lang"]],
  globals: wordSet("java javax"),
  builtInMethods: wordSet(`
    add addAll append charAt clear clone compareTo contains containsKey equals get hashCode hasNext indexOf isEmpty
    length max min next peek poll pop push put remove replace reverse set size sort sorted sum toString`),
  literalTypes: new Map(),
  equivalents: nameTable({
    "sort sorted": "sort sorted parallelSort",
    "Arrays.sort": "Arrays.parallelSort",
    "Collections.sort": "List.sort ArrayList.sort LinkedList.sort",
    "list.sort Array.sort": "Arrays.sort Collections.sort .sort",
    "Math.max": "StrictMath.max Integer.max Long.max Double.max",
    "Math.min": "StrictMath.min Integer.min Long.min Double.min",
    "java.util.stream": ".stream .parallelStream IntStream LongStream DoubleStream Stream Collectors",
    "java.util.regex": "Pattern Matcher",
    reversed: "reverse",
    math: "Math",
  }),
  substitutes: nameTable({ list: "List ArrayList", dict: "Map HashMap TreeMap", set: "Set HashSet TreeSet" }),
};
