import { dump } from "js-yaml";
import { afterAll } from "vitest";
import { Toolchains } from "../src/grading/toolchains.ts";
import { loadSpec } from "../src/spec/load.ts";
import { folderOf } from "./cli.ts";

const toolchains = new Toolchains();
afterAll(() => toolchains.close());

/**
 * Builds a whole program, and lends `use` a function that runs it with a command line and lines to type: in the runner,
 * or plainly. What is typed stands between ‹ and › in the output, and a problem has its file and line.
 */
export async function withRuns(language, files, use, more = {}) {
  const written = { class: "Main", rubric: { runs: { points: 1, prints: "" } }, ...more };
  const spec = await loadSpec(folderOf({ "spec.yaml": dump(written) }));
  const sources = Object.entries(files).map(([path, text]) => ({ path, text }));
  const { build } = await toolchains.withProgram(language, sources, spec, (program, session) =>
    use(async (words, input, plain) => {
      const steps = [{ expression: { call: "Main.main/1", args: [{ value: words }] } }];
      const [seen] = await session.observe({ steps, domains: [], cases: [{ at: 0, input }], plain });
      const { values: _, out = "", problems: [problem] = [], ...rest } = seen;
      const place = program.locate(problem?.frames ?? []);
      return {
        ...rest,
        out: out.replaceAll("\u0002", "‹").replaceAll("\u0003", "›"),
        ...(problem && { problem: `${problem.kind}${place ? ` at ${place.file}:${place.line}` : ""}` }),
      };
    }, program),
  );
  if (!("code" in build.outcome)) throw new Error(JSON.stringify(build.outcome.errors));
}
