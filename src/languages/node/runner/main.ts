/** Holds one submission, runs the cases that the harness sends, and reports what happened. See run/protocol.ts. */
import { readSync, writeSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { caseCount, inputsAt } from "../../../model/domains.ts";
import type { Batch, BatchEnd, Load } from "../../../model/protocol.ts";
import { Case } from "./case.ts";
import { lockDown } from "./platform.ts";
import { realProcess } from "./real-process.ts";
import { runCase } from "./steps.ts";
import { Submission } from "./submission.ts";
import { earn, watch } from "./watchdog.ts";

const MAX_BATCH_CHARS = 16 << 20;
const { stringify, parse } = JSON;
let report = "";

// A runner lives for a fraction of a second, so inlining does not pay. Set here, a flag that Node drops does no harm.
setFlagsFromString("--no-turbo-inlining");
realProcess.on("uncaughtException", (error) => Case.latest?.explain(error));
realProcess.on("unhandledRejection", (error) => Case.latest?.explain(error));
lockDown();

await serve().catch((fault: Error) => writeSync(2, `rollgrade.runner: ${fault.stack}`));
realProcess.exit(0);

async function serve(): Promise<void> {
  let submission: Submission | undefined;
  for (const line of requests()) {
    const request = parse(line) as { load?: Load; run?: Batch };
    if (request.load) submission = new Submission(request.load);
    const end = request.run && submission ? await runBatch(submission, request.run) : { entered: [] };
    send(`.${stringify(end)}`);
  }
}

async function runBatch(submission: Submission, batch: Batch): Promise<BatchEnd> {
  const count = batch.cases?.length ?? caseCount(batch.domains);
  submission.standIns.begin(batch, (key) => batch.careful && send(`+${key}`));
  watch(batch, submission.load.memoryBytes, () => send(""));
  submission.isReusable = false;
  let sent = 0;
  for (let at = batch.from ?? 0; at < count; at++) {
    const setup = batch.cases?.[at] ?? { at };
    const now = new Case(setup, submission.load);
    await runCase(submission, batch, inputsAt(batch.domains, setup.at), now);
    if (sent > MAX_BATCH_CHARS) now.note("output");
    const line = stringify(now.describe(batch.showDraws));
    sent += line.length;
    earn(batch);
    report += `${line}\n`;
    if (batch.careful || report.length > 1 << 16) flush();
    if (now.endsBatch) break;
    submission.isReusable = Boolean(batch.mayShare) && now.problems.length === 0 && !now.inProgram;
  }
  const restart = Case.latest?.problems.some(({ kind }) => kind === "memory");
  return {
    entered: [...submission.standIns.entered],
    restart,
    shared: batch.mayShare,
    answers: submission.standIns.traced,
  };
}

/** Synchronous, so that the real streams never exist as objects that student code could reach. */
function* requests(): Generator<string> {
  for (let chunks: Buffer[] = []; ; ) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const length = readSync(0, chunk);
    if (length === 0) return;
    chunks.push(chunk.subarray(0, length));
    if (chunk[length - 1] !== 10) continue;
    yield Buffer.concat(chunks).toString();
    chunks = [];
  }
}

function send(line: string): void {
  report += `${line}\n`;
  flush();
}

function flush(): void {
  const bytes = Buffer.from(report);
  report = "";
  try {
    for (let at = 0; at < bytes.length; ) at += writeSync(1, bytes, at);
  } catch {
    // The harness is gone.
    realProcess.exit(1);
  }
}
