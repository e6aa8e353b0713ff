import type { Entry } from "../entry.ts";
import type { Piece } from "./piece.ts";

/** The names of a course's users by their Canvas ids, as its gradebook has them. */
export type CanvasUsers = Map<string, string>;

/** One way to read the name of an entry: `<name>[_LATE]_<user id>_<attachment id>_<file>`. */
export interface CanvasName {
  id: string;
  name?: string;
  late: boolean;
  /** Both are absent for a text or a link that was typed in. */
  attachment?: string;
  file?: string;
}

const ENDING = String.raw`(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$`;
const ANONYMOUS = new RegExp(`^(?<late>LATE_)?(?<id>anon_[A-Za-z0-9]{5})_${ENDING}`, "s");
const FROM_ID = new RegExp(String.raw`^(?<id>\d+)_${ENDING}`, "s");
const MIN_ID_LENGTH = 3;

export function canvasPieces(entries: Entry[], users?: CanvasUsers): Piece[] {
  const all = entries.map((entry) => ({ entry, readings: readingsOf(entry.name) }));
  const sure = all.flatMap(({ readings }) => (readings.length === 1 ? readings : []));
  const attachmentLengths = new Set(sure.map(({ attachment }) => attachment?.length));
  const pieces = all.flatMap(({ entry, readings }): Piece[] => {
    const likely = narrowed(readings, [
      ({ id }) => Boolean(users?.has(id)),
      ({ id, name }) => isNameOf(name, users?.get(id)),
      // A course has far more files than users, so a file's id is the larger.
      ({ id, attachment }) => id.length >= MIN_ID_LENGTH && Number(attachment ?? id) >= Number(id),
      ({ attachment }) => attachmentLengths.has(attachment?.length),
    ]);
    // A gradebook has ruled out that the first number is one student's, so the name is more likely a group's.
    const chosen = likely.at(users ? -1 : 0);
    if (!chosen) return [];
    const { id, name, late, file } = chosen;
    const ids = likely.map((reading) => reading.id).join(" or ");
    const doubt = likely.length > 1 ? `${entry.name} could be from user ${ids}, and was taken for ${id}.` : undefined;
    return [{ entry, id, name, late, doubt, content: file ? { kind: "upload", name: file } : { kind: "typed" } }];
  });
  // Files named like `ann_2026_12_work.zip` fit the pattern too, but there many people share one number.
  const nameOf = new Map(pieces.map(({ id, name }) => [id, name]));
  return pieces.every(({ id, name }) => nameOf.get(id) === name) ? pieces : [];
}

/** There are several if a group's name ends in a number, as `cs_101` does, or if the file's name begins with one. */
export function readingsOf(entryName: string): CanvasName[] {
  const anonymous = ANONYMOUS.exec(entryName)?.groups;
  if (anonymous) return [{ ...anonymous, id: anonymous.id ?? "", late: Boolean(anonymous.late) }];
  const readings = [...entryName.matchAll(/_/g)].flatMap(({ index }): CanvasName[] => {
    const [start, rest] = [entryName.slice(0, index), FROM_ID.exec(entryName.slice(index + 1))?.groups];
    const name = start.replace(/_(LATE|late)$/, "");
    return rest && !/[\s.]/.test(start) ? [{ ...rest, id: rest.id ?? "", name, late: name !== start }] : [];
  });
  // Canvas writes a name in lower case, so a late flag can only stand right before the user's id.
  return readings.filter(({ name }) => !name?.includes("_LATE_"));
}

/** Canvas writes a name in lower case, with nothing but its letters and digits, and in either order. */
export function isNameOf(written: string | undefined, name: string | undefined): boolean {
  const lettersOf = (text: string): string =>
    [
      ...text
        .normalize("NFC")
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]/gu, ""),
    ]
      .sort()
      .join("");
  return written !== undefined && name !== undefined && lettersOf(written) === lettersOf(name);
}

/** Applies each test in turn, unless it would leave nothing. */
function narrowed(readings: CanvasName[], tests: ((reading: CanvasName) => boolean)[]): CanvasName[] {
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), readings);
}
