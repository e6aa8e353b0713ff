import { type Edit, NO_HAND_IN, type WrittenChange } from "../../model/decision.ts";
import type { DoubtKind } from "../../model/doubt.ts";
import { itemOf, pendingPointsOf, type Result, roundPoints } from "../../model/result.ts";
import { ownConcerns } from "../../report/concerns.ts";
import { type Finding, findingsOf, placeOf } from "../../report/findings.ts";
import type { Mistake } from "../../report/mistakes.ts";
import type { Page } from "../../report/page/context.ts";
import { isAboutPending, pendingItems } from "../../report/waiting.ts";
import { count, markOf } from "../../report/wording.ts";
import { groupBy } from "../../support/group-by.ts";
import type { StudentState } from "../protocol.ts";
import { adding, removing } from "./connection.ts";
import { type Field, type Offer, reasonField } from "./controls.tsx";

/** These are settled by keeping a decision or taking it back, and cannot be accepted. */
const ABOUT_DECISIONS: DoubtKind[] = ["stale-decision", "unused-decision", "markers-disagree"];
const WAIVER_KEYS = "w23456789";

/** The decisions that make sense for one student. */
export function offersFor({ result, decisions, alternatives }: StudentState, page: Page): Offer[] {
  const kinds = [...new Set(ownConcerns(result).map(({ kind }) => kind))];
  const pending = hasGivenMark(result) ? [] : pendingItems(result);
  const unacceptable = ownConcerns(result).flatMap((doubt) => (isAboutPending(doubt, result) ? doubt.kind : []));
  const acceptable = kinds.filter((kind) => !ABOUT_DECISIONS.includes(kind) && !unacceptable.includes(kind));
  const settling = (key: string | undefined, label: string, items: string[], share: string): Offer => {
    return { key, label, edits: () => items.map((item) => adding(result, { award: { [item]: share } })) };
  };
  const waiting = count(pendingPointsOf(result), "point");
  const stale = decisions.filter(({ standing, change }) => standing === "stale" && !change.accept);
  const has = (kind: string): boolean => result.adjustments.some((adjustment) => adjustment.kind === kind);
  const offer = (key: string | undefined, label: string, fields: Field[], change: WrittenChange = {}): Offer => {
    return { key, label, fields, edits: (answers) => [adding(result, { ...change, ...answers })] };
  };
  const points = (name: string, label: string, value?: number | null): Field => ({
    name,
    label,
    value: value ?? "",
    kind: "points",
  });
  return [
    acceptable.length > 0 && {
      key: "a",
      label: "Accept",
      edits: () => acceptable.map((accept) => adding(result, { accept })),
    },
    pending.length > 0 && settling("y", `Give the ${waiting} undecided`, pending, "100%"),
    pending.length > 0 && settling("x", "Withhold them", pending, "0%"),
    ...(pending.length > 1 ? pending : []).map((item) => settling(undefined, `Give those of ${item}`, [item], "100%")),
    stale.length > 0 && {
      key: "k",
      label: "Keep the old decisions",
      edits: () => stale.flatMap((it) => [removing(result, it), adding(result, it.renewed ?? it.change)]),
    },
    stale.length > 0 && {
      key: "d",
      label: "Drop the old decisions",
      edits: () => stale.map((it) => removing(result, it)),
    },
    offer("s", "Set a mark", [points("set", `Mark out of ${result.maxScore}`, result.score), reasonField()]),
    canBeSalvaged(result) &&
      offer(
        "t",
        `Take the salvaged mark, ${result.salvage?.score}`,
        [reasonField("Only a small mistake stopped it.")],
        {
          salvage: true,
        },
      ),
    ...(has("grade") ? [] : alternatives).map(({ file, result: other }, i) =>
      offer(
        i === 0 ? "g" : undefined,
        `Grade ${page.masked(file, result)}, for ${markOf(other)}`,
        [reasonField("It is the finished version.")],
        { grade: file },
      ),
    ),
    ...[...waivable(result)].map(([item, faults], i) =>
      offer(WAIVER_KEYS[i], `Waive ${item}, +${lostTo(faults)}`, [reasonField("Not charged.")], { waive: item }),
    ),
    !hasGivenMark(result) &&
      result.adjustments.some(({ kind, points }) => kind === "late" && points < 0) &&
      offer("l", "Waive lateness", [reasonField()], { waive: "late" }),
    kinds.includes("late") &&
      offer("l", "Give the days late", [
        { name: "daysLate", label: "Days", kind: "whole" },
        reasonField("By the LMS's time."),
      ]),
    result.score !== null && offer("+", "Add points", [points("add", "Points"), reasonField()]),
    result.score !== null && offer("-", "Take points", [points("take", "Points"), reasonField()]),
    {
      key: "p",
      label: "Give a partner's mark",
      fields: partnerFields(page),
      edits: (answers: Record<string, string>) => [adding(result, withRealPartner(answers, page))],
    },
  ].filter((it) => it !== false && it !== undefined);
}

/** The decisions for all who make one mistake. Those whose mark is set, a partner's, or waived already are left out. */
export function offersForAll(mistake: Mistake): { offers: Offer[]; takers: Result[] } {
  const { students, item } = mistake;
  const takers = [...students].filter(([result, [fault]]) => {
    return !hasGivenMark(result) && !result.adjustments.some(({ item }) => fault && item === fault.item);
  });
  const toEach =
    (change: (result: Result, faults: Finding[]) => WrittenChange | undefined) =>
    (answers: Record<string, string>): Edit[] =>
      takers.flatMap(([result, faults]) => {
        const own = change(result, faults);
        return own ? adding(result, { ...own, ...answers, group: mistake.key }) : [];
      });
  const all = count(takers.length, "student");
  const salvageable = takers.filter(([result]) => canBeSalvaged(result));
  const offers: (Offer | false)[] = [
    takers.some(([, faults]) => faults.length > 0) && {
      key: "w",
      label: `Waive it for ${all}`,
      fields: [reasonField(`The class is not charged for this mistake in ${item}.`)],
      edits: toEach(waiverOf),
    },
    salvageable.length > 0 && {
      key: "t",
      label: `Take the salvaged mark for ${count(salvageable.length, "student")}`,
      fields: [reasonField("Only a small mistake stopped it.")],
      edits: toEach((result) => (canBeSalvaged(result) ? { salvage: true } : undefined)),
    },
    {
      key: "+",
      label: `Add points for ${all}`,
      fields: [{ name: "add", label: "Points", kind: "points" }, reasonField()],
      edits: toEach(() => ({})),
    },
    {
      key: "r",
      label: `Write to ${all}`,
      fields: [{ name: "remark", label: "Remark, which the students see", kind: "words" }],
      edits: toEach((_, [fault]) => {
        const place = fault && placeOf(fault);
        return { file: place?.file, line: place?.line };
      }),
    },
  ];
  return {
    offers: takers.length > 0 ? offers.filter((it) => it !== false) : [],
    takers: takers.map(([result]) => result),
  };
}

/** The decisions for a student who is not in the download. */
export function offersForAbsent(page: Page): Offer[] {
  const { absent, hidesNames } = page;
  const who: Field[] = [
    {
      name: "id",
      label: "Their id",
      choices: hidesNames ? [] : absent.map(({ id, name }) => ({ value: id, label: name })),
    },
    {
      name: "name",
      label: absent.length > 0 ? "Their name, if not in the gradebook" : "Their name",
      isOptional: absent.length > 0,
    },
  ];
  const edits = ({ id = "", name, ...answers }: Record<string, string>): Edit[] => {
    const change = {
      ...withRealPartner(answers, page),
      name: name || absent.find((row) => row.id === id)?.name || undefined,
    };
    return [adding({ id: page.find(id)?.id ?? id, fingerprint: NO_HAND_IN }, change)];
  };
  return [
    { label: "Give a mark", fields: [...who, { name: "set", label: "Mark", kind: "points" }, reasonField()], edits },
    { label: "Give a partner's mark", fields: [...who, ...partnerFields(page)], edits },
  ];
}

function partnerFields({ results, shown }: Page): Field[] {
  const choices = results.map(shown).map(({ id, name = id }) => ({ value: id, label: name }));
  return [{ name: "sameAs", label: "Partner's id", choices }, reasonField("You worked together.")];
}

/** While names are hidden, a partner is chosen by their made-up id. */
function withRealPartner(change: WrittenChange, { find }: Page): WrittenChange {
  return { ...change, sameAs: find(change.sameAs)?.id ?? change.sameAs };
}

/** Whether the mark was set, or is a partner's. That leaves nothing to award or to waive. */
export function hasGivenMark({ adjustments }: Result): boolean {
  return adjustments.some(({ kind }) => kind === "set" || kind === "sameAs");
}

/** With a `compile` deduction the mark is the salvaged one already, and what is left to decide is that deduction's waiver. */
function canBeSalvaged({ salvage, adjustments, deductions }: Result): boolean {
  const isTaken = adjustments.some(({ kind }) => kind === "salvage") || deductions.some(({ id }) => id === "compile");
  return salvage !== undefined && !isTaken;
}

/** The items and deductions that cost points and can be given back, those in doubt first. */
function waivable(result: Result): Map<string, Finding[]> {
  if (hasGivenMark(result)) return new Map();
  const inDoubt = ownConcerns(result).flatMap(({ checks = [] }) => checks.map(itemOf));
  const faults = findingsOf(result).faults.filter(
    ({ item, manual }) => !manual && !result.adjustments.some((it) => it.item === item),
  );
  return groupBy(
    faults.toSorted((a, b) => Number(inDoubt.includes(b.item)) - Number(inDoubt.includes(a.item))),
    ({ item }) => item,
  );
}

/** A waiver gives back a whole item, so a student who lost more of it to another mistake gets this one's points added. */
function waiverOf(result: Result, faults: Finding[]): WrittenChange | undefined {
  const item = faults[0]?.item;
  if (!item) return undefined;
  return lostTo(waivable(result).get(item) ?? []) === lostTo(faults)
    ? { waive: item }
    : { add: String(lostTo(faults)) };
}

function lostTo(faults: Finding[]): number {
  return roundPoints(faults.reduce((total, { lost }) => total + lost, 0));
}
