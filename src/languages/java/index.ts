import type { LanguageEntry } from "../entry.ts";
import { files } from "./files.ts";

export const java: LanguageEntry = {
  name: "java",
  title: "Java",
  files,
  open: async ({ jobs, onSlowStart }) => (await import("./java.ts")).openJava(jobs, onSlowStart),
  grammar: async () => (await import("./grammar/index.ts")).grammar,
};
