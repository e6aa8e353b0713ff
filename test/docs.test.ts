import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { execa } from "execa";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { readFixtures } from "../src/author/verify/fixtures.ts";
import { readAdjustments } from "../src/course/adjust/index.ts";
import { adjustmentsSchema } from "../src/course/adjust/schema.ts";
import * as library from "../src/index.ts";
import { specSchema } from "../src/spec/schema.ts";
import { inProject, rollgrade, succeed } from "./cli.ts";
import { sampleGradebook, writeFiles, writeSampleDownload, zipOf } from "./lms-samples.ts";
import { hasJdk, tempFolder } from "./machine.ts";

/*
 * Each page is followed from top to bottom in a folder of its own:
 * - `sh`: every line that calls rollgrade is run, except one that never ends (--watch) or that proves a whole built-in
 *   spec, which CI does anyway. Lines for npm are left to CI and to install.test.ts.
 * - `text`: the page's commands must have printed it. A diagram, which has arrows, is no output.
 * - `yaml`: its first line is `# PATH`, to be saved there and validated, or `# From PATH`, to be found in that file.
 * - `js`: it is run.
 */

const PAGES = ["README.md", ...readdirSync(inProject("docs")).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith(".md"),
);
const EXAMPLE = "examples/guessing-game";
const LEFT_OUT = /--watch|^rollgrade verify( --spec yahtzee-\w+)?$/;
const COUNTER = `class Counter:
    def __init__(self, start=0): self.total = start
    def add(self, steps): self.total += sum(steps)
    def __str__(self): return str(self.total)
    def __eq__(self, other): return self.total == other.total
`;

const read = (path) => readFileSync(inProject(path), "utf8");

describe.skipIf(!hasJdk())("a reader can follow", () => {
  // The figures of docs/figures.md come from the benchmark, which is too slow for a test.
  test.each(PAGES.filter((page) => !/figures/.test(page)))("%s", async (page) => {
    const folder = await readersFolder();
    let printed = "";
    for (const [, language, text] of read(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)) {
      expect(["sh", "text", "yaml", "js"]).toContain(language);
      if (language === "sh") for (const line of text.split("\n")) printed += await runLine(line, folder);
      if (language === "text" && !text.includes("->")) expect(printed).toContain(text);
      if (language === "yaml") await validateYaml(text, folder);
      if (language === "js") await execa("node", ["--input-type=module"], { cwd: folder, input: text });
    }
  });
});

describe("the reference pages name", () => {
  test("every command, and exactly the flags that exist", async () => {
    const page = read("docs/commands.md");
    const commands = [...(await rollgrade(["--help"])).stdout.matchAll(/^ {2}rollgrade (\w+)/gm)].map(([, it]) => it);
    expect(commands).toContain("check");
    for (const command of commands) expect(page).toContain(`\n## ${command}\n`);

    const helps = await Promise.all(commands.map((command) => rollgrade([command, "--help"])));
    const flagsIn = (text) => [...new Set(text.match(/--[a-z][a-z-]*/g))].sort();
    const ours = page.replace(/npm install --global/g, "");
    expect(flagsIn(ours)).toEqual(flagsIn(helps.map(({ stdout }) => stdout).join("\n")));
  });

  test.each([
    ["key of a spec", "docs/spec-reference.md", () => keysOf(specSchema)],
    ["key of a fixture", "docs/spec-reference.md", () => namesIn("src/author/verify/fixtures.ts", /\b(\w+): z\b/g)],
    ["key of the adjustments", "docs/adjustments.md", () => keysOf(adjustmentsSchema)],
    ["field of a Result", "docs/result.md", () => namesIn("src/model/result.ts", /^ {2}(\w+)\??: /gm)],
    ["export of the library", "docs/commands.md", () => Object.keys(library)],
  ])("every %s", (_what, page, names) => {
    const named = new Set([...withoutCode(read(page)).matchAll(/`([^`]+)`/g)].flatMap(([, it]) => it.match(/\w+/g)));
    expect(names().length).toBeGreaterThan(10);
    expect(names().filter((name) => !named.has(name))).toEqual([]);
  });

  test("the default limits", () => {
    for (const [key, value] of Object.entries(specSchema.shape.limits.parse({})))
      expect(read("docs/limits.md").replace(/ +/g, " ")).toContain(`| \`${key}\` | ${value} |`);
  });
});

test("every link leads to a file, and to a heading that it has", () => {
  const broken = PAGES.flatMap((page) =>
    [...withoutCode(read(page)).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      const resolves = existsSync(inProject(target)) && (!anchor || anchorsIn(target).includes(anchor));
      return resolves ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page, and the docs name this version's tarball", () => {
  for (const page of PAGES.slice(1)) expect(read("README.md")).toContain(`](${page})`);
  const tarballs = new Set(PAGES.flatMap((page) => read(page).match(/rollgrade-[\d.]+tgz/g) ?? []));
  expect([...tarballs]).toEqual([`rollgrade-${JSON.parse(read("package.json")).version}.tgz`]);
});

/** Holds the files that the pages take a reader to have. */
async function readersFolder() {
  const folder = tempFolder();
  for (const path of ["fixtures/sample-class", "examples"])
    cpSync(inProject(path), join(folder, path), { recursive: true });
  const [right, wrong] = ["01", "02"].map((id) => read(`fixtures/sample-class/student-${id}/YahtzeeGame.java`));
  const rainfall = read("examples/rainfall/reference/Rainfall.java");
  cpSync(inProject("examples/rainfall/tests"), join(folder, "samples"), { recursive: true });
  const guessingGame = read(`${EXAMPLE}/reference/GuessingGame.java`);
  writeFiles(folder, {
    "YahtzeeGame.java": wrong,
    "program12.zip": await zipOf({ "program12/YahtzeeGame.java": right }),
    "submissions.zip": readFileSync(await writeSampleDownload(folder, "canvas", [right, wrong])),
    "export.csv": readFileSync(sampleGradebook("canvas")),
    "GuessingGame.java": guessingGame,
    "src/GuessingGame.java": guessingGame,
    "Rainfall.java": rainfall,
    "download.zip": await zipOf({ "4801/Rainfall.java": rainfall, "4802/Rainfall.java": rainfall }),
    "counter/counter.py": COUNTER,
    "perl-lab/main.pl": 'print "Number? "; print 2 * <STDIN>, "\\n";',
  });
  await succeed(["export", "student", "--spec", EXAMPLE], { cwd: folder });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(inProject(""), join(folder, "node_modules", "rollgrade"), "junction");
  return folder;
}

/** Runs `[printf '%s\n' ANSWERS |] rollgrade ARGUMENTS [> FILE]` without a shell, and gives what it printed. */
async function runLine(written, cwd) {
  const line = written.replace(/\s+#.*/, "");
  if (line === "" || line.startsWith("npm ") || LEFT_OUT.test(line)) return "";
  const parts = /^(?:printf '%s\\n' (.*) \| )?rollgrade (.*?)(?: > \S+)?$/.exec(line);
  if (!parts) throw new Error(`This test cannot run "${line}". Begin it with rollgrade or npm.`);
  const [, answers, words] = parts;
  const args = words.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
  const input = answers ? `${answers.replaceAll(" ", "\n")}\n` : "";
  const { exitCode, stdout, all } = await rollgrade(args, { cwd, input, all: true });
  const losesPoints = args[0] === "check" && /YahtzeeGame\.java|student-02/.test(args[1]);
  const missesFaults = args[0] === "audit" && args.includes("weak");
  expect(exitCode, `${line}\n${all}`).toBe(losesPoints || missesFaults ? 1 : 0);
  return stdout;
}

async function validateYaml(text, folder) {
  const [heading, from, name] = /^# (From )?(\S+\.ya?ml)\n/.exec(text) ?? [];
  if (!heading) throw new Error(`Begin this block with "# PATH" or "# From PATH":\n${text}`);
  if (from) {
    // An excerpt starts at the margin, however deep it lies in its file.
    const excerpts = [0, 2, 4, 6].map((depth) => text.slice(heading.length).replace(/^(?=.)/gm, " ".repeat(depth)));
    return expect(
      excerpts.some((excerpt) => read(name).includes(excerpt)),
      text,
    ).toBe(true);
  }

  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  if (name === "adjustments.yaml") return readAdjustments(path);
  if (basename(dirname(name)) === "fixtures") return readFixtures(dirname(path));
  // No fixtures are inherited, so this grades the reference alone.
  if (basename(name) === "spec.yaml") return succeed(["verify", "--spec", path]);
  for (const job of Object.values(load(text))) for (const line of job.script) await runLine(line, folder);
}

function keysOf(schema) {
  const keys = new Set();
  JSON.stringify(z.toJSONSchema(schema, { io: "input" }), (key, value) => {
    if (key === "properties") for (const name of Object.keys(value)) keys.add(name);
    return value;
  });
  return [...keys];
}

function namesIn(path, pattern) {
  return [...read(path).matchAll(pattern)].map(([, name]) => name);
}

function withoutCode(page) {
  return page.replace(/^```.*?^```$/gms, "");
}

function anchorsIn(page) {
  return [...withoutCode(read(page)).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}
