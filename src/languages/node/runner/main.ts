/** Holds one submission, runs the cases that the harness sends, and reports what happened. See model/protocol.ts. */
import { writeSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { caseCount, inputsAt } from "../../../model/domains.ts";
import type { Batch, BatchEnd, Load } from "../../../model/protocol.ts";
import { realProcess } from "../guard/real-process.ts";
import { Case } from "./case.ts";
import { prepareFolder } from "./files.ts";
import { receive, send } from "./harness.ts";
import { lockDown } from "./platform.ts";
import { runCase } from "./steps.ts";
import { Submission } from "./submission.ts";
import { earn, watch } from "./watchdog.ts";

const MAX_BATCH_CHARS = 16 << 20;

// A runner lives for a fraction of a second, so inlining does not pay. Set here, a flag that Node drops does no harm.
setFlagsFromString("--no-turbo-inlining");
realProcess.on("uncaughtException", (error) => Case.latest?.explain(error));
realProcess.on("unhandledRejection", (error) => Case.latest?.explain(error));
lockDown();

await serve().catch((fault: Error) => writeSync(2, `rollgrade.runner: ${fault.stack}`));
realProcess.exit(0);

async function serve(): Promise<void> {
  let submission: Submission | undefined;
  for (let message = receive(); message; message = receive()) {
    const { load, run } = message as { load?: Load; run?: Batch };
    if (load) submission = new Submission(load);
    send(`.${JSON.stringify(run && submission ? await runBatch(submission, run) : { entered: [] })}`);
  }
}

async function runBatch(submission: Submission, batch: Batch): Promise<BatchEnd> {
  const { cases, domains, derived = [], state } = batch;
  const { standIns, load } = submission;
  const count = cases?.length ?? caseCount(domains);
  standIns.begin(batch);
  submission.meter.begin(batch.meter);
  watch(batch, load.memoryBytes, () => send(""));
  submission.isReusable = state === "continue" && submission.loaded;
  for (let n = batch.from ?? 0, sent = 0; n < count; n++) {
    const setup = cases?.[n] ?? { at: n };
    const now = new Case(setup, load);
    prepareFolder(setup.files);
    const inputs = [...inputsAt(domains, setup.at), ...derived.map((values) => values[setup.at] ?? null)];
    await runCase(submission, batch, inputs, now);
    if (sent > MAX_BATCH_CHARS) now.note("output");
    const line = JSON.stringify(now.describe(batch.showDraws));
    sent += line.length;
    earn(batch);
    send(line, Boolean(batch.careful));
    if (now.endsBatch) break;
    const isSpoilt = state === "mayShare" && (now.problems.length > 0 || now.inProgram);
    submission.isReusable = state !== undefined && submission.loaded && !isSpoilt;
  }
  return {
    entered: [...standIns.entered],
    restart: Case.latest?.problems.some(({ kind }) => kind === "memory"),
    shared: state === "mayShare",
    traced: standIns.traced && [...standIns.traced.values()],
    metered: batch.meter && submission.meter.reading(),
  };
}
