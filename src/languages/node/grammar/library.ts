import { fileStem, type LibraryGrammar, nameTable, wordSet } from "../../../syntax/library.ts";

export const library: LibraryGrammar = {
  moduleOf: fileStem,
  implicitImports: [],
  globals: wordSet(`
    atob btoa clearInterval clearTimeout console crypto decodeURIComponent encodeURIComponent eval fetch globalThis
    isFinite isNaN parseFloat parseInt process prompt queueMicrotask require setImmediate setInterval setTimeout
    structuredClone`),
  builtInMethods: wordSet(`
    add at charAt clear concat delete every fill filter find forEach get has includes indexOf join keys map pop push
    reduce repeat replace reverse set shift slice some sort splice split toString trim unshift values`),
  literalTypes: new Map([["array", "Array"]]),
  equivalents: nameTable({
    "sort sorted Arrays.sort Collections.sort List.sort list.sort Array.sort": ".sort .toSorted",
    "reverse reversed Collections.reverse StringBuilder.reverse": ".reverse .toReversed",
    "contains String.contains List.contains ArrayList.contains": ".includes",
    "String.indexOf List.indexOf ArrayList.indexOf": ".indexOf",
    "String.split": ".split",
    "String.replace": ".replace .replaceAll",
    "String.substring": ".substring",
    "String.join": ".join",
    "Arrays.fill": ".fill",
    "Integer.parseInt": "parseInt",
    "Double.parseDouble": "parseFloat",
    "System.exit": "process.exit",
    "System.out.println System.out": "console.log",
    "HashMap TreeMap": "Map",
    "HashSet TreeSet": "Set",
    math: "Math",
  }),
  substitutes: nameTable({
    "List ArrayList LinkedList Stack ArrayDeque list": "Array .push",
    dict: "Map",
    set: "Set",
    "Scanner BufferedReader": "readline readline-sync prompt-sync process.stdin readFileSync",
    Random: "Math.random randomInt",
    StringBuilder: ".join",
    "java.util.stream": ".map .filter .reduce",
  }),
};
