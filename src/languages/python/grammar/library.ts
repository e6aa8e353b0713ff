import { fileStem, type LibraryGrammar, nameTable, wordSet } from "../../../syntax/library.ts";

const MATH_FUNCTIONS = ["sqrt", "floor", "ceil", "log", "log10", "exp", "sin", "cos", "tan", "hypot"];

export const library: LibraryGrammar = {
  moduleOf: fileStem,
  implicitImports: [["builtins"]],
  globals: wordSet(`
    abs all any bin bool chr dict divmod enumerate eval exec exit filter float format frozenset hex input int isinstance
    iter len list map max min next oct open ord pow print quit range repr reversed round set sorted str sum super tuple
    type zip __import__ aiter anext ascii breakpoint bytearray bytes callable classmethod compile complex delattr dir
    getattr globals hasattr hash help id issubclass locals memoryview object property setattr slice staticmethod vars`),
  builtInMethods: wordSet(`
    add append clear copy count extend find get index insert items join keys lower pop remove replace reverse sort
    split strip update upper values`),
  literalTypes: new Map([
    ["list", "list"],
    ["list_comprehension", "list"],
    ["dictionary", "dict"],
    ["dictionary_comprehension", "dict"],
    ["set", "set"],
    ["set_comprehension", "set"],
  ]),
  equivalents: nameTable({
    ...Object.fromEntries(MATH_FUNCTIONS.map((name) => [`Math.${name}`, `math.${name}`])),
    "sort Array.sort Arrays.sort Collections.sort List.sort": "sorted .sort",
    "list.sort": ".sort",
    "reverse Collections.reverse StringBuilder.reverse": "reversed .reverse",
    "Math.max Collections.max": "max",
    "Math.min Collections.min": "min",
    "Math.abs": "abs math.fabs",
    "Math.pow": "pow",
    "Math.round": "round",
    "Math.random Random": "random",
    Math: "math",
    "indexOf String.indexOf List.indexOf ArrayList.indexOf": ".index .find",
    "String.split str.split": ".split",
    "String.replace str.replace": ".replace",
    "String.join str.join": ".join",
    "Collections.shuffle": "random.shuffle",
    "Arrays.binarySearch Collections.binarySearch": "bisect",
    "System.exit": "exit quit",
    "System.out.println System.out": "print",
    "HashMap TreeMap Map": "dict defaultdict Counter",
    "HashSet TreeSet Set": "set frozenset",
    "LinkedList ArrayDeque Deque": "deque",
    "java.util.regex": "re",
  }),
  substitutes: nameTable({
    "List ArrayList LinkedList Stack ArrayDeque": "list deque .append",
    "Scanner BufferedReader": "input sys.stdin open",
    "Integer.parseInt": "int",
    "Double.parseDouble": "float",
    Math: "max min abs pow round",
    StringBuilder: ".join",
    "java.util.stream": "map filter sum",
  }),
};
