import { LIMITS, type Observation } from "../../model/protocol.ts";

/** Whether a runner and a plain run saw a program do the same. How far it got before a limit stopped it is chance. */
export function isSameRun(one: Observation, other: Observation): boolean {
  const [ours, theirs] = [one, other].map(({ out, exit, exitText, files, problems: [problem] = [] }) =>
    problem && LIMITS.includes(problem.kind) ? "limit" : JSON.stringify([out, exit, exitText, files, problem?.kind]),
  );
  return ours === theirs;
}
