import { readFile } from "node:fs/promises";
import { dump } from "js-yaml";
import { UsageError } from "../errors.ts";
import { decodeText, replaceFile } from "../files.ts";
import { itemOf } from "../result.ts";
import type { Spec } from "../spec/spec.ts";
import { writeTranscript } from "../spec/transcript.ts";
import { placeOf, readYaml } from "../yaml.ts";
import type { Game } from "./play.ts";

/** The id for a recorded game: the one asked for, or the first of game1, game2 and so on that is free. */
export function itemIdFor({ checks }: Spec, wanted?: string): string {
  const taken = new Set(checks.map(({ id }) => itemOf(id)));
  if (wanted && (taken.has(wanted) || wanted.includes("/")))
    throw new UsageError(`"${wanted}" cannot be a new item of the rubric. Choose another --item.`);
  let number = 1;
  while (taken.has(`game${number}`)) number++;
  return wanted ?? `game${number}`;
}

/** A rubric item that holds the game, as YAML. Faces read better than a seed, so they are used where there are dice. */
export function gameAsItem(id: string, points: number, { output, seed, faces, cutShort }: Game): string {
  if (cutShort) throw new UsageError("The input ended before the game did, so nothing was saved. Play it to its end.");
  const draws = faces.length > 0 ? { rolls: faces } : { seed };
  return `${dump({ [id]: { points, ...draws } }, { flowLevel: 2 })}${dump({ transcript: writeTranscript(output) }, { lineWidth: -1 }).replace(/^(?=.)/gm, "  ")}`;
}

/** Adds an item at the end of a spec's rubric. The file is edited as text, so that its comments stay. */
export async function addToRubric(path: string, item: string): Promise<void> {
  const file = await readYaml(path);
  const text = decodeText(await readFile(path));
  const lines = text.trimEnd().split(/\r?\n/);
  const keys = Object.keys(file.value as object);
  if (!keys.includes("rubric")) lines.push("", "rubric:");
  const start = keys.includes("rubric") ? placeOf(file, ["rubric"]).line : lines.length;
  if (!/^rubric:\s*(#.*)?$/.test(lines[start - 1] ?? ""))
    throw new UsageError(
      `${path}:${start}: The rubric is not written as a block. Add this item to it by hand:\n${item}`,
    );

  const next = keys[keys.indexOf("rubric") + 1];
  let end = keys.includes("rubric") && next ? placeOf(file, [next]).line - 1 : lines.length;
  while (end > start && /^(#.*)?$/.test(lines[end - 1] ?? "")) end--;
  const indent = /^ +/.exec(lines.slice(start, end).find((line) => /^ +[^\s#]/.test(line)) ?? "")?.[0] ?? "  ";
  lines.splice(
    end,
    0,
    "",
    ...item
      .trimEnd()
      .split("\n")
      .map((line) => line && indent + line),
  );
  await replaceFile(path, [...lines, ""].join(text.includes("\r\n") ? "\r\n" : "\n"));
}
