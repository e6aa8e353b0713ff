import { parseObservation } from "../../model/protocol.ts";
import { hasTag, type Thrown } from "../../model/values.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** With these the reference has gone on without the numbers or lines that it needed, where another language stops. */
const NONSENSE = /NaN|Infinity|undefined/;

/** Whether what the reference did in a made-up case is by design, so that a student can be asked to do the same. */
export function isMeantAnswer(line: string, vocabulary: Vocabulary): boolean {
  if (NONSENSE.test(line)) return false;
  if (!line.includes('"thrown"')) return true;
  return parseObservation(line).values.every((value) => !hasTag(value, "thrown") || isDeliberate(value, vocabulary));
}

/** The reference names the exception's class itself, and the message is one of its own texts. */
function isDeliberate({ thrown: [name = ""], message }: Thrown, { texts, words }: Vocabulary): boolean {
  return words.includes(name) && (!message || texts.some((text) => text.trim().length > 2 && message.includes(text)));
}
