import { TYPED_START } from "../../../model/protocol.ts";

const PAUSE = /\b(press|hit|push|tap)\b.{0,20}\b(enter|return|key)\b/i;

/** An output without a last line such as "Press Enter to exit", which only keeps a window open, and that line. */
export function withoutClosingPause(output: string): [rest: string, pause?: string] {
  const lines = output.trimEnd().split("\n");
  const last = lines.findLastIndex((line) => line.trim() !== "" && !line.startsWith(TYPED_START));
  const [pause = ""] = lines[last]?.split(TYPED_START) ?? [];
  return PAUSE.test(pause) ? [`${lines.slice(0, last).join("\n")}\n`, pause] : [output];
}
