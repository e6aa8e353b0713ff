import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { writeFiles } from "./lms-samples.ts";
import { tempFolder } from "./machine.ts";

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const readText = (...path) => readFileSync(join(...path), "utf8");
export const folderOf = (files) => writeFiles(tempFolder(), files);

/** The environment of a machine with neither a JDK nor bubblewrap. */
export const bareMachine = () => ({ PATH: tempFolder(), JAVA_HOME: "" });

/** Starts the built command. The options are execa's. */
export function rollgrade(args, options = {}) {
  const child = execa(process.execPath, [inProject("bin/rollgrade.js"), ...args], {
    reject: false,
    stripFinalNewline: false,
    input: "",
    ...options,
  });
  onTestFinished(() => void child.kill());
  return child;
}

/** Runs a command that must end well. */
export async function succeed(args, options = {}) {
  const run = await rollgrade(args, options);
  expect(run.exitCode, run.stdout + run.stderr).toBe(0);
  return run;
}

/** The Result of `check`. */
export async function checked(path, flags = [], options = {}) {
  const { stdout, stderr } = await rollgrade(["check", path, "--format", "json", ...flags], options);
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout);
}

/** The Results that `grade` wrote, by id. */
export function resultsIn(out) {
  return Object.fromEntries(JSON.parse(readText(out, "results.json")).submissions.map((it) => [it.id, it]));
}

export const lostIn = ({ checks }) =>
  checks.filter((it) => it.score < it.maxScore && it.status !== "undecided").map(({ id }) => id);
export const unearnedIn = ({ checks }) => checks.filter((it) => it.score < it.maxScore).map(({ id }) => id);
export const checkOf = ({ checks }, id) => checks.find((it) => it.id === id);

/** Fails if there is nothing to replace, so that a test cannot pass on an unchanged program. */
export function edited(text, from, to) {
  expect(text).toContain(from);
  return text.replace(from, () => to);
}
