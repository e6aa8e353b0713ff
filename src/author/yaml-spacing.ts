import { diffArrays } from "diff";

/** The YAML library spaces brackets and comments in its own way. A line that differs only in that stays as it was written. */
export function withSpacingOf(before: string, after: string): string {
  const [old = [], now = []] = [before, after].map((text) => text.split("\n"));
  const [oldGists = [], newGists = []] = [old, now].map((lines) =>
    lines.map((line) => line.replace(/(?<=\S)\s+|^\s+$/g, "")),
  );
  return diffArrays(oldGists, newGists)
    .flatMap(({ added, removed, count }) => {
      const [was, is] = [added ? [] : old.splice(0, count), removed ? [] : now.splice(0, count)];
      return added || removed ? is : was;
    })
    .join("\n");
}
