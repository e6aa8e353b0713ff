import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checked, checkOf, edited, folderOf } from "../../test/cli.ts";
import { tempFolder } from "../../test/machine.ts";
import { SUMS_SPEC, SUMS_TS, sumsSpec } from "../../test/small-specs.ts";

function withOwnCache(ROLLGRADE_CACHE = tempFolder()) {
  return (source, spec, ...flags) =>
    checked(folderOf({ "Sums.ts": source }), ["--spec", spec, ...flags], { env: { ROLLGRADE_CACHE } });
}

test("a stored result serves the same source, also with new points, but not with --no-cache", async () => {
  const folder = tempFolder();
  const [check, wrong] = [withOwnCache(folder), edited(SUMS_TS, "n * n", "n + n")];
  // Whatever is worked out again is also stored again.
  const written = () =>
    readdirSync(join(folder, "results")).map((name) => statSync(join(folder, "results", name)).mtimeMs);
  expect(await check(wrong, sumsSpec())).toMatchObject({ score: 2, maxScore: 5 });
  const first = written();
  expect(await check(wrong, sumsSpec(edited(SUMS_SPEC, "points: 2", "points: 7")))).toMatchObject({
    score: 7,
    maxScore: 10,
  });
  expect(written()).toEqual(first);
  await check(wrong, sumsSpec(), "--no-cache");
  expect(written().filter((time) => first.includes(time))).toEqual([]);
});

test("a change of the source, the inputs, a hint or the reference is followed", async () => {
  const check = withOwnCache();
  const wrongOnTen = edited(SUMS_TS, "n * n", "n === 10 ? 0 : n * n");
  const wider = edited(SUMS_SPEC, "1..9", "1..10");
  expect((await check(wrongOnTen, sumsSpec())).score).toBe(5);
  expect((await check(edited(wrongOnTen, "n * 2", "n * 3"), sumsSpec())).score).toBe(3);
  expect((await check(wrongOnTen, sumsSpec(wider))).score).toBe(2);
  const hinted = await check(wrongOnTen, sumsSpec(`${wider}    hint: Try ten.\n`));
  expect(checkOf(hinted, "square").message).toContain("Try ten.");
  expect((await check(wrongOnTen, sumsSpec(wider, wrongOnTen))).score).toBe(5);
});

test("a damaged cache only costs time", async () => {
  const folder = tempFolder();
  const check = withOwnCache(folder);
  await check(SUMS_TS, sumsSpec());
  const stored = readdirSync(join(folder, "results"));
  expect(stored).not.toEqual([]);
  for (const name of stored) writeFileSync(join(folder, "results", name), '{"status":');
  expect((await check(SUMS_TS, sumsSpec())).score).toBe(5);
});
