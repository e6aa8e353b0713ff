import type { Batch, BatchEnd, MethodKey } from "../model/protocol.ts";

/** Every submission is sent the same large lists and mostly answers with the same lines, so each is spelt once. */
const spelt = new WeakMap<object, string>();

function once(value: object, spell: () => string): string {
  if (!spelt.has(value)) spelt.set(value, spell());
  return spelt.get(value) ?? "";
}

/** The request for a batch. Adds to `taught` the stand-ins whose answers it carries. */
export function encode({ domains, standIns, ...rest }: Batch, taught: Set<MethodKey>): string {
  const json = (value: object): string => once(value, () => JSON.stringify(value));
  const entries = Object.entries(standIns ?? {}).map(([key, { answers, ...standIn }]) => {
    const lesson = answers && !taught.has(key) ? `"answers":${json(answers)},` : "";
    taught.add(key);
    return `${JSON.stringify(key)}:{${lesson}${JSON.stringify(standIn).slice(1)}`;
  });
  const stoodIn = standIns ? `"standIns":{${entries.join()}},` : "";
  return `{"run":{"domains":[${domains.map(json).join()}],${stoodIn}${JSON.stringify(rest).slice(1)}}`;
}

/** The end of a reply that holds exactly these lines. */
export function endAfter(lines: string[], reply: string): BatchEnd | undefined {
  const text = once(lines, () => `${lines.join("\n")}\n.`);
  return reply.slice(0, text.length) === text ? (JSON.parse(reply.slice(text.length)) as BatchEnd) : undefined;
}
