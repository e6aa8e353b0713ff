import { posix } from "node:path";

/** One mark of a copy, as Canvas, browsers, Finder and Explorer add them: `-2`, `-UUID`, ` (1)`, ` 2`, ` - Copy`. */
const COPY_MARK = /(-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|-\d{1,3}| ?\(\d{1,3}\)| \d{1,2}|( -)? copy)$/i;
const MAX_COPY_MARKS = 4;

export const LITTER_NOTICE = "Left out what an operating system added, such as __MACOSX or .DS_Store.";

export function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}

export function isOtherArchive(path: string): boolean {
  return /\.(rar|7z|tar|tgz|gz|bz2|xz|zipx)$/i.test(path);
}

/** What an operating system adds to a folder or a zip unasked. */
export function isLitter(path: string): boolean {
  return /(^|\/)(__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|\.directory|\.localized|Icon\r|\._[^/]*)(\/|$)/i.test(
    path,
  );
}

export function withoutLitter<Entry extends { name: string }>(entries: Entry[]): Entry[] {
  return entries.filter((entry) => !isLitter(entry.name));
}

export function stemOf(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

/** A file's stem, then each stem that it may have had before it was renamed as a copy; the barest is last. */
export function earlierStems(name: string): string[] {
  let stem = stemOf(name);
  const stems = [stem];
  while (stems.length <= MAX_COPY_MARKS && stem.search(COPY_MARK) > 0) {
    stem = stem.replace(COPY_MARK, "");
    stems.push(stem);
  }
  return stems;
}

/** Names for a sentence: all of a few, or the first of many and a count. */
export function firstFew(names: readonly string[], most = 8): string {
  const shown = names.slice(0, most).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}
