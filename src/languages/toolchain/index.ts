import type { ToolchainSpec } from "../../model/spec.ts";
import type { LanguageEntry } from "../entry.ts";

/** The language that a spec's `toolchain` describes. It is named by its commands, since it has no other name. */
export function toolchainEntry(toolchain: ToolchainSpec): LanguageEntry {
  const { files, build, run } = toolchain;
  return {
    name: [build ?? [], run]
      .filter(({ length }) => length > 0)
      .map((words) => words.join(" "))
      .join("; "),
    title: `the language of ${files[0]} files`,
    files: {
      extensions: files,
      isSource: (path) => files.some((ending) => path.toLowerCase().endsWith(ending.toLowerCase())),
    },
    tiers: ["process"],
    toolchain,
    open: async (options) => (await import("./toolchain.ts")).openToolchain(toolchain, options),
  };
}
