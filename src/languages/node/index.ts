import type { LanguageEntry } from "../entry.ts";
import { files } from "./files.ts";

export const node: LanguageEntry = {
  name: "node",
  title: "TypeScript or JavaScript",
  files,
  tiers: ["process", "syntax", "calls", "steering"],
  hasFirmGuard: true,
  open: async () => (await import("./node.ts")).openNode(),
  libraryNames: async (words) => (await import("./library-names.ts")).libraryNames(words),
  grammar: async () => (await import("./grammar/index.ts")).grammar,
};
