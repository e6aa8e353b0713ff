import type { LanguageEntry } from "../entry.ts";
import { files } from "./files.ts";
import { inPackage, packageOf } from "./packages.ts";

export const java: LanguageEntry = {
  name: "java",
  title: "Java",
  files,
  tiers: ["process", "syntax", "calls", "steering"],
  hasFirmGuard: true,
  isTyped: true,
  moveBeside: (text, neighbour) => inPackage(text, packageOf(neighbour)),
  readLibraries: async (paths) => (await import("./jars/read-jars.ts")).readClassPath(paths),
  testLibraries: async (libraries) => (await import("./junit/frameworks.ts")).anyJunit(libraries),
  readTests: async (request) => (await import("./junit/read-tests.ts")).readTests(request),
  open: async ({ jobs, onSlowStart }) => (await import("./java.ts")).openJava(jobs, onSlowStart),
  libraryNames: async (words) => (await import("./library/names.ts")).libraryNames(words),
  grammar: async () => (await import("./grammar/index.ts")).grammar,
};
