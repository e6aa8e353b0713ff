import { Grader } from "../src/grading/grader.ts";
import { Toolchains } from "../src/grading/toolchains.ts";
import { loadSpec } from "../src/spec/load.ts";
import { folderOf } from "./cli.ts";

/** One small assignment in each language, out of 10. Two of its methods share a helper. */
export const MARKS = {
  "Marks.java": `import java.util.Arrays;

public class Marks {
    static final int PASS = 50;

    static int reaching(int[] marks, int least) {
        int found = 0;
        for (int mark : Arrays.copyOf(marks, marks.length)) {
            if (mark >= least) found++;
        }
        return found;
    }

    public static int passes(int[] marks) {
        return reaching(marks, PASS);
    }

    public static int tops(int[] marks) {
        return reaching(marks, 90);
    }

    public static int halvings(int size) {
        int steps = 0;
        for (int left = size; left > 1; left /= 2) steps++;
        return steps;
    }

    public static boolean isValid(int mark) {
        String why = "";
        if (mark < 0) why = "low";
        if (mark > 100) why = "high";
        return why.isEmpty();
    }
}
`,
  "Marks.js": `const PASS = 50;

function reaching(marks, least) {
  let found = 0;
  for (const mark of marks) {
    if (mark >= least) found++;
  }
  return found;
}

function passes(marks) {
  return reaching(marks, PASS);
}

const tops = (marks) => reaching(marks, 90);

function halvings(size) {
  let steps = 0;
  for (let left = size; left > 1; left = Math.floor(left / 2)) steps++;
  return steps;
}

function isValid(mark) {
  let why = "";
  if (mark < 0) why = "low";
  if (mark > 100) why = "high";
  return why === "";
}

module.exports = { passes, tops, halvings, isValid };
`,
  "marks.py": `PASS = 50


def reaching(marks, least):
    found = 0
    for mark in marks:
        if mark >= least: found += 1
    return found


def passes(marks):
    return reaching(marks, PASS)


def tops(marks):
    return reaching(marks, 90)


def halvings(size):
    steps = 0
    left = size
    while left > 1:
        left //= 2
        steps += 1
    return steps


def is_valid(mark):
    why = ""
    if mark < 0:
        why = "low"
    if mark > 100:
        why = "high"
    return why == ""
`,
};

export const MARKS_SPEC = `class: Marks
reference: Marks.js
methods:
  - public static int passes(int[] marks)
  - public static int tops(int[] marks)
  - public static int halvings(int size)
  - public static boolean isValid(int mark)
inputs:
  lists: { of: [45, 49, 50, 89, 90], length: 2 }
  sizes: { of: 1..20 }
rubric:
  passes: { points: 2, call: passes(marks), for: { marks: lists } }
  tops: { points: 4, call: tops(marks), for: { marks: lists } }
  halvings: { points: 3, call: halvings(size), for: { size: sizes } }
  isValid: { points: 1, call: isValid(mark), for: { mark: [-5, -2, -1, 0, 1, 50, 99, 100, 101, 102, 200] } }
`;

export const marksSpec = (more = "") =>
  folderOf({ "spec.yaml": `${MARKS_SPEC}${more}\n`, "Marks.js": MARKS["Marks.js"] });

/** The test file closes these. */
export const toolchains = new Toolchains();

/** Grades some files in this process, with compilers that stay warm. */
export async function gradeIn(spec, files, options = {}) {
  const grader = new Grader(await loadSpec(spec), { cache: false, ...options }, toolchains);
  const sources = Object.entries(files).map(([path, text]) => ({ path, text }));
  return grader.grade({ id: "made-up", sources, notices: [], review: [] }).finally(() => grader.settle());
}
