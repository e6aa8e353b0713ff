import { dump } from "js-yaml";
import { folderOf } from "./cli.ts";

export const SUMS_TS = `export function twice(n: number): number { return n * 2; }
export function square(n: number): number { return n * n; }
`;

export const SUMS_SPEC = `class: Sums
reference: Sums.ts
methods:
  - public static int twice(int n)
  - public static int square(int n)
inputs:
  numbers: { of: 1..9 }
rubric:
  twice:
    points: 2
    call: twice(n)
    for: { n: numbers }
  square:
    points: 3
    call: square(n)
    for: { n: numbers }
`;

/** The folder of a two-method assignment, out of 5. */
export const sumsSpec = (yaml = SUMS_SPEC, reference = SUMS_TS) =>
  folderOf({ "spec.yaml": yaml, "Sums.ts": reference });

/** The folder of an assignment with a point for each of these methods of `Probe`, which must return "fine". */
export function probeSpec(names, more = {}) {
  const spec = {
    class: "Probe",
    reference: "Probe.js",
    methods: names.map((name) => `public static String ${name}()`),
    rubric: Object.fromEntries(names.map((name) => [name, { points: 1, call: `${name}()` }])),
    ...more,
  };
  return folderOf({ "spec.yaml": dump(spec), ...nodeProbe(fine(names)) });
}

export const fine = (names) => Object.fromEntries(names.map((name) => [name, 'return "fine";']));

/** The files of a submission to that assignment, from the methods' bodies by name. */
export function nodeProbe(bodies, above = "") {
  const functions = Object.entries(bodies).map(([name, body]) => {
    return `export ${body.includes("await ") ? "async " : ""}function ${name}() { ${body} }`;
  });
  return { "Probe.js": [above, ...functions].join("\n") };
}

export function javaProbe(bodies, below = "") {
  const imports = ["io", "nio.file", "util", "util.function"].map((name) => `import java.${name}.*;`);
  const methods = Object.entries(bodies).map(([name, body]) => {
    return `public static String ${name}() throws Exception { ${body} }`;
  });
  return { "Probe.java": [...imports, "public class Probe {", ...methods, "}", below].join("\n") };
}

/** Moves files into a student's folder. */
export const from = (student, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${student}/${path}`, text]));
