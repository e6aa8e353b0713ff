import { writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { messageOf } from "../../model/errors.ts";
import { WorkingFolder } from "./folder.ts";
import type { Job, Report } from "./protocol.ts";
import { supervise } from "./supervise.ts";

const HEARTBEAT_MS = 250;

const folder = new WorkingFolder();
let isBusy = false;
setInterval(() => isBusy && send(""), HEARTBEAT_MS);

for await (const line of createInterface({ input: process.stdin })) {
  isBusy = true;
  const report = await run(JSON.parse(line) as Job).catch((error: unknown) => ({
    failure: messageOf(error),
    restart: true,
  }));
  isBusy = false;
  send(JSON.stringify(report));
  if (report.restart) break;
}
endAll();

async function run(job: Job): Promise<Report> {
  folder.fill(job);
  const report = await supervise(job, folder.path);
  if (report.restart) return report;
  const files = job.writes && folder.textsOf(job.writes, job.limits.outputChars);
  const collected = job.collects ? folder.everything() : undefined;
  return { ...report, files, collected, restart: !folder.empty() };
}

/** The harness may be gone, or slow to read. */
function send(line: string): void {
  const bytes = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < bytes.length; ) {
    try {
      sent += writeSync(1, bytes, sent);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") endAll();
    }
  }
}

/** The harness gives the supervisor a process group of its own, and one signal to that outruns any forking. */
function endAll(): never {
  if (process.platform !== "win32") process.kill(0, "SIGKILL");
  process.exit();
}
