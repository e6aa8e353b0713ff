import type { Entry } from "../entry.ts";
import type { Piece } from "./piece.ts";

const ENDING = String.raw`(?:\d+_(?<file>.+)|(?:text|link)\.html)$`;
const ANONYMOUS = new RegExp(`^(?<late>LATE_)?(?<id>anon_[A-Za-z0-9]{5})_${ENDING}`, "s");
/** A group's name may end in a small number (`team_3`), which the two long ids after it tell from a user id. */
const NAME = String.raw`(?<name>[^\s.]*?(?:_\d{1,2}(?=_\d{3,}_\d{3,}_))?)`;
const NAMED = new RegExp(String.raw`^${NAME}_(?<late>LATE_|late_)?(?<id>\d+)_${ENDING}`, "s");

/** `<name>[_LATE]_<user id>_<attachment id>_<file>` */
export function canvasPieces(entries: Entry[]): Piece[] {
  const pieces = entries.flatMap((entry): Piece[] => {
    const { id, name, late, file } = (ANONYMOUS.exec(entry.name) ?? NAMED.exec(entry.name))?.groups ?? {};
    if (!id) return [];
    return [
      { entry, id, name, late: Boolean(late), content: file ? { kind: "upload", name: file } : { kind: "typed" } },
    ];
  });
  // Files named like `ann_2026_12_work.zip` fit the pattern too, but there many people share one number.
  const nameOf = new Map(pieces.map(({ id, name }) => [id, name]));
  return pieces.every(({ id, name }) => nameOf.get(id) === name) ? pieces : [];
}
