import pLimit from "p-limit";
import type { Toolchains } from "../toolchains.ts";

/** Every piece of work has ended before an error is thrown, so that no process outlives the audit. */
export async function eachAtOnce<T, R>(all: T[], { jobs }: Toolchains, work: (one: T) => Promise<R>): Promise<R[]> {
  const limit = pLimit(jobs);
  const turns = all.map((one) => limit(() => work(one)));
  await Promise.allSettled(turns);
  return Promise.all(turns);
}
