import type { Problem } from "../../model/protocol.ts";
import type { UnitTest } from "../../model/unit-tests.ts";
import type { Testbed } from "../cases/testbed.ts";
import type { Explanation } from "./explain.ts";
import { explainProblem } from "./problems.ts";

const MAX_QUOTED_LINES = 4;

/** Why one of the instructor's tests failed. A student may not have its file, so the failing line is quoted. */
export function explainTest(problem: Problem, test: UnitTest, title: string, bed: Testbed): Omit<Explanation, "on"> {
  const { what, ...more } = explainProblem(problem, test.key, bed);
  const { line, run, failed = 0, runs = 0 } = problem.test ?? {};
  const source = bed.spec.given.find(({ path }) => path === test.listedIn)?.text ?? "";
  const quoted = line ? `\n  ${test.listedIn}:${line}: ${statementAt(line, source)}` : "";
  const count = runs > 1 ? ` Wrong on ${failed} of ${runs} runs.` : "";
  const text = `${title}${run ? `, run ${run},` : ""} ${what.replace(/\.$/, "")}.${count}${quoted}`;
  const mistake = `${title} ${more.mistake.slice(more.mistake.indexOf(" ") + 1)}`;
  if (problem.kind !== "assertion") return { ...more, text, mistake };
  const [, expected, got] = /expected: ?<(.*)> but was: ?<(.*)>$/s.exec(problem.detail ?? "") ?? [];
  return { text, mistake: `${title} ${what}`, expected, got, location: more.location };
}

/** A line, and those after it that close its brackets. */
function statementAt(line: number, source: string): string {
  let statement = "";
  for (const row of source.split("\n").slice(line - 1, line - 1 + MAX_QUOTED_LINES)) {
    statement += ` ${row.trim()}`;
    if (statement.split("(").length <= statement.split(")").length) break;
  }
  return statement.trim();
}
