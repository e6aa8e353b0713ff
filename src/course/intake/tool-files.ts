import { LANGUAGES } from "../../languages/registry.ts";

// A hand-in's language is not known until its sources are found, so every language is asked about every file.

/** Settings, history and installed packages, which tools keep beside a student's own files. */
export function isToolFolder(name: string): boolean {
  return name.startsWith(".") || LANGUAGES.some(({ files }) => files.toolFolders?.includes(name));
}

export function isGeneratedFolder(name: string, contents: string[]): boolean {
  return LANGUAGES.some(({ files }) => files.isGeneratedFolder?.(name, contents));
}

export function isLanguageArchive(path: string): boolean {
  return LANGUAGES.some(({ files }) => files.isArchive?.(path));
}

/** What to tell a student who handed in these files in place of source code, if any language knows one of them. */
export function adviceOn(paths: string[]): string | undefined {
  return paths.flatMap((path) => LANGUAGES.flatMap(({ files }) => files.adviceOn?.(path) ?? []))[0];
}
