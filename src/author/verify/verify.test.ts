import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { edited, folderOf, inProject, readText, rollgrade } from "../../../test/cli.ts";
import { writeFiles } from "../../../test/lms-samples.ts";
import { SUMS_SPEC, SUMS_TS, sumsSpec } from "../../../test/small-specs.ts";

/** Verifies the game with a copy of its reference, against one right solution that was written apart from it. */
function verifyCopy(change) {
  const reference = ["yahtzee-game/YahtzeeGame.ts", "yahtzee-game/Keyboard.ts", "rules.ts"];
  const base = inProject("fixtures/yahtzee-game/bases/callbacks");
  const folder = folderOf({
    "spec.yaml": dump({ extends: "yahtzee-game", reference, fixtures: "fixtures" }),
    "fixtures/right.yaml": dump([
      { name: "chosen", base },
      { name: "left out", base, expect: { score: 1 } },
    ]),
  });
  for (const path of reference) cpSync(inProject(`reference/${path}`), join(folder, path));
  writeFileSync(join(folder, "rules.ts"), change(readText(folder, "rules.ts")));
  return rollgrade(["verify", "--spec", folder, "--only", "chosen"]);
}

test("an unchanged copy of the reference holds", async () => {
  const { exitCode, stdout } = await verifyCopy((rules) => rules);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/gets 60\/60; 1 of 1 fixtures/)]);
});

test("a broken rule is caught by the spec's examples, at their line", async () => {
  const { exitCode, stdout } = await verifyCopy((rules) => edited(rules, "POINTS = 40", "POINTS = 45"));
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/FAIL the reference.*spec\.yaml:\d+.*40.*45/s)]);
});

test("a broken rule that no example covers is caught by a right fixture", async () => {
  const { exitCode, stdout } = await verifyCopy((rules) =>
    edited(rules, "mostAlike(dice) >= 4 ?", "mostAlike(dice) >= 4 && countOf(dice, 5) !== 4 ?"),
  );
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/FAIL right: chosen.*fourOfAKind/s)]);
});

test("each part of a stated result is held against its fixture", async () => {
  const edits = [{ replace: "n * n", with: "n + n" }];
  const stated = { loses: ["square"], score: 2, says: ["square(1) returned 2"] };
  const untrue = { status: "missing", loses: [], deductions: ["format"], review: true, score: 5, says: ["absent"] };
  const fixtures = [
    { name: "true", base: "base", edits, expect: stated },
    ...Object.entries(untrue).map(([name, value]) => ({
      name,
      base: "base",
      edits,
      expect: { ...stated, [name]: value },
    })),
  ];
  const spec = writeFiles(sumsSpec(`${SUMS_SPEC}fixtures: fixtures\n`), {
    "fixtures/all.yaml": dump(fixtures),
    "fixtures/base/Sums.ts": SUMS_TS,
  });
  const { exitCode, stdout } = await rollgrade(["verify", "--spec", spec]);
  expect([exitCode, stdout.match(/(?<=^FAIL all: ).*/gm)]).toEqual([1, Object.keys(untrue)]);
});

test.for([
  ["--only matches no fixture", "", ["--only", "absent"], /No fixture of .* has "absent"/],
  ["the fixtures folder is missing", "fixtures: gone\n", [], /gone does not exist/],
])("it fails where %s", async ([, more, flags, says]) => {
  const run = await rollgrade(["verify", "--spec", sumsSpec(SUMS_SPEC + more), ...flags]);
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(says) });
});
