import { onTestFinished } from "vitest";
import { Grader } from "../src/grading/grader.ts";
import { loadSpec } from "../src/spec/load.ts";

/** Gives a function from a submission's files, as paths and texts, to its Result. One grader serves the whole test. */
export async function graderFor(specPath) {
  const grader = new Grader(await loadSpec(specPath), { cache: false, locate: false });
  onTestFinished(() => grader.close());
  return (files) => {
    const sources = Object.keys(files)
      .sort()
      .map((path) => ({ path, text: files[path] }));
    return grader.grade({ id: "made-up", sources, notices: [], review: [] });
  };
}

export const without = (files, ...paths) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));
