import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { checked, checkOf, edited, folderOf } from "../../test/cli.ts";
import { tempFolder } from "../../test/machine.ts";
import { SUMS_SPEC, SUMS_TS, sumsSpec } from "../../test/small-specs.ts";
import { Cache } from "./cache.ts";
import { cachedFolder } from "./cache-folder.ts";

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

function useOwnCache() {
  const folder = tempFolder();
  vi.stubEnv("ROLLGRADE_CACHE", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  return folder;
}

test.for([
  ["an empty object", () => "{}"],
  ["null", () => "null"],
  ["nothing", () => ""],
  ["its first half", (entry) => entry.slice(0, entry.length / 2)],
  ["another mark", (entry) => edited(entry, '"mark":7', '"mark":9')],
  ["another key's entry", (_entry, other) => other],
])("an entry that has become %s is worked out again, once", async ([, damage]) => {
  const folder = join(useOwnCache(), "results");
  const remember = async (key, make) => {
    const cache = new Cache(true);
    return cache.remember([key], make).finally(() => cache.flush());
  };
  const make = vi.fn(async () => ({ mark: 7, note: "é, \ud800" }));
  const value = await remember("ours", make);
  const [ours] = readdirSync(folder);
  await remember("other", async () => ({ mark: 1 }));
  const other = readdirSync(folder).find((name) => name !== ours);
  writeFileSync(join(folder, ours), damage(...[ours, other].map((name) => readFileSync(join(folder, name), "utf8"))));
  expect([await remember("ours", make), await remember("ours", make)]).toEqual([value, value]);
  expect(make).toHaveBeenCalledTimes(2);
});

test.for([
  ["a cut file", (folder) => writeFileSync(join(folder, "tool"), "who")],
  ["a changed file of the same size", (folder) => writeFileSync(join(folder, "tool"), "wh0le")],
  ["a missing file", (folder) => rmSync(join(folder, "tool"))],
  ["empty checksums", (folder) => writeFileSync(join(folder, "checksums.txt"), "")],
])("a folder with %s is replaced, once", async ([, damage]) => {
  const cache = useOwnCache();
  const fill = vi.fn(async (folder) => writeFileSync(join(folder, "tool"), "whole"));
  damage(await cachedFolder("tools", fill));
  const healed = await cachedFolder("tools", fill);
  expect(readFileSync(join(healed, "tool"), "utf8")).toBe("whole");
  expect(await cachedFolder("tools", fill)).toBe(healed);
  expect([fill.mock.calls.length, readdirSync(cache).length]).toEqual([2, 1]);
});
