import { relative, resolve, sep } from "node:path";
import { languageOf } from "../../languages/registry.ts";
import type { SourceText } from "../../model/result.ts";
import { decodeSource } from "../../support/files.ts";
import { folderAt } from "./disk.ts";
import type { Entry, FileEntry, FolderEntry } from "./entry.ts";
import { LIMITS } from "./limits.ts";

/** A file on disk, by its path as the disk spells it. */
interface Located {
  path: string;
  entry: Entry;
}

/** For each import in a file, the paths that it could mean. */
export async function importsOf(source: SourceText): Promise<string[][]> {
  return (await languageOf(source.path)?.files.importsOf?.(source)) ?? [];
}

/** A source file and all that it imports from nearby, each named from the nearest folder that holds them all. */
export async function withImports(file: FileEntry, folder: string): Promise<Entry[]> {
  const find = finderIn(folder);
  const found = new Map<string, Entry>([[file.name, file]]);
  for (const [path, entry] of found) {
    if (found.size > LIMITS.sourceFiles) break;
    if (entry.kind !== "file" || (await entry.size()) > LIMITS.sourceBytes) continue;
    for (const candidates of await importsOf({ path, text: decodeSource(await entry.read()) })) {
      const present: Located[] = [];
      for (const candidate of candidates) present.push(...(await find(candidate)));
      const imported = present.find((located) => candidates.includes(located.path)) ?? present[0];
      if (imported && !found.has(imported.path)) found.set(imported.path, imported.entry);
    }
  }
  const up =
    [...found.keys()]
      .map((path) => /^(\.\.\/)*/.exec(path)?.[0] ?? "")
      .sort()
      .at(-1) ?? "";
  const nameOf = (path: string): string => relative(resolve(folder, up), resolve(folder, path)).replaceAll(sep, "/");
  return [...new Map([...found].map(([path, entry]) => [nameOf(path), { ...entry, name: nameOf(path) }])).values()];
}

/**
 * Finds the file at a path, if there is one. It goes by listings, so that no link is followed, and it accepts another
 * letter case, as the student's own machine probably did.
 */
function finderIn(folder: string): (path: string) => Promise<Located[]> {
  const listings = new Map<Entry, Map<string, Entry>>();
  const roots = new Map<number, FolderEntry>();
  return async (path) => {
    const names = path.normalize().split("/");
    const ups = names.lastIndexOf("..") + 1;
    const spelt = names.slice(0, ups);
    if (!roots.has(ups)) roots.set(ups, folderAt(resolve(folder, ...spelt)));
    let at: Entry | undefined = roots.get(ups);
    for (const name of names.slice(ups)) {
      if (at?.kind !== "folder") return [];
      const listing: Map<string, Entry> = listings.get(at) ?? byNameInAnyCase(await at.list());
      listings.set(at, listing);
      at = listing.get(name) ?? listing.get(name.toLowerCase());
      spelt.push(at?.name ?? name);
    }
    return at && at.kind !== "folder" ? [{ path: spelt.join("/"), entry: at }] : [];
  };
}

/** An entry's exact name wins over another entry's name in lower case. */
function byNameInAnyCase(entries: Entry[]): Map<string, Entry> {
  return new Map([
    ...entries.map((entry) => [entry.name.toLowerCase(), entry] as const),
    ...entries.map((entry) => [entry.name, entry] as const),
  ]);
}
