import { randomUUID } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { UsageError } from "../../model/errors.ts";
import { digest } from "../../support/digest.ts";
import { isRunning, untilExit } from "../../support/leftovers.ts";

const LOCK_NAME = /^\.rollgrade-lock-(?<machine>\w+)-(?<pid>\d+)-/;
/** A killed run may have had this process's id, as happens in a container. */
const heldHere = new Set<string>();

/**
 * Takes the folder until the returned function is called. Each run announces itself in a file of its own and then
 * looks for others, so clearing a killed run's lock can never remove that of a living one.
 */
export function lockFolder(folder: string): () => void {
  const own = `.rollgrade-lock-${thisMachine()}-${process.pid}-${randomUUID()}`;
  writeFileSync(join(folder, own), "");
  heldHere.add(own);
  const release = untilExit(() => {
    heldHere.delete(own);
    rmSync(join(folder, own), { force: true });
  });
  for (const other of readdirSync(folder).filter((name) => name !== own && LOCK_NAME.test(name))) {
    if (mayBeHeld(other)) {
      release();
      throw new UsageError(
        `Another run of rollgrade is writing to ${folder}. Wait for it to end. If there is none, delete ${join(folder, other)}.`,
      );
    }
    rmSync(join(folder, other), { force: true });
  }
  return release;
}

function mayBeHeld(lockName: string): boolean {
  const { machine, pid } = LOCK_NAME.exec(lockName)?.groups ?? {};
  if (machine !== thisMachine()) return true;
  if (Number(pid) === process.pid) return heldHere.has(lockName);
  return isRunning(Number(pid));
}

function thisMachine(): string {
  return digest(hostname()).slice(0, 8);
}
