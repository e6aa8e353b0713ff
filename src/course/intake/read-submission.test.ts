import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles, zipOf } from "../../../test/lms-samples.ts";
import { tempFolder } from "../../../test/machine.ts";
import { UsageError } from "../../model/errors.ts";
import { LIMITS, LimitError } from "./limits.ts";
import { readSubmission } from "./read-submission.ts";
import { openZip } from "./zip.ts";

const CODE = "class Game {}";
const read = (files, path = "") => readSubmission(join(writeFiles(tempFolder(), files), path));
const readZip = async (files, options) => read({ "work.zip": await zipOf(files, options) }, "work.zip");
const pathsOf = (submission) => submission.sources.map(({ path }) => path);
const many = (count, nameOf, content = "") =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [nameOf(index), content]));

describe("a file or folder", () => {
  test("a path that does not exist is a usage error", async () => {
    await expect(read({}, "nothing.java")).rejects.toThrow(UsageError);
  });

  test("a Java file comes alone, decoded, with no packaging to judge", async () => {
    const files = { "Game.java": Buffer.from("\uFEFF// é", "utf16le"), "Other.java": CODE };
    const sources = [{ path: "Game.java", text: "// é" }];
    expect(await read(files, "Game.java")).toEqual({ id: "Game", sources, notices: [], review: [] });
  });

  test("a script brings what it imports, however it does, and nothing else", async () => {
    const files = {
      "work/game.ts": `import { a } from "./a.js"; export * from "./lib"; import "../outside.js"; import "node:fs";
        // import "./comment.js";
        const text: string = 'require("./quoted.js")';`,
      "work/a.ts": `await import("./b.mjs"); import "./game.ts";`,
      "work/lib/index.js": `require("../c");`,
      ...many(4, (index) => `work/${["b.mjs", "c.cjs", "comment.js", "quoted.js"][index]}`),
      "outside.js": "",
    };
    expect(pathsOf(await read(files, "work/game.ts"))).toEqual([
      "outside.js",
      ...["a.ts", "b.mjs", "c.cjs", "game.ts", "lib/index.js"].map((name) => `work/${name}`),
    ]);
  });

  test("a script that does not parse is still handed on", async () => {
    expect(pathsOf(await read({ "game.js": "function (" }, "game.js"))).toEqual(["game.js"]);
  });

  test("a project gives only the student's own sources, and says what was left out", async () => {
    const generated = ["bin/Game.class", "dist/game.js", "doc/element-list", "doc/script.js", "node_modules/x/x.js"];
    const others = [".git/hook.js", "src/._Game.java", "src/module-info.java", "src/types.d.ts", "lib/junit.jar"];
    const files = Object.fromEntries([...generated, ...others, "src/Game.java"].map((path) => [path, CODE]));
    const submission = await read(files);
    expect(pathsOf(submission)).toEqual(["src/Game.java"]);
    expect(submission.notices.join()).toMatch(/bin\/Game\.class.*node_modules\/.*dist\/.*operating system/);
    expect(submission.review).toEqual([]);
  });

  test("a build folder or a jar is searched when nothing else holds source code", async () => {
    expect(pathsOf(await read({ "build/Game.java": CODE }))).toEqual(["build/Game.java"]);
    expect(pathsOf(await read({ "game.jar": await zipOf({ "Game.java": CODE }) }))).toEqual(["Game.java"]);
  });

  test.skipIf(process.platform === "win32")("a link is not followed", async () => {
    const folder = writeFiles(tempFolder(), { "Secret.java": CODE, "work/notes.txt": "" });
    symlinkSync(join(folder, "Secret.java"), join(folder, "work/Game.java"));
    const { problem } = await readSubmission(join(folder, "work"));
    expect(problem).toEqual({ status: "unreadable", reason: expect.stringMatching(/Game\.java.*link/) });
  });
});

describe("a zip", () => {
  test.each([
    ["macOS", { "p/Game.java": CODE, "p/.DS_Store": "", "__MACOSX/p/._Game.java": "\0\x05" }],
    ["old PowerShell", { "p\\": "", "p\\Game.java": CODE }],
    ["a command line", { "./p/Game.java": CODE }],
  ])("from %s reads like a clean one", async (_, files) => {
    const submission = await readZip(files);
    expect(submission.sources).toEqual([{ path: "p/Game.java", text: CODE }]);
    expect(submission.uploads).toEqual([{ name: "work.zip", entries: ["p/Game.java"] }]);
  });

  test("zipped twice is read", async () => {
    const submission = await readZip({ "inner.zip": await zipOf({ "p/Game.java": CODE }) });
    expect(pathsOf(submission)).toEqual(["p/Game.java"]);
    expect(submission.uploads[0].entries).toEqual(["inner.zip"]);
  });

  test("beside the folder that it was made from keeps its sources apart", async () => {
    const submission = await read({ "p/Game.java": CODE, "p.zip": await zipOf({ "p/Game.java": "old" }) });
    expect(pathsOf(submission)).toEqual(["p.zip/p/Game.java", "p/Game.java"]);
  });

  test("with two files of one name gives the later, for review", async () => {
    const submission = await readZip({ "p/Game.java": "old", "p\\Game.java": CODE });
    expect(submission.sources).toEqual([{ path: "p/Game.java", text: CODE }]);
    expect(submission.review).toHaveLength(1);
  });

  test.each(["../Game.java", "/Game.java", "C:\\Game.java", "p/../../Game.java"])(
    "refuses the path %s",
    async (path) => {
      const submission = await readZip({ [path]: CODE, "Other.java": CODE });
      expect(pathsOf(submission)).toEqual(["Other.java"]);
      expect(submission.review).toEqual([expect.stringContaining("leads out of the folder")]);
    },
  );
});

describe("nothing to grade", () => {
  const stored = async () => Buffer.from(await zipOf({ "Game.java": CODE }, { level: 0 }));
  const flipped = async () => Buffer.from((await stored()).toString("latin1").replace("class", "glass"), "latin1");
  const nested = async (depth) => (depth ? zipOf({ "a.zip": await nested(depth - 1) }) : stored());
  /** Its table of contents claims 10 bytes for a file of 5 MB. */
  async function understated() {
    const zip = Buffer.from(await zipOf({ "Game.java": " ".repeat(5e6) }));
    zip.writeUInt32LE(10, zip.lastIndexOf("PK\x01\x02") + 24);
    return zip;
  }

  test.each([
    ["cut", async () => (await stored()).subarray(0, 60), /cut short/],
    ["empty", () => "", /cut short/],
    ["damaged", flipped, /damaged/],
    ["understated", understated, /damaged/],
    ["encrypted", () => zipOf({ "Game.java": CODE }, { password: "secret" }), /password/],
    ["linked", () => zipOf({ "Game.java": "../Other.java" }, { unixMode: 0o120777 }), /link/],
    ["zipped too often", () => nested(LIMITS.zipDepth), /Zips are nested/],
    ["too deep", () => zipOf({ [`${"a/".repeat(5000)}Game.java`]: CODE }), /Folders are nested/],
    ["one huge source", () => zipOf({ "Game.java": " ".repeat(LIMITS.sourceBytes + 1) }), /1 MB at most/],
    ["too many sources", () => zipOf(many(LIMITS.sourceFiles + 1, (index) => `A${index}.java`)), /500 source files/],
    ["too much source", () => zipOf(many(9, (index) => `A${index}.java`, " ".repeat(1e6))), /8 MB/],
  ])("a zip that is %s is unreadable, with the reason", async (_, make, reason) => {
    const submission = await read({ "work.zip": await make() }, "work.zip");
    expect(submission.problem).toEqual({ status: "unreadable", reason: expect.stringMatching(reason) });
    expect(submission.sources).toEqual([]);
  });

  test("zips nested up to the limit are read", async () => {
    expect(pathsOf(await read({ "work.zip": await nested(LIMITS.zipDepth - 1) }))).toEqual(["Game.java"]);
  });

  test("a zip of too many entries is refused", async () => {
    const zip = await zipOf({ "a.txt": "", "b.txt": "" });
    await expect(openZip(zip, { maxEntries: 1 })).rejects.toThrow(LimitError);
    expect((await openZip(zip, { maxEntries: 2 })).entryCount).toBe(2);
  });

  test("entries are counted across a student's zips", async () => {
    const zip = await zipOf(
      many(500, (index) => `${index}.txt`),
      { level: 0 },
    );
    const { problem } = await read(many(LIMITS.entries / 500 + 1, (index) => `${index}.zip`, zip));
    expect(problem.reason).toContain(`more than ${LIMITS.entries} files`);
  });

  test.each([
    ["work.rar", "unreadable", /only \.zip/],
    ["work.pdf", "missing", /only work\.pdf/],
    ["Game.class", "missing", /Hand in the \.java file/],
    ["Game.java.txt", "missing", /without \.txt/],
  ])("%s is %s", async (name, status, reason) => {
    expect((await read({ [name]: "x" }, name)).problem).toEqual({ status, reason: expect.stringMatching(reason) });
  });

  test("an empty folder is missing", async () => {
    expect((await read({})).problem.status).toBe("missing");
  });
});

describe("as laptops save it", () => {
  test("an import in another letter case brings the file that its folder would", async () => {
    const files = { "game.ts": 'import "./Lib/Dice"; import "./GAME.js";', "lib/dice.ts": "" };
    expect((await read(files, "game.ts")).sources).toEqual((await read(files)).sources);
  });

  test("CR alone ends a line, and CRLF stays", async () => {
    expect((await read({ "Game.java": "// a\rb\r\nc\r" })).sources[0].text).toBe("// a\nb\r\nc\n");
  });

  test("a source full of NUL characters is to be saved as UTF-8, but one NUL is no matter", async () => {
    const wide = Buffer.from(CODE, "utf16le");
    expect((await read({ "Game.java": wide })).problem).toEqual({
      status: "unreadable",
      reason: expect.stringMatching(/Game\.java.*UTF-8/),
    });
    const beside = await read({ "Game.java": `${CODE} // \0`, "Old.java": wide });
    expect(pathsOf(beside)).toEqual(["Game.java"]);
    expect(beside.doubts).toEqual([{ kind: "hand-in", message: beside.review[0] }]);
  });
});
