import type { Entry } from "../entry.ts";
import { type Piece, uploadsNamed } from "./piece.ts";

const PATTERN = /^(?<name>.*?)_(?:(?<number>\d*)_)?assignsubmission_(?<plugin>[a-z]+)(?:_(?<file>.*))?$/s;

/** `<name>_<participant number>_assignsubmission_<plugin>`, then a folder or `_<file>`. */
export function moodlePieces(entries: Entry[]): Piece[] {
  return entries.flatMap((entry): Piece[] => {
    const { name, number, plugin, file } = PATTERN.exec(entry.name)?.groups ?? {};
    // The default group has a name and no number.
    const id = number || name;
    if (!id) return [];
    return [{ entry, id, name, content: plugin === "file" ? uploadsNamed(entry, file) : { kind: "typed" } }];
  });
}
