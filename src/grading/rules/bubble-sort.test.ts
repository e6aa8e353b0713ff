import { afterAll, describe, expect, test } from "vitest";
import { hasJdk } from "../../../test/machine.ts";
import { loadSpec } from "../../spec/load.ts";
import { Toolchains } from "../toolchains.ts";
import { kindOfSort } from "./bubble-sort.ts";

/** Written in what Java and JavaScript have in common, but for the word `int`. */
const PASSES = "for (int i = 1; i < a.length; i++)";
const SWEEP = "for (int j = 0; j < a.length - 1; j++)";
const SORTS = [
  ["two loops", "bubble", `${PASSES} ${SWEEP} if (a[j] > a[j + 1]) swap(a, j, j + 1);`],
  ["a sweep downwards", "bubble", `${PASSES} for (int j = 4; j >= i; j--) if (a[j] < a[j - 1]) swap(a, j, j - 1);`],
  ["named elements", "bubble", `${PASSES} ${SWEEP} { int x = a[j]; int y = a[1 + j]; if (y < x) swap(a, j, j + 1); }`],
  ["a comparing helper", "bubble", `${PASSES} ${SWEEP} order(a, j, j + 1);`],
  ["a flag", "bubble", `int n; do { n = 0; ${SWEEP} if (a[j] > a[j + 1]) { swap(a, j, j + 1); n++; } } while (n > 0);`],
  ["recursion", "bubble", `${SWEEP} if (a[j] > a[j + 1]) { swap(a, j, j + 1); sort(a); }`],
  ["insertion", "other", `${PASSES} for (int j = i; j > 0 && a[j] < a[j - 1]; j--) swap(a, j, j - 1);`],
  ["exchange", "other", `${PASSES} for (int j = 0; j < i; j++) order(a, j, i);`],
  [
    "selection",
    "other",
    `${PASSES} { int m = 0; for (int j = 0; j <= 5 - i; j++) if (a[j] > a[m]) m = j; swap(a, m, 5 - i); }`,
  ],
  ["the library", "other", "LIBRARY;"],
  ["a comment", "other", "/* bubble sort: if (a[j] > a[j + 1]) swap(a, j, j + 1); */"],
  ["insertion that never stops early", "unknown", `${PASSES} for (int j = i; j > 0; j--) order(a, j - 1, j);`],
];
const HELPERS = `void swap(int[] a, int p, int q) { int t = a[p]; a[p] = a[q]; a[q] = t; }
  void order(int[] a, int p, int q) { if (a[p] > a[q]) swap(a, p, q); }`;

const inJava = (code) =>
  `public class YahtzeeGame { ${code.replaceAll("void", "public static void").replace("LIBRARY", "java.util.Arrays.sort(a)")} }`;
const inJavaScript = (code) =>
  code
    .replaceAll("void", "export function")
    .replace(/int\[\] |int (?=[pq]\b)/g, "")
    .replaceAll("int ", "let ")
    .replace("LIBRARY", "a.sort()");

const toolchains = new Toolchains({ jobs: 1 });
afterAll(() => toolchains.close());

describe.for([
  ["java", "YahtzeeGame.java", inJava, hasJdk()],
  ["node", "YahtzeeGame.js", inJavaScript, true],
])("parsed as %s", ([name, path, write, isPossible]) => {
  test.runIf(isPossible).for(SORTS)("a sort by %s is judged %s", async ([, kind, body]) => {
    const text = write(`void sort(int[] a) { ${body} }\n${HELPERS}`);
    const { outcome } = await (await toolchains.language(name)).build([{ path, text }], await loadSpec("yahtzee-game"));
    expect(outcome.compileErrors).toBeUndefined();
    const methods = outcome.classes.flatMap((outline) => outline.methods);
    const sort = methods.find((method) => method.name === "sort");
    expect(kindOfSort(sort, methods).is).toBe(kind);
  });
});
