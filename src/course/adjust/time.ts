const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

/** A date and time as someone wrote it. */
export interface Time {
  /** What a clock on the wall showed, counted as if that clock were in UTC. */
  wallMs: number;
  /** How far that clock is ahead of UTC, where that was said. */
  offsetMs?: number;
}

const EXAMPLE = "Write it like 2026-03-06 23:59.";
const MONTHS = "january february march april may june july august september october november december".split(" ");
const UNITS = Object.entries({
  minutes: MINUTE_MS,
  hours: DAY_MS / 24,
  hrs: DAY_MS / 24,
  days: DAY_MS,
  weeks: 7 * DAY_MS,
});
const CLOCK = /(?<=[\st,])(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:([ap])\.?m\.?)?| ?([ap])\.?m\.?)/;
const ZONE = /^(z|utc|gmt|(utc|gmt)?[+-]\d\d?(:?\d\d)?)$/;

/**
 * Reads a time as people and LMSs write it, or returns the fix.
 * A time stands for the last second of what it names: 23:59 includes 23:59:30, and a date includes its evening.
 */
export function parseTime(typed: string): Time | string {
  const text = typed.trim().toLowerCase().replace(/\s+/g, " ");
  const clock = CLOCK.exec(text);
  const dayMs = parseDate(clock ? text.slice(0, clock.index).replace(/( at |(?<=\d)t)$/, "") : text);
  if (typeof dayMs === "string") return dayMs;
  if (!clock) return { wallMs: dayMs + DAY_MS - 1000 };

  const [hour, minute, second] = [Number(clock[1]), Number(clock[2] ?? 0), Number(clock[3] ?? 59)];
  const half = clock[4] ?? clock[5];
  if (hour > (half ? 12 : 23) || minute > 59 || second > 59) return `There is no such time of day. ${EXAMPLE}`;
  const hourOfDay = half ? (hour % 12) + (half === "p" ? 12 : 0) : hour;
  const wallMs = dayMs + (hourOfDay * 60 + minute) * MINUTE_MS + second * 1000;

  const zone = text.slice(clock.index + clock[0].length).trim();
  if (zone === "") return { wallMs };
  if (!ZONE.test(zone))
    return `Leave out "${zone.toUpperCase()}", and name the zone under late, like timeZone: America/New_York.`;
  return { wallMs, offsetMs: offsetMsIn(zone) };
}

/** Milliseconds, from such as `2 days` or `15 min`. */
export function parseDuration(typed: string): number | undefined {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([a-z]+)$/.exec(typed.trim().toLowerCase().replace("mins", "min")) ?? [];
  const found = unit && UNITS.find(([name]) => name.startsWith(unit));
  return found ? Number(amount) * found[1] : undefined;
}

/** A reader of the clocks in an IANA zone; absent if there is no such zone. */
export function clockIn(timeZone: string): ((utcMs: number) => number) | undefined {
  try {
    const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    return (utcMs) => utcMs + offsetMsIn(format.format(utcMs));
  } catch {
    return undefined;
  }
}

function offsetMsIn(text: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?)(?::?(\d\d))?$/.exec(text) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
}

function parseDate(text: string): number | string {
  const fields = text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*/, "").replace(/(?<=\d)(st|nd|rd|th)\b/, "");
  const words = fields.match(/[a-z]+/g) ?? [];
  const numbers = (fields.match(/\d+/g) ?? []).map(Number);
  const year = numbers.find((number) => number >= 1000);
  const [first = 0, second = 0] = numbers.filter((number) => number !== year);
  if (year === undefined || year > 9999 || words.length > 1 || words.length + numbers.length !== 3) return EXAMPLE;

  const [word] = words;
  if (word) return dayOf(year, MONTHS.findIndex((month) => word.length >= 3 && month.startsWith(word)) + 1, first);
  if (numbers[0] === year || second > 12 || first === second) return dayOf(year, first, second);
  if (first > 12) return dayOf(year, second, first);
  const written = (month: number, day: number): string =>
    [year, month, day].map((n) => `${n}`.padStart(2, "0")).join("-");
  return `The day and the month could be either way round. Write ${written(first, second)} or ${written(second, first)}.`;
}

function dayOf(year: number, month: number, day: number): number | string {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day
    ? date.getTime()
    : `There is no such date. ${EXAMPLE}`;
}
