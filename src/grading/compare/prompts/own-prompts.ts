import { TYPED_END } from "../../../model/protocol.ts";
import { gist } from "../lines.ts";
import type { TextComparison } from "../text.ts";

const AFTER_ANSWER = new RegExp(`(?<=${TYPED_END}\n)`);

/** The expected output with the student's own prompts up to the first wrong line, so that a report marks nothing that was free. */
export function withOwnPrompts({ expected, expectedLine, actualLine }: TextComparison, actual: string): string {
  const [wanted = [], printed = []] = [expected, actual].map((text) => text.split(AFTER_ANSWER));
  const isFree = (exchange = "", wrongLine = ""): boolean =>
    exchange.endsWith(`${TYPED_END}\n`) && !(gist(wrongLine) && gist(exchange).includes(gist(wrongLine)));
  const free = wanted.findIndex((exchange, at) => !isFree(exchange, expectedLine) || !isFree(printed[at], actualLine));
  return free < 0 ? expected : [...printed.slice(0, free), ...wanted.slice(free)].join("");
}
