import { expect, test } from "vitest";
import * as sample from "../../../test/sample-results.ts";
import { concernsOf } from "../../report/concerns.ts";
import { parseYaml } from "../../support/yaml.ts";
import { firstAppliedOf } from "../carried-over.ts";
import { applyAdjustments, checkAdjustmentsFile, combine, tieToHandIns } from "./index.ts";

const read = (...texts) => combine(texts.map((text, i) => checkAdjustmentsFile(parseYaml(`${i}.yaml`, text))));
const changes = (...list) => `students:\n  student-01:\n${list.map((it) => `    - { ${it} }\n`).join("")}`;
const adjusted = (result, ...texts) => applyAdjustments([{ fingerprint: "new", ...result }], read(...texts))[0];
const outcome = (result) => [result.score, ...concernsOf(result).map(({ kind }) => kind)];
const NAMES = "comments: { names: { item: style, take: 2, text: Name them. } }\n";

test.each([
  [[], [51, "unmarked"]],
  [["award: { style: 4 }"], [55]],
  [["award: { Style: 50% }, reason: Why."], [53.5]],
  [["award: { style: 0 }"], [51]],
  [["comment: names"], [54]],
  [["comment: names, file: A.java, line: 1", "comment: names, file: A.java, line: 2"], [54]],
  [["award: { style: 1 }", "comment: names"], [51]],
  [["comment: names", "award: { style: 3 }, includesComments: true"], [54]],
  [["award: { style: 1 }", "award: { style: 2 }"], [53]],
  [["remark: Nice."], [51, "unmarked"]],
  [["set: 40, reason: Why."], [40]],
  [["award: { style: 5 }", "waive: flow, reason: Why."], [61]],
])("%j gives work of 51 with a manual item %j", (list, expected) => {
  expect(outcome(adjusted(sample.withStyle(sample.faulty()), NAMES + (list.length ? changes(...list) : "")))).toEqual(
    expected,
  );
});

test.each([
  ["add: 1, reason: Why.", [59, "undecided", 2]],
  ["waive: sort, reason: Why.", [58, "undecided", "unused-decision", 2]],
  ["award: { sort: 4 }", [60, undefined]],
  ["award: { sort: 3 }", [59, undefined]],
  ["award: { sort/bubble: 0 }", [58, undefined]],
  ["award: { sort: 100% }", [60, undefined]],
  ["award: { sort: 0% }", [58, undefined]],
  ["accept: undecided", [60, undefined]],
  ["set: 30, reason: Why.", [30, undefined]],
  ["award: { roll: 100% }, handIn: new", [58, "undecided", "unused-decision", 2]],
])("%s leaves work of 58 with 2 undecided points at %j", (change, expected) => {
  const result = adjusted(sample.undecided(), changes(change));
  expect([...outcome(result), result.pendingPoints]).toEqual(expected);
});

test("an award cannot take what an undecided item's other parts have earned", () => {
  expect(() => adjusted(sample.undecided(), changes("award: { sort: 1 }"))).toThrow(/from 2, .* to 4/);
});

test.each([
  ["award: { stile: 4 }", /0\.yaml:3: "stile" is not a manual item\. Did you mean "style"/],
  ["award: { roll: 1 }", /"roll" is not a manual item/],
  ["award: { style: 6 }", /above its maximum of 5/],
  ["comment: nmaes", /not under comments/],
  ["remark: Here., line: 3", /both file and line/],
  ["sameAs: student-01, reason: Why.", /has a partner's mark too/],
])("refuses %s", (change, message) => {
  expect(() => adjusted(sample.withStyle(sample.faulty()), changes(change))).toThrow(message);
});

test.each([
  [sample.salvageable(), "salvage: true, reason: Why.", [57]],
  [sample.salvageable(), "accept: salvage", [0]],
  [sample.notCompiling(), "salvage: true, reason: Why.", [0, "unused-decision"]],
  [sample.missing(), "set: 0, reason: Why.", [0]],
  [sample.missing(), "accept: missing", [0]],
  [sample.missing(), "accept: missing, handIn: old", [0, "missing"]],
  [
    sample.faulty(sample.doubting({ kind: "guard", message: "", checks: ["flow/goodbye"] })),
    "waive: flow, reason: Why.",
    [56],
  ],
  [sample.faulty({ review: ["Look."] }), "add: 1, reason: Why.", [52, "other"]],
  [sample.perfect(), "set: 7, reason: Why., handIn: old", [60, "stale-decision"]],
  [sample.perfect(), "set: 7, reason: Why., handIn: new", [7]],
])("a decision settles its own doubt, for its own hand-in (%#)", (result, change, expected) => {
  expect(outcome(adjusted(result, changes(change)))).toEqual(expected);
});

test("a mark that was typed holds only for the hand-in that it first met, and an addition for any", () => {
  const regrade = (text, fingerprint, remembered) => {
    const [adjustments, results] = [read(text), [sample.faulty({ fingerprint })]];
    const record = tieToHandIns(adjustments, results, remembered);
    return { record, outcome: outcome(applyAdjustments(results, adjustments)[0]) };
  };
  const typed = changes("set: 7, reason: Why.", "add: 1, reason: Why.");
  const first = regrade(typed, "old", {});
  const second = regrade(typed, "new", first.record);
  expect([first.outcome, second.outcome]).toEqual([[8], [52, "stale-decision"]]);
  expect(regrade(typed, "new", second.record).outcome).toEqual([52, "stale-decision"]);
  expect(regrade(typed.replace("Why.", "Still."), "new", second.record).outcome).toEqual([8]);
  const ofFirstRelease = sample.faulty({ sources: [], adjustments: [{ points: -44, reason: "" }] });
  const migrated = firstAppliedOf(undefined, [ofFirstRelease], [sample.faulty({ fingerprint: "new" })], read(typed));
  expect(regrade(typed, "new", migrated).outcome).toEqual([52, "stale-decision"]);
});

test("two markers' files count a shared change once, and a disagreement is a doubt", () => {
  const shared = "add: 1, reason: Why.";
  expect(outcome(adjusted(sample.faulty(), changes(shared), changes(shared, "add: 2, reason: More.")))).toEqual([54]);
  expect(outcome(adjusted(sample.faulty(), changes("set: 1, reason: A."), changes("set: 1, reason: B.")))).toEqual([1]);
  const disputed = adjusted(sample.faulty(), changes("set: 1, reason: A."), changes("set: 2, reason: B."));
  expect(outcome(disputed)).toEqual([2, "markers-disagree"]);
  expect(() => read(NAMES, NAMES.replace("2", "3"))).toThrow(/1\.yaml:1: 0\.yaml has another comment "names"/);
});

test("a partner follows the mark, but is not told the private reasons for it", () => {
  const text = `${changes("add: 2, reason: Private.")}  absent:\n    - { sameAs: student-01, name: Made Up, reason: A pair. }\n`;
  const [, partner] = applyAdjustments([sample.faulty()], read(text));
  expect([partner.id, partner.name, ...outcome(partner)]).toEqual(["absent", "Made Up", 53]);
  expect(JSON.stringify(partner)).not.toContain("Private");
});

test.each([
  [["set: 40", "add: 5", "set: 50"], 50],
  [["set: 0", "sameAs: partner"], 60],
  [["sameAs: partner", "set: 0"], 0],
  [["set: 0", "salvage: true"], 57],
  [["salvage: true", "take: 2", "sameAs: partner"], 58],
  [["salvage: true", "set: 7, handIn: old"], 57],
])("of %j the later word wins, for %d", (list, score) => {
  const results = [sample.salvageable({ fingerprint: "new" }), sample.perfect({ id: "partner" })];
  expect(applyAdjustments(results, read(changes(...list.map((it) => `${it}, reason: Why.`))))[0].score).toBe(score);
});

test.each(["", ", decided: 2026-03-06T10:00:00.000Z"])(
  "a decision (%s) that is changed in a copy of its file counts once",
  (more) => {
    const [copy, original] = [1, 2].map((points) => changes(`add: ${points}, reason: Why.${more}`));
    expect(outcome(adjusted(sample.faulty(), copy, original))).toEqual([53, "markers-disagree"]);
  },
);

test("no comment takes more than its item has left", () => {
  const { comments } = adjusted(sample.withStyle(sample.faulty()), NAMES.replace("2", "9") + changes("comment: names"));
  expect(comments.map(({ points }) => points)).toEqual([5]);
});

test("a partner's mark waits while the partner's does, and a partner who has left is a doubt", () => {
  const text = changes("sameAs: partner, reason: Why.");
  const [own] = applyAdjustments([sample.faulty(), sample.salvageable({ id: "partner" })], read(text));
  expect([outcome(own), outcome(adjusted(sample.faulty(), text))]).toEqual([
    [0, "partner"],
    [51, "unused-decision"],
  ]);
});

test("points that the guard left undecided have one doubt, which an award settles and an accept does not", () => {
  const result = sample.undecided(sample.doubting({ kind: "guard", message: "Refused.", checks: ["sort/bubble"] }));
  const outcomes = ["accept: guard", "award: { sort: 0% }"].map((change) => outcome(adjusted(result, changes(change))));
  expect(outcomes).toEqual([[58, "guard"], [58]]);
});
