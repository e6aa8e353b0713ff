import { expect, test } from "vitest";
import { perfect } from "../../test/sample-results.ts";
import { anonymous } from "./anonymous.ts";

const shown = (text, ...names) => anonymous(perfect({ sources: [{ path: "A.java", text }] }), names).sources[0].text;

test.each([
  ["// Max Wu, mwu7@example.edu", ["Max Wu", "mwu7"], "// ▒▒▒ ▒▒▒, ▒▒▒@example.edu"],
  [
    "int max = Math.max(a, findMax(b)); // not Math.max",
    ["Max Wu"],
    "int max = Math.max(a, findMax(b)); // not Math.max",
  ],
  ['class MaxWuLab { String by = "max.wu"; }', ["Wu, Max"], 'class ▒▒▒ { String by = "▒▒▒.▒▒▒"; }'],
  ["# Zoe MUELLER, zmuller, Muller", ["Zoë Müller"], "# ▒▒▒ ▒▒▒, ▒▒▒, ▒▒▒"],
  ["/* Alex Madeup 4801 */ package madeup;", ["madeupalex", "4801"], "/* ▒▒▒ ▒▒▒ ▒▒▒ */ package ▒▒▒;"],
])("%s by %j is shown as %s", (text, names, expected) => {
  expect(shown(text, ...names)).toBe(expected);
});
