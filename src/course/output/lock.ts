import { randomUUID } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { UsageError } from "../../model/errors.ts";
import { digest } from "../../support/digest.ts";
import { writeFailure } from "../../support/files.ts";
import { isRunning, untilExit } from "../../support/leftovers.ts";

/** `grading` and `reports` both write the reports. `decisions` writes only the adjustments, and may run beside either. */
export type Purpose = "grading" | "reports" | "decisions";

const LOCK_NAME = /^\.rollgrade-lock-(?<machine>\w+)-(?<pid>\d+)-(?:(?<purpose>[a-z]+)-(?<time>\d{13,})-)?/;
const LOOK_AGAIN_MS = 40;
/** A lock that stays this long may be a dead one, whose process id is in use again or is another machine's. */
const PATIENCE_MS = 120_000;
/** Allows for the clock's steps, when a lock's time is compared with the start of this process. */
const SLACK_MS = 100;

/**
 * Waits for the folder, and has it until the returned function is called. Each run announces itself in a file of its own
 * and then looks for others, so clearing a killed run's lock can never remove that of a living one.
 */
export async function lockFolder(folder: string, purpose: Purpose): Promise<() => void> {
  const firstSeen = new Map<string, number>();
  for (;;) {
    const own = `.rollgrade-lock-${thisMachine()}-${process.pid}-${purpose}-${Date.now()}-${randomUUID()}`;
    const release = announce(folder, own);
    const rivals = livingLocks(folder).filter((name) => name !== own && isRival(purposeOf(name), purpose));
    if (rivals.length === 0) return release;
    release();
    for (const name of rivals) {
      const waited = Date.now() - (firstSeen.get(name) ?? Date.now());
      const isGrading = purposeOf(name) === "grading";
      // A run that is only waiting for its turn has another lock at each look, so it is never seen twice.
      if (isGrading && purpose === "grading" && firstSeen.has(name)) throw takenBy(folder, name);
      // A class may take long to grade, and a living process on this machine will end its turn.
      if (waited > PATIENCE_MS && !(isGrading && name.includes(thisMachine()))) throw takenBy(folder, name);
      if (!firstSeen.has(name)) firstSeen.set(name, Date.now());
    }
    // Two that met must not meet again.
    await setTimeout(LOOK_AGAIN_MS * (0.5 + Math.random()));
  }
}

function takenBy(folder: string, name: string): UsageError {
  const message = `Another run of rollgrade is writing to ${folder}. Wait for it to end.`;
  return new UsageError(`${message} If there is none, delete ${join(folder, name)}.`);
}

function announce(folder: string, name: string): () => void {
  try {
    writeFileSync(join(folder, name), "");
  } catch (error) {
    throw writeFailure(folder, error);
  }
  return untilExit({ path: join(folder, name) }).tidy;
}

function purposeOf(lockName: string): string {
  return LOCK_NAME.exec(lockName)?.groups?.purpose ?? "grading";
}

function isRival(one: string, other: string): boolean {
  return (one === "decisions") === (other === "decisions");
}

/** Also clears away the locks of runs that were killed. */
function livingLocks(folder: string): string[] {
  const locks = readdirSync(folder).filter((name) => LOCK_NAME.test(name));
  const living = locks.filter(mayBeHeld);
  for (const name of locks) if (!living.includes(name)) rmSync(join(folder, name), { force: true });
  return living;
}

function mayBeHeld(lockName: string): boolean {
  const { machine, pid, time = 0 } = LOCK_NAME.exec(lockName)?.groups ?? {};
  if (machine !== thisMachine()) return true;
  // A killed run may have had this process's id, as happens in a container. Its locks are older than this process.
  if (Number(pid) === process.pid) return Number(time) > Date.now() - process.uptime() * 1000 - SLACK_MS;
  return isRunning(Number(pid));
}

function thisMachine(): string {
  return digest(hostname()).slice(0, 8);
}
