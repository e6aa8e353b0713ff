import { existsSync } from "node:fs";
import type { IsolationName } from "../../model/result.ts";
import type { Command } from "../process.ts";

/** All that a command may touch. */
export interface Bounds {
  /** What it may read and run, beyond the system's libraries. */
  reads: string[];
  /** The one folder that it may write, as it sees it. */
  scratch: string;
  scratchBytes: number;
}

/** A sandbox that an operating system offers. */
export interface SystemSandbox {
  name: IsolationName;
  /** Its name in messages. */
  title: string;
  platform: NodeJS.Platform;
  /** Where it puts a scratch folder that it makes, caps and removes by itself. */
  ownScratch?: string;
  /** Why it is not worth a trial on this machine. */
  lack(): string | undefined;
  confine(command: Command, bounds: Bounds): Command;
  /** What the user can do about it, given why it cannot be used. */
  fixFor(reason: string): string;
}

export function linuxLibraries(): string[] {
  return ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"].filter(existsSync);
}

export function isInside(path: string, folder: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}
