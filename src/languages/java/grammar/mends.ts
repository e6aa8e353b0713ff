import { nameTable, wordSet } from "../../../syntax/library.ts";
import { type MendGrammar, SET_ASIDE } from "../../../syntax/mends/mend.ts";

const PACKAGES = nameTable({
  [`ArrayDeque ArrayList Arrays Collection Collections Comparator Deque HashMap HashSet InputMismatchException Iterator
    LinkedHashMap LinkedList List Locale Map NoSuchElementException Objects Optional PriorityQueue Queue Random Scanner
    Set Stack StringJoiner TreeMap TreeSet`]: "java.util",
  [`BufferedReader BufferedWriter File FileNotFoundException FileReader FileWriter IOException InputStreamReader
    PrintStream PrintWriter`]: "java.io",
  "Collectors IntStream Stream": "java.util.stream",
  "Matcher Pattern": "java.util.regex",
  "Files Path Paths": "java.nio.file",
  "BigDecimal BigInteger": "java.math",
  "DecimalFormat NumberFormat": "java.text",
  ThreadLocalRandom: "java.util.concurrent",
});

export const mends: MendGrammar = {
  endings: [";"],
  words: [
    ...PACKAGES.keys(),
    ...wordSet(`
      boolean break case char class double else false final for if import int new null private public return static
      switch this true void while
      Character Integer Math Override String StringBuilder System java util out in PI MAX_VALUE MIN_VALUE
      abs charAt compareTo contains equals equalsIgnoreCase hasNext hasNextInt hasNextLine indexOf isEmpty length max
      min next nextDouble nextInt nextLine parseDouble parseInt pow print printf println random size sqrt substring
      toCharArray toLowerCase toString toUpperCase valueOf`),
  ],
  importFor: (name) => PACKAGES.get(name)?.map((home) => `import ${home}.${name};`)[0],
  failingBody: (lineBreaks) => `{ throw new UnsupportedOperationException("${SET_ASIDE}");${lineBreaks}}`,
};
