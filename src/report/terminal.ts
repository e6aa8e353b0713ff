import picocolors from "picocolors";
import wrapAnsi from "wrap-ansi";
import { printableBlock } from "./printable.ts";

export type Paint = ReturnType<typeof picocolors.createColors>;

export function paintFor(colour: boolean): Paint {
  return picocolors.createColors(colour);
}

/** Safe lines of at most `width` columns, where the words allow it. Spaces inside a line stay as they are. */
export function wrap(text: string, width: number): string[] {
  return verbatim(text).flatMap((paragraph) =>
    wrapAnsi(paragraph, width, { trim: false })
      .split("\n")
      .map((line, at, all) => {
        const started = at > 0 ? line.trimStart() : line;
        return at < all.length - 1 ? started.trimEnd() : started;
      }),
  );
}

/** Safe lines that keep their layout. A tab becomes one space, which is how javac counts it when it places a caret. */
export function verbatim(text: string): string[] {
  return printableBlock(text.trimEnd()).replaceAll("\t", " ").split("\n");
}

export function indent(lines: string[], first: string, rest = " ".repeat(first.length)): string[] {
  return lines.map((line, i) => (line === "" ? "" : (i === 0 ? first : rest) + line));
}

/** Blocks of lines with an empty line between them; empty blocks vanish. */
export function joinBlocks(blocks: string[][]): string {
  const filled = blocks.filter((block) => block.length > 0);
  return `${filled.map((block) => block.join("\n")).join("\n\n")}\n`;
}

export function clipped(line: string, room: number): string {
  const characters = [...line];
  return characters.length > room ? `${characters.slice(0, room - 1).join("")}…` : line;
}
