import { Mistake } from "./errors.ts";
import { TYPED_END, TYPED_START } from "./protocol.ts";

const TYPED = new RegExp(`${TYPED_START}(.*)${TYPED_END}`, "g");

/** Turns `Again? <<yes>>` into the form that a runner reports. */
export function parseTranscript(text: string): string {
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => {
      const marked = line.replace(/<<(.*)>>\s*$/, `${TYPED_START}$1${TYPED_END}`);
      if (marked === line && /<<[^<>]*>>/.test(line)) {
        throw new Mistake(`In the line "${line}", text follows the answer. An answer ends its line, since Enter does.`);
      }
      return `${marked}\n`;
    });
  return lines.join("");
}

export function writeTranscript(output: string): string {
  return output.replace(TYPED, "<<$1>>");
}

/** As a terminal shows it. */
export function onScreen(output: string): string {
  return output.replace(TYPED, "$1");
}

/** What the program itself printed. */
export function withoutTyping(output: string): string {
  return output.replace(new RegExp(`${TYPED.source}\n`, "g"), "");
}

export function typedIn(output: string): string[] {
  return [...output.matchAll(TYPED)].map(([, answer]) => answer ?? "");
}

/** Changes what was printed, but not what was typed or what already has the new wording. */
export function reword(output: string, changes: [from: string, to: string][]): string {
  if (changes.length === 0) return output;
  const wording = new Map([...changes.map(([, to]): [string, string] => [to, to]), ...changes]);
  const choices = [...wording.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(
    [TYPED.source.replace(/[()]/g, ""), ...choices.map((text) => text.replace(/[^\w\s]/g, "\\$&"))].join("|"),
    "g",
  );
  return output.replace(pattern, (found) => wording.get(found) ?? found);
}
