import type { LanguageEntry } from "../entry.ts";
import { files } from "./files.ts";
import { inPackage, packageOf } from "./packages.ts";

export const java: LanguageEntry = {
  name: "java",
  title: "Java",
  files,
  isTyped: true,
  moveBeside: (text, neighbour) => inPackage(text, packageOf(neighbour)),
  open: async ({ jobs, onSlowStart }) => (await import("./java.ts")).openJava(jobs, onSlowStart),
  grammar: async () => (await import("./grammar/index.ts")).grammar,
};
