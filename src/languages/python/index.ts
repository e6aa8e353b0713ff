import type { LanguageEntry } from "../entry.ts";
import { files } from "./files.ts";
import { readSignature } from "./signatures.ts";
import { writeSignature } from "./write-signature.ts";

export const python: LanguageEntry = {
  name: "python",
  title: "Python",
  files,
  tiers: ["process", "syntax", "calls", "steering"],
  optional: true,
  hasSpecialMethods: true,
  readSignature,
  writeSignature,
  requirements: async (spec) => {
    const [{ packagesOf, requirementsOf }, { findInterpreter }] = await Promise.all([
      import("./setting.ts"),
      import("./interpreter.ts"),
    ]);
    return packagesOf(spec).length > 0 ? requirementsOf(spec, await findInterpreter()) : [];
  },
  readTests: async (request) => (await import("./read-tests.ts")).readTests(request),
  testFiles: { emptyStatement: "pass", implicit: ["conftest.py"] },
  open: async ({ jobs }) => (await import("./python.ts")).openPython(jobs),
  libraryNames: async (words) => (await import("./library/names.ts")).libraryNames(words),
  grammar: async () => (await import("./grammar/index.ts")).grammar,
};
