import type { Program } from "../../languages/language.ts";
import { showMethod } from "../../model/notation.ts";
import { fileAndLine } from "../../model/notebook.ts";
import type { Problem } from "../../model/protocol.ts";
import type { Location } from "../../model/result.ts";
import { parseKey } from "../../model/signature.ts";
import type { Limits } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { Testbed } from "../cases/testbed.ts";
import { adviceFor } from "./advice.ts";
import type { Explanation } from "./explain.ts";

const BY_LUCK = "Such a fault counts even where the output is right, since that is only luck.";

/** What a call did, to follow its name in a sentence. */
export function describeProblem(problem: Problem, limits: Limits, place?: Location, program?: Program): string {
  const { kind, detail = "" } = problem;
  if (kind === "missing") return `could not be run, because ${whyMissing(detail, program)}`;
  const at = place ? ` at ${fileAndLine(place)}` : "";
  const wording: Record<typeof kind, string> = {
    crash: `${problem.survived ? "went wrong" : "crashed"}${at} with ${crashOf(problem)
      .replace(/\.$/, "")
      .replace(/\$(own|init)\b/g, "")}`,
    assertion: `failed${at}${detail && `: ${inOneLine(detail)}`}`,
    unfit: `could not be run, because ${detail}`,
    refused: `uses ${detail}${at}, which a submission may not`,
    starved: `asked for more input than the script has${at}`,
    exit: `ended the whole program${at} instead of returning`,
    draws: "kept drawing random numbers",
    recursion: "called itself without end, until the stack overflowed",
    output: detail || `printed or returned more than the limit of ${limits.outputKB} KB`,
    pause: `waited for longer than the limit of ${limits.pauseSeconds} s${at}`,
    time: `did not finish within the time limit of ${limits.seconds} s`,
    slow: "was too slow to get through its cases within the time limit",
    memory: `needed more than the limit of ${limits.memoryMB} MB of memory`,
    threads: detail || `left threads running beyond the time limit of ${limits.seconds} s`,
    killed: "killed the process that ran it, twice",
  };
  return wording[kind];
}

export function explainProblem(
  problem: Problem,
  subject: MethodKey,
  { spec, program }: Testbed,
  { inputEnds = false, typed = [] }: { inputEnds?: boolean; typed?: string[] } = {},
): { what: string } & Pick<Explanation, "mistake" | "problem" | "advice" | "location"> {
  const location = program.locate(problem.frames ?? []);
  if (problem.kind === "starved" && inputEnds) {
    const what = "read on after the end of the input";
    return {
      what: location ? `${what} at ${fileAndLine(location)}` : what,
      mistake: `${showMethod(subject, program.notation)} ${what}`,
      problem: problem.kind,
      advice: "Stop reading when there is no more.",
      location,
    };
  }
  const general = {
    ...problem,
    detail: problem.detail?.split(":")[0],
    thrown: problem.thrown && { thrown: problem.thrown.thrown },
  };
  return {
    what: describeProblem(problem, spec.limits, location, program),
    mistake: `${showMethod(subject, program.notation)} ${describeProblem(general, spec.limits, undefined, program)}`,
    problem: problem.kind,
    advice: problem.survived
      ? BY_LUCK
      : adviceFor(problem.kind, {
          error: crashOf(problem),
          linesUpTo:
            program.sources.find(({ path }) => path === location?.file)?.text.split("\n", location?.line) ?? [],
          closesSomething: program.sources.some(({ text }) => /\.close\(|\btry\s*\(/.test(text)),
          typed,
        }),
    location,
  };
}

/** Some line breaks only lay a test's message out. Any other is part of a value, and must be seen. */
function inOneLine(message: string): string {
  return message
    .replace(/\r?\n(\t| +(?=but: )|(?=Expected: ))/g, " ")
    .trim()
    .replace(/\r?\n/g, "\\n");
}

function crashOf({ thrown, detail = "" }: Problem): string {
  return thrown ? [thrown.thrown[0], thrown.message].filter(Boolean).join(": ") : detail;
}

/** A given tester is left out when it does not compile, and the cause of that lies in the student's own declarations. */
function whyMissing(key: string, program: Program | undefined): string {
  const isRequired = program?.match.faults.some((fault) => fault.key === key);
  const [error] = isRequired ? [] : (program?.errors ?? []);
  if (!error && !isRequired && key.includes("/")) {
    const { className, name, arity } = parseKey(key);
    return `${className}.${name} with ${arity} argument${arity === 1 ? "" : "s"} is missing`;
  }
  if (!error)
    return `${key.includes("/") ? showMethod(key, program?.notation) : key} is missing or is not declared as required`;
  const cause =
    program?.match.faults.find(({ uncallable }) => uncallable)?.message ?? error.message.replace(/\s+/g, " ");
  return `${error.file.replace(/^.*\//, "")} does not compile with this program: ${cause.replace(/\.$/, "")}`;
}
