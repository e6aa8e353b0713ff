import { diffArrays } from "diff";
import { replaceFile } from "../support/files.ts";
import { readYamlText } from "../support/yaml.ts";

/** Rewrites a YAML file. It keeps its line ends, and the spacing of the lines that `edit` does not change. */
export async function editYaml(path: string, edit: (text: string) => string): Promise<void> {
  const text = await readYamlText(path);
  const before = text.replaceAll("\r\n", "\n");
  const after = withSpacingOf(before, edit(before));
  await replaceFile(path, text.includes("\r\n") ? after.replaceAll("\n", "\r\n") : after);
}

/** The YAML library spaces brackets and comments in its own way. A line that differs only in that stays as it was written. */
function withSpacingOf(before: string, after: string): string {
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
