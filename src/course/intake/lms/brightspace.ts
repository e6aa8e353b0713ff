import type { Entry } from "../entry.ts";
import { type Piece, uploadsNamed } from "./piece.ts";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/** In any language, the date is the part with a year and, after it, a time. */
const ANY_DATE = /\b20\d\d\b.*\d/;
const ENGLISH_DATE =
  /^(?:(?<month>[a-z]+)\.? (?<day>\d\d?)|(?<dayFirst>\d\d?) (?<monthSecond>[a-z]+)\.?),? (?<year>\d{4}),? (?<hour>\d\d?)[: ]?(?<minute>\d\d) ?(?<half>[ap]m)?$/;

/** `<user id>-<folder id> - <name> - <date>`, then a folder or ` - <file>`. */
export function brightspacePieces(entries: Entry[]): Piece[] {
  return entries.flatMap((entry): Piece[] => {
    const [, id, separator, rest] = /^(\d+)-\d+( - |_-_)(.+)$/s.exec(entry.name) ?? [];
    if (!id || !separator || !rest) return [];
    const parts = rest.split(separator);
    const spaced = parts.map((part) => part.replace(/[\s_]+/g, " "));
    const dateAt = spaced.findIndex((part, index) => index > 0 && ANY_DATE.test(part.slice(0, 60)));
    const attempt = spaced[dateAt];
    if (!attempt) return [];
    const content = uploadsNamed(entry, parts.slice(dateAt + 1).join(separator));
    return [{ entry, id, name: spaced.slice(0, dateAt).join(" "), content, attempt, submittedAt: isoTime(attempt) }];
  });
}

/** `Sep 15, 2026 905 PM` is `2026-09-15T21:05:00`. */
function isoTime(date: string): string | undefined {
  const { month, day, dayFirst, monthSecond, year, hour, minute, half } =
    ENGLISH_DATE.exec(date.toLowerCase())?.groups ?? {};
  const monthNumber = MONTHS.indexOf((month ?? monthSecond ?? "").slice(0, 3)) + 1;
  if (monthNumber === 0) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  const padded = (value: number) => String(value).padStart(2, "0");
  return `${year}-${padded(monthNumber)}-${padded(Number(day ?? dayFirst))}T${padded(hours)}:${minute}:00`;
}
