import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, onTestFinished, test } from "vitest";
import { folderOf, readText, resultsIn } from "../../test/cli.ts";
import { canvasExport } from "../../test/graded-folder.ts";
import { SUMS_TS, sumsSpec } from "../../test/small-specs.ts";
import { gradeClass } from "../course/grade-class.ts";
import { UsageError } from "../model/errors.ts";
import { Marking } from "./marking.ts";

const IDS = ["one", "two", "three"];

/** A class that is really graded, and two servers' worth of marking on its folder. */
async function markedClass() {
  const root = folderOf({
    "out/adjustments.yaml": "",
    "export.csv": canvasExport(
      IDS.map((id) => ({ id, name: id })),
      { three: "77" },
    ),
  });
  const [out, spec] = [join(root, "out"), sumsSpec()];
  function handIn(id, text) {
    rmSync(join(root, "class", id), { recursive: true, force: true });
    if (text === undefined) return;
    mkdirSync(join(root, "class", id), { recursive: true });
    writeFileSync(join(root, "class", id, "Sums.ts"), text);
  }
  const grade = () => gradeClass(join(root, "class"), { spec, out, gradebook: join(root, "export.csv") });
  for (const id of IDS) handIn(id, SUMS_TS);
  await grade();
  const markers = [await Marking.open(out), await Marking.open(out)];
  onTestFinished(() => Promise.all(markers.map((marker) => marker.close())));
  return { out, markers, handIn, grade };
}

const decide = (marker, edits, more) =>
  marker.decide({ since: 0, seen: Infinity, label: "It", isConfirmed: true, edits, ...more });
const marksIn = ({ students }) => Object.fromEntries(students.map(({ result }) => [result.id, result.score]));
const unlessRefused = (reply) =>
  reply.catch((error) => (error instanceof UsageError ? undefined : Promise.reject(error)));

test("a regrade keeps the decisions about a student who has left, and uses them when they are back", async () => {
  const { out, markers, handIn, grade } = await markedClass();
  const { fingerprint } = resultsIn(out).three;
  await decide(markers[0], [
    { kind: "add", student: "three", change: { set: "1", reason: "Why.", handIn: fingerprint } },
  ]);
  writeFileSync(join(out, "adjustments-typed.yaml"), "students: { two: { take: 1, reason: Typed. } }");
  for (const id of ["two", "three"]) handIn(id, undefined);
  const without = await grade();
  expect([without.results.length, without.notices]).toEqual([1, [expect.stringMatching(/two, three.*kept, unused/)]]);
  expect(readText(out, "gradebook.csv")).toMatch(/two,\n.*three,77\n/);
  for (const id of ["two", "three"]) handIn(id, SUMS_TS);
  expect((await grade()).results.map(({ score }) => score)).toEqual([5, 1, 4]);
});

const student = fc.constantFrom(...IDS);
const points = fc.constantFrom("0", "1", "2.5", "5");
const change = fc.oneof(
  ...["set", "add", "take"].map((action) => fc.record({ [action]: points })),
  fc.record({ sameAs: student }),
);
const marker = fc.nat(1);
const step = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({ marker, changes: fc.array(fc.tuple(student, change), { minLength: 1, maxLength: 2 }) }),
  },
  { weight: 5, arbitrary: fc.record({ marker, undo: fc.constant(true) }) },
  { weight: 1, arbitrary: fc.record({ regrade: fc.constantFrom(SUMS_TS, `${SUMS_TS}// again`, undefined) }) },
);

test("two markers who decide, undo and regrade lose nothing, and the page, the feedback and the gradebook agree", async () => {
  const { out, markers, handIn, grade } = await markedClass();
  const [stacks, acknowledged, seen] = [[[], []], new Set(), { undone: 0, refused: 0, restored: 0 }];
  let [reasons, regrades] = [0, 0];

  async function decideFor({ marker, changes }, isAlone) {
    const before = await markers[marker].update(0);
    const edits = changes.map(([id, change]) => {
      const handIn = before.students.find(({ result }) => result.id === id)?.result.fingerprint ?? "none";
      return { kind: "add", student: id, change: { ...change, reason: `Reason ${reasons++}.`, handIn } };
    });
    const reply = await unlessRefused(decide(markers[marker], edits));
    if (!reply) return;
    for (const { change } of edits) acknowledged.add(change.reason);
    stacks[marker].push({ ...reply, edits, regrades: isAlone && regrades, marksBefore: marksIn(before) });
  }

  async function undoFor({ marker }) {
    const made = stacks[marker].pop();
    if (!made) return;
    const listsIn = ({ students }) => JSON.stringify(students.map(({ decisions }) => decisions));
    const isUntouched = made.regrades === regrades && listsIn(await markers[marker].update(0)) === listsIn(made.update);
    const reply = await unlessRefused(decide(markers[marker], made.undo.edits, { undoes: made.undo.state }));
    seen[reply ? "undone" : "refused"]++;
    if (reply) for (const { change } of made.edits) acknowledged.delete(change.reason);
    if (!isUntouched) return;
    expect(marksIn(reply.update)).toEqual(made.marksBefore);
    seen.restored++;
  }

  async function expectAgreement() {
    for (const marker of markers)
      await expect.poll(async () => (await marker.update(0)).isWriting, { timeout: 60_000 }).toBe(false);
    const [page, otherPage] = await Promise.all(markers.map((marker) => marker.update(0)));
    expect([marksIn(otherPage), page.problems]).toEqual([marksIn(page), []]);
    const cells = Object.fromEntries(Papa.parse(readText(out, "gradebook.csv")).data.map((row) => row.slice(1)));
    for (const {
      result: { id, score, gradebook },
    } of page.students) {
      expect(readText(out, `feedback/${id}.html`)).toContain(`<p class="mark">${score}<`);
      expect(cells[id]).toBe(gradebook.state === "entered" ? `${score * 20}` : id === "three" ? "77" : "");
    }
  }

  for (const next of fc.sample(step, { seed: 7, numRuns: 70 })) {
    if ("regrade" in next) {
      handIn("three", next.regrade);
      // Both go on deciding while the class is graded.
      const meanwhile = [0, 1].map((marker) => decideFor({ marker, changes: [["one", { take: "1" }]] }, false));
      await Promise.all([grade(), ...meanwhile]);
      regrades++;
      await expectAgreement();
    } else await (next.undo ? undoFor(next) : decideFor(next, true));
    expect(new Set(readText(out, "adjustments.yaml").match(/Reason \d+\./g))).toEqual(acknowledged);
  }
  await expectAgreement();
  expect(Math.min(regrades, ...Object.values(seen))).toBeGreaterThan(1);
});
