import { expect, test } from "vitest";
import { parseDuration, parseTime } from "./time.ts";

test.each([
  "2026-08-14 23:59",
  "2026-08-14T23:59:59.123456",
  "2026-08-14",
  "2026/8/14 23:59",
  "14.08.2026 23:59",
  "8/14/2026 11:59 PM",
  "14-Aug-2026 23:59",
  "14 August 2026, 11:59pm",
  "Friday, August 14th, 2026 at 11:59 p.m.",
])("reads %s as the end of that day", (typed) => {
  expect(parseTime(typed)).toEqual({ wallMs: Date.parse("2026-08-14T23:59:59Z") });
});

test.each([
  ["2026-03-06 12:30 am Z", "00:30", 0],
  ["2026-03-06 12pm UTC+2", "12:00", 120],
  ["2026-03-06T17:00-05:00", "17:00", -300],
  ["2026-03-06 17:00 +0530", "17:00", 330],
])("reads the hour and the offset of %s", (typed, clock, minutes) => {
  expect(parseTime(typed)).toEqual({ wallMs: Date.parse(`2026-03-06T${clock}:59Z`), offsetMs: minutes * 60_000 });
});

test.each([
  ["03/06/2026 23:59", "Write 2026-03-06 or 2026-06-03."],
  ["3/14/26", "Write it like"],
  ["March 6", "Write it like"],
  ["2026-03-06 23.59", "Write it like"],
  ["2026-02-30", "no such date"],
  ["6 Smarch 2026", "no such date"],
  ["2026-03-06 25:00", "no such time"],
  ["2026-03-06 23:59 EST", "timeZone"],
])("gives the fix for %s", (typed, fix) => {
  expect(parseTime(typed)).toContain(fix);
});

test("reads a length only with its unit", () => {
  const minutes = ["15 mins", "2h", "1.5 Days", "1 week"].map((typed) => parseDuration(typed) / 60_000);
  expect(minutes).toEqual([15, 120, 2160, 10_080]);
  expect(["15", "2 months"].map(parseDuration)).toEqual([undefined, undefined]);
});
