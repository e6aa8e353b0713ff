import { expect, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { studentPack } from "../../author/export/pack.ts";
import { loadSpec } from "../../spec/load.ts";

/** Its pop leaves the pile damaged when it crashes. */
const PILE = `export class Pile {
  items = [];
  count = 0;
  push(x) { this.items[this.count++] = x; }
  pop() { if (--this.count < 0) throw new RangeError("empty"); return this.items[this.count]; }
  size() { return this.count; }
  total() { return this.items.slice(0, this.count).reduce((a, b) => a + b, 0); }
}`;
const SPEC = `class: Pile
reference: Pile.js
methods: [public Pile(), public void push(int x), public int pop(), public int size(), public int total()]
rubric:
  size: { points: 1, setup: [p = new Pile(), p.push(3)], call: p.size() }
  push: { points: 1, setup: p = new Pile(), call: [p.push(3), p.push(4), p.size()] }
  pop: { points: 1, setup: [p = new Pile(), p.push(3), p.push(4)], call: p.pop() }
  total: { points: 1, setup: [p = new Pile(), p.push(3), p.push(4)], call: p.total() }
  mixed:
    points: 4
    setup: p = new Pile()
    sequence: { of: [p.push(x), p.pop(), p.size(), p.total()] }
    for: { x: 1..9 }
`;
const specFolder = (yaml = SPEC, reference = PILE) => folderOf({ "spec.yaml": yaml, "Pile.js": reference });
const pileWith = (...edits) => ({ "Pile.js": edits.reduce((text, edit) => edited(text, ...edit), PILE) });
const FULL_AT_20 = ["push(x) {", "push(x) { if (this.count === 20) throw new Error('full');"];
const SILENT_WHEN_EMPTY = ['if (--this.count < 0) throw new RangeError("empty");', "if (this.count) this.count--;"];
const NO_TOTAL = ["total()", "sumOfAll(unused, more)"];

test("a sequence finds a fault that needs many steps, and shows only those", async () => {
  const grade = await graderFor(specFolder());
  expect(await grade(pileWith(SILENT_WHEN_EMPTY))).toMatchObject({ score: 8, review: [] });
  const result = await grade(pileWith(FULL_AT_20));
  const { message } = checkOf(result, "mixed");
  expect([lostIn(result), message.match(/p\.push/g).length]).toEqual([["mixed"], 21]);
  expect(message).not.toMatch(/pop|size|total/);
});

test("a sequence is judged without a method that has lost its own item, and gives stubs nothing", async () => {
  const grade = await graderFor(specFolder());
  expect(await grade(pileWith(NO_TOTAL))).toMatchObject({ score: 7, review: [] });
  expect(await grade(pileWith(["--this.count < 0", "this.count < 0"]))).toMatchObject({ score: 7, review: [] });
  expect(lostIn(await grade(pileWith(NO_TOTAL, FULL_AT_20)))).toEqual(["total", "mixed"]);
  const stubs = "export class Pile { push(x) {} pop() { return 0; } size() { return 0; } total() { return 0; } }";
  const result = await grade({ "Pile.js": stubs });
  expect([result.score, checkOf(result, "mixed").status]).toEqual([0, "failed"]);
});

test("with mayThrow a sequence must throw where the reference does, and a pack gives the same marks", async () => {
  const sound = edited(PILE, SILENT_WHEN_EMPTY[0], 'if (!this.count) throw new RangeError("empty"); this.count--;');
  const strict = await graderFor(specFolder(`${SPEC}    mayThrow: true\n`, sound));
  expect(checkOf(await strict(pileWith(SILENT_WHEN_EMPTY)), "mixed").message).toMatch(
    /^p\.pop\(\) .* must throw a RangeError, after p = new Pile\(\)\./,
  );
  const pack = folderOf({ "pile.pack": await studentPack(await loadSpec(specFolder())) });
  const grade = await graderFor(`${pack}/pile.pack`);
  expect([(await grade(pileWith(SILENT_WHEN_EMPTY))).score, (await grade(pileWith(FULL_AT_20))).score]).toEqual([8, 4]);
});

test("the runs are the same each time, and others with another seed", async () => {
  const stepsOf = async (yaml) => (await loadSpec(specFolder(yaml))).caseSets.at(-1).steps;
  expect(await stepsOf(SPEC)).toEqual(await stepsOf(SPEC));
  expect(await stepsOf(SPEC)).toHaveLength(201);
  expect(await stepsOf(`${SPEC}    seed: 99\n`)).not.toEqual(await stepsOf(SPEC));
});
