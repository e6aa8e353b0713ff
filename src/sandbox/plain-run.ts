import { caseCount, inputsAt, range } from "../model/domains.ts";
import type { PlainProgram, Reported } from "../model/plain.ts";
import {
  type Batch,
  type CaseSetup,
  type Load,
  MAX_ERROR_CHARS,
  type Meter,
  type Observation,
} from "../model/protocol.ts";
import { argumentsOf, calledIn, isPlain, type MethodKey } from "../model/steps.ts";
import type { FullReport, Supervisor } from "./supervisor/supervisor.ts";

/** A Load, and how the same program starts at home. That is a function, so it stays out of what a runner is sent. */
export interface Loadable extends Load {
  plain?(main: MethodKey): Promise<PlainProgram>;
}

export interface PlainSetting {
  load: Load;
  program: PlainProgram;
  supervisor: Supervisor;
  caseMs: number;
  wallMs: number;
  meter?: Meter;
  endsAtDraw: boolean;
}

/** What a platform needs for itself, unless its language says otherwise. */
const START_MS = 500;
const PLATFORM_BYTES = 256 * 1024 * 1024;

/** The `main` that these steps start, if that is all that they do. */
export function mainStartedBy({ steps }: Pick<Batch, "steps">, load: Load): MethodKey | undefined {
  const [step, ...others] = steps;
  const key = calledIn(step);
  const isAlone = others.length === 0 && step && "call" in step.expression && step.expression.args.every(isPlain);
  return isAlone && key && load.bindings[key]?.isProgram ? key : undefined;
}

export function setupsOf({ cases, domains }: Pick<Batch, "cases" | "domains">): CaseSetup[] {
  return cases ?? range(caseCount(domains)).map((at) => ({ at }));
}

/** Runs one case in a process of its own, and says what happened as a runner would. */
export async function runPlainly(
  { steps, domains }: Pick<Batch, "steps" | "domains">,
  { at, input, thenEnd, endsMidLine, files, writes }: CaseSetup,
  { load, program, supervisor, caseMs, wallMs, meter, endsAtDraw }: PlainSetting,
): Promise<{ seen: Observation; reported: Reported }> {
  const words = argumentsOf(steps[0]?.expression, inputsAt(domains, at)).flat().map(String);
  const run = (typesAllAtOnce: boolean | undefined): Promise<FullReport> =>
    supervisor.run({
      command: (folder) => program.command(folder, words, meter),
      programFiles: program.files,
      announcesReads: program.announcesReads,
      typesAllAtOnce,
      ...{ input, thenEnd, endsMidLine, files, writes, endsAtDraw },
      limits: {
        processorMs: caseMs + (program.startMs ?? START_MS),
        pauseMs: load.pauseMs,
        asleepMs: Math.max(load.pauseMs, wallMs),
        outputChars: load.outputBytes,
        memoryBytes: program.maxMemoryBytes ?? 2 * load.memoryBytes + PLATFORM_BYTES,
      },
    });
  const first = await run(program.readsInChunks && thenEnd);
  const tookOneLineForAll = program.readsInChunks && !first.stopped && first.read === 1 && (input?.length ?? 0) > 1;
  const report = tookOneLineForAll ? await run(true) : first;
  const reported = program.reportedIn?.(report) ?? {};
  const isTooLong = Object.values(report.files ?? {}).some((text) => text && text.length > load.outputBytes);
  const stopped = report.stopped ?? (isTooLong ? ({ kind: "output" } as const) : undefined);
  const found = program.problemIn(report);
  // A memory fault that the program outlived is the likely cause of a limit that it then reached.
  const problem = stopped ? (found?.survived ? { ...found, survived: undefined } : stopped) : found;
  const isWhole = !found || found.survived;
  const { exitText, errors = reported.errors ?? report.errors } = (isWhole && program.exitTextIn?.(report)) || {};
  const seen: Observation = {
    values: [null],
    out: report.out || undefined,
    read: report.read || undefined,
    sawEnd: report.sawEnd || undefined,
    err: (isWhole && errors.slice(0, MAX_ERROR_CHARS)) || undefined,
    exit: (isWhole && report.exit) || undefined,
    exitText,
    files: isTooLong ? undefined : report.files,
    drewAt: report.drewAt,
    problems: problem && [{ step: 0, ...problem }],
  };
  return { seen, reported };
}
