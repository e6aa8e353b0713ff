import * as z from "zod";
import { RULES } from "../../model/decision.ts";
import type { DoubtKind } from "../../model/doubt.ts";
import { CONCERN_WORDS } from "../../report/concerns.ts";
import { clockIn, parseDuration, parseTime } from "./time.ts";

export const REASON = "Say why: the student sees it in the feedback.";

/** Points, or a percentage of the assignment's maximum. */
export interface Amount {
  value: number;
  percent: boolean;
}

/** Text that `parse` turns into a value, or into the fix. */
function textAs<T>(parse: (typed: string) => T | string): z.ZodType<T> {
  return z.string().transform((typed, context) => {
    const parsed = parse(typed);
    if (typeof parsed !== "string") return parsed;
    context.addIssue(String(parsed));
    return z.NEVER;
  });
}

const amount = textAs<Amount>((typed) => {
  const [, digits, unit] = /^\+?(\d*\.?\d+|\d+,\d\d?)\s*(%|percent|points?|pts?)?$/i.exec(typed.trim()) ?? [];
  if (digits === undefined) return "Write points, like 2.5, or a share of the maximum, like 10%, with no minus sign.";
  return { value: Number(digits.replace(",", ".")), percent: /%|percent/i.test(unit ?? "") };
});

const days = textAs<number>((typed) => {
  const [, digits] = /^(\d+)\s*(days?)?$/i.exec(typed.trim()) ?? [];
  return digits === undefined ? "Write a whole number of days, like 2." : Number(digits);
});

const latePolicy = z.strictObject({
  due: textAs(parseTime),
  timeZone: textAs((name) => clockIn(name) ?? "Name a zone like America/New_York or Europe/Berlin.").optional(),
  grace: textAs<number>((typed) => parseDuration(typed) ?? "Write it with its unit, like 15 minutes.").optional(),
  perDay: amount,
  cap: amount.optional(),
  flaggedDays: days.optional(),
});

const words = z.string().trim().min(1, "Write something here, or remove the key.");
const kinds = Object.keys(CONCERN_WORDS) as DoubtKind[];

const change = z.strictObject({
  add: amount.optional(),
  take: amount.optional(),
  set: amount.optional(),
  waive: z.string().trim().toLowerCase().optional(),
  extend: textAs((typed) => {
    const time = parseDuration(typed) ?? parseTime(typed);
    return typeof time === "string" ? `It must be a length, like 2 days, or the new due time. ${time}` : time;
  }).optional(),
  daysLate: days.optional(),
  award: z.record(z.string(), amount, "Name the item with its points, like award: { style: 4 }.").optional(),
  comment: words.optional(),
  remark: words.optional(),
  accept: z.enum(kinds, `Use one of: ${kinds.join(", ")}.`).optional(),
  salvage: z.literal(true, "Write salvage: true, or remove the change.").optional(),
  grade: words.optional(),
  sameAs: words.optional(),
  includesComments: z.boolean().optional(),
  aboveMax: z.boolean().optional(),
  file: words.optional(),
  line: z.int().min(1, "Lines count from 1.").optional(),
  name: words.optional(),
  reason: z.string(REASON).trim().min(1, REASON).optional(),
  handIn: words.optional(),
  decided: z.iso.datetime("The marking page writes this time. Remove the key.").optional(),
  replaces: words.optional(),
  group: words.optional(),
});

const comment = z.strictObject({
  item: words,
  take: z.number().min(0, "Write the points that it takes off, with no minus sign.").default(0),
  text: words,
  order: z.number().optional(),
});

const ruling = z.strictObject({
  rule: z.enum(RULES, `Use one of: ${RULES.join(", ")}.`),
  about: z.string().optional(),
});

export const adjustmentsSchema = z.strictObject({
  formatVersion: z.literal(1, "This version of rollgrade reads format 1.").optional(),
  late: latePolicy.nullish(),
  comments: z.record(z.string(), comment).nullish(),
  rulings: z.record(z.string(), ruling).nullish(),
  students: z.record(z.string(), z.array(change, "Give a change, such as add: 2, and its reason.")).nullish(),
});

export type LatePolicy = z.infer<typeof latePolicy>;
export type Change = z.infer<typeof change>;

export function pointsOf({ value, percent }: Amount, maxScore: number): number {
  return percent ? (value * maxScore) / 100 : value;
}
