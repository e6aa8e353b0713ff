import { chmodSync, existsSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { folderOf, readText, resultsIn } from "../../test/cli.ts";
import { canvasExport, writeGradedFolder } from "../../test/graded-folder.ts";
import * as sample from "../../test/sample-results.ts";
import { DecisionFile, edited } from "./decision-files.ts";
import { serveReview } from "./server.ts";

const CLASS = [sample.faulty({ id: "007" }), sample.missing({ id: "b", name: "Sample B" })];
const add = (student, change) => ({ kind: "add", student, change: { ...change, reason: "Why." } });

async function served(files = {}, options = {}) {
  const gradebook = canvasExport([...CLASS, { id: "c", name: "Sample C" }], { b: "12" });
  const folder = await writeGradedFolder(folderOf(files), CLASS, { gradebook });
  return { folder, ...(await serve(folder, options)) };
}

async function serve(folder, options) {
  const server = await serveReview(folder, options);
  onTestFinished(() => server.close());
  const at = (path) => server.url.replace("/?", `/${path}?`);
  const post = (edits, headers, more) =>
    fetch(at("decisions"), {
      method: "POST",
      body: JSON.stringify({ since: 0, seen: 1e9, label: "It", isConfirmed: true, edits, ...more }),
      headers,
    });
  return {
    server,
    post,
    decide: async (...edits) => (await post(edits)).json(),
    state: async () => (await fetch(at("class"))).json(),
  };
}

test("only its own page, with the token, is answered", async () => {
  const { folder, server, post } = await served();
  const statusFor = (host) =>
    new Promise((resolve) =>
      request(server.url, { headers: { host } }, (reply) => resolve(reply.resume().statusCode)).end(),
    );
  expect(new URL(server.url).hostname).toBe("127.0.0.1");
  expect([await statusFor(new URL(server.url).host), await statusFor("other.example")]).toEqual([200, 403]);
  expect((await fetch(server.url.replace(/\?.*/, "class"))).status).toBe(403);
  expect((await post([add("007", { set: "1" })], { origin: "https://other.example" })).status).toBe(403);
  expect((await post("no list")).status).toBe(400);
  expect(existsSync(join(folder, "adjustments.yaml"))).toBe(false);
});

test("decisions made at once are all saved, a refused one is not, and undo restores the export's cell", async () => {
  const { folder, server, post, decide } = await served();
  const [{ undo }] = await Promise.all([
    decide(add("b", { set: "30" })),
    decide(add("007", { add: "3" })),
    decide(add("c", { set: "6" })),
  ]);
  const saved = readText(folder, "adjustments.yaml");
  const refused = await post([add("007", { take: "1" }), add("007", { set: "600" })]);
  expect([refused.status, await refused.text()]).toEqual([
    422,
    expect.stringMatching(/^The mark can be 60 at most\.$/),
  ]);
  expect(readText(folder, "adjustments.yaml")).toBe(saved);
  await expect.poll(() => readText(folder, "gradebook.csv"), { timeout: 60_000 }).toMatch(/007,90\n.*b,50\n.*c,10\n/);
  await post(undo.edits, {}, { undoes: undo.state });
  await server.close();
  expect(readText(folder, "gradebook.csv")).toMatch(/007,90\n.*b,12\n.*c,10\n/);
  expect(readText(folder, "feedback/c.html")).toContain("Sample C");
});

test("two markers' files and an edit by hand are used together, and a broken file loses nothing", async () => {
  const { folder, server, decide, post, state } = await served();
  const second = await serve(folder, { adjust: join(folder, "adjustments-second.yaml") });
  await Promise.all([decide(add("007", { add: "1" })), second.decide(add("007", { add: "2" }))]);
  const byHand = `${readText(folder, "adjustments.yaml")}  b: { set: 9, reason: By hand. }\n`;
  writeFileSync(join(folder, "adjustments.yaml"), `${byHand}  oops: [\n`);
  expect((await state()).problems).toEqual([expect.stringMatching(/adjustments\.yaml:\d+/)]);
  expect((await post([add("007", { add: "1" })])).status).toBe(422);
  writeFileSync(join(folder, "adjustments.yaml"), byHand);
  expect((await state()).students.map(({ result }) => result.score)).toEqual([54, 9]);
  await second.server.close();
  await server.close();
  expect(Object.values(resultsIn(folder)).map(({ score }) => score)).toEqual([54, 9]);
});

test("two servers that save to one file at once lose nothing", async () => {
  const { folder, decide } = await served();
  const second = await serve(folder);
  const remarks = Array.from({ length: 30 }, (_, i) => `Remark ${i}.`);
  const replies = await Promise.all(
    remarks.map((remark, i) => (i % 2 ? decide : second.decide)(add("007", { remark }))),
  );
  expect(replies.filter(({ confirmation }) => confirmation)).toHaveLength(30);
  expect(
    readText(folder, "adjustments.yaml")
      .match(/Remark \d+\./g)
      .sort(),
  ).toEqual(remarks.sort());
});

test("a decision knows the one that it replaces in another marker's file, whatever the files' names", async () => {
  const { folder, decide, state } = await served();
  const second = await serve(folder, { adjust: join(folder, "adjustments-b.yaml") });
  await decide(add("007", { set: "40" }));
  await second.decide(add("007", { set: "30" }));
  await decide(add("007", { add: "2" }));
  expect((await state()).students[0].result).toMatchObject({ score: 32, review: [] });
});

test.skipIf(process.platform === "win32")("a rewritten file keeps its permissions", async () => {
  const { folder, server } = await served({ "adjustments.yaml": "" });
  await server.close();
  const paths = ["adjustments.yaml", "gradebook.csv", "feedback/007.html"].map((path) => join(folder, path));
  for (const path of paths) chmodSync(path, 0o600);
  const again = await serve(folder);
  await again.decide(add("007", { set: "30" }));
  await again.server.close();
  expect([readText(paths[1]), paths.map((path) => statSync(path).mode & 0o777)]).toEqual([
    expect.stringContaining("007,50"),
    [0o600, 0o600, 0o600],
  ]);
});

test("a file of adjustments that has gone does not change the marks unnoticed", async () => {
  const policy = join(folderOf({ "policy.yaml": "students: { b: { set: 9, reason: On paper. } }" }), "policy.yaml");
  const { folder, server } = await served({}, { adjust: policy });
  await server.close();
  rmSync(policy);
  await expect(serve(folder)).rejects.toThrow(/policy\.yaml, which is not there/);
  expect(resultsIn(folder).b.score).toBe(9);
  const { state } = await serve(folder, { adjust: join(folder, "adjustments-second.yaml") });
  await expect.poll(async () => (await state()).problems.join(), { timeout: 60_000 }).toMatch(/policy\.yaml/);
});

test.skipIf(process.platform === "win32")("a decision reaches the file that a link leads to", async () => {
  const shared = folderOf({ "real.yaml": "" });
  symlinkSync("real.yaml", join(shared, "link.yaml"));
  const { decide } = await served({}, { adjust: join(shared, "link.yaml") });
  await decide(add("007", { add: "1" }));
  expect(readText(shared, "real.yaml")).toContain("Why.");
});

test("a folder that holds no class is refused", async () => {
  await expect(serveReview(folderOf({}))).rejects.toThrow(/holds no graded class/);
});

const TYPED = `# The term's policy.
late: { due: 2026-09-15 23:59, perDay: 10% } # Agreed on Monday.
students:
  # Came to office hours.
  007: &same { add: 2.50, reason: Explained. } # Twice.
  1e5: *same
  b:
    set: 3 # Generous.
    reason: "On paper."
`;
const changesIn = ({ content }) =>
  Object.fromEntries([...content.students].map(([id, list]) => [id, list.map(({ written }) => written)]));

test.each(["\n", "\r\n"])(
  "edits keep a file's comments, values and line ends (%j), and undo brings its changes back",
  (end) => {
    const file = new DecisionFile("a.yaml", TYPED.replaceAll("\n", end));
    const removal = { kind: "remove", student: "007", change: changesIn(file)["007"][0] };
    const { files, undo } = edited([file], "a.yaml", [removal, add("b", { set: "4" })]);
    expect(changesIn(files[0])).toEqual({
      "1e5": [{ add: "2.50", reason: "Explained." }],
      b: [
        { set: "3", reason: "On paper." },
        { set: "4", reason: "Why." },
      ],
    });
    for (const comment of TYPED.match(/#.*/g)) expect(files[0].text).toContain(comment + end);
    expect(changesIn(edited(files, "a.yaml", undo).files[0])).toEqual(changesIn(file));
  },
);

test("any id and any words are read back as they were given", () => {
  const text = fc.oneof(
    fc.string({ unit: "grapheme", minLength: 1 }),
    fc.stringMatching(/^[\w #:,{}[\]&*!|>'"%~\n-]{1,6}$/),
    fc.constantFrom("null", "007", "true", "a #1"),
  );
  const words = text.map((it) => it.trim()).filter(Boolean);
  const property = fc.property(text, words, words, (student, remark, file) => {
    const change = { remark, file, line: 1 };
    const [saved] = edited([new DecisionFile("a.yaml", undefined)], "a.yaml", [{ kind: "add", student, change }]).files;
    expect(saved.content.students.get(student)[0].written).toEqual(change);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
