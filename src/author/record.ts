import { readFile } from "node:fs/promises";
import { dump } from "js-yaml";
import { UsageError } from "../model/errors.ts";
import type { Spec } from "../model/spec.ts";
import { writeTranscript } from "../model/transcript.ts";
import { decodeText, replaceFile } from "../support/files.ts";
import { placeOf, readYaml } from "../support/yaml.ts";
import type { Game } from "./play.ts";

/**
 * The keys that a recorded game goes under: the next free part of the item. Games are parts of one item because a
 * fault in `main` shows in all of them, and one fault must cost only one item.
 */
export function keysForGame({ checks }: Spec, wanted: string): string[] {
  const [item = "", named, ...more] = wanted.split("/");
  const isTaken = (id: string): boolean => checks.some((check) => check.id === id);
  if (!item || more.length > 0 || isTaken(item) || isTaken(wanted)) {
    throw new UsageError(`A game cannot be saved as "${wanted}". Give --item a new item, or one that has parts.`);
  }
  let number = 1;
  while (isTaken(`${item}/game${number}`)) number++;
  return ["rubric", item, "parts", named || `game${number}`];
}

/** The game as YAML under these keys. Faces read better than a seed, so they are used where there are dice. */
export function gameAsYaml(keys: string[], points: number, { output, seed, faces, cutShort }: Game): string {
  if (cutShort) throw new UsageError("The input ended before the game did, so nothing was saved. Play it to its end.");
  const game = { points, ...(faces.length > 0 ? { rolls: faces } : { seed }), transcript: writeTranscript(output) };
  const nested = keys.reduceRight<object>((inner, key) => ({ [key]: inner }), game);
  return dump(nested, { lineWidth: -1 }).replace(/rolls:(\n +- \d+)+/, `rolls: [${faces.join(", ")}]`);
}

/** Adds the game at the end of the innermost of its keys that the spec has. The text is edited, so comments stay. */
export async function saveGame(path: string, keys: string[], points: number, game: Game): Promise<void> {
  const file = await readYaml(path);
  const text = decodeText(await readFile(path));
  const lines = text.trimEnd().split(/\r?\n/);
  let known = 0;
  for (let at = file.value; typeof at === "object" && at && Object.hasOwn(at, keys[known] ?? ""); known++) {
    at = Reflect.get(at, keys[known] ?? "");
  }
  const addition = gameAsYaml(keys.slice(known), points, game).trimEnd();

  const start = known === 0 ? lines.length : placeOf(file, keys.slice(0, known)).line;
  const opening = known === 0 ? undefined : (lines[start - 1] ?? "");
  if (opening !== undefined && !/:\s*(#.*)?$/.test(opening)) {
    throw new UsageError(`${path}:${start}: This is not written as a block. Add the game to it by hand:\n${addition}`);
  }
  const depth = opening?.search(/\S/) ?? -2;
  let end = start;
  let indent: number | undefined;
  for (const [at, line] of lines.entries()) {
    if (at < start || line.trim() === "" || (line.trimStart().startsWith("#") && line.search(/\S/) <= depth)) continue;
    if (line.search(/\S/) <= depth) break;
    indent ??= line.search(/\S/);
    end = at + 1;
  }
  const added = addition.split("\n").map((line) => line && " ".repeat(indent ?? depth + 2) + line);
  lines.splice(end, 0, ...added);
  await replaceFile(path, [...lines, ""].join(text.includes("\r\n") ? "\r\n" : "\n"));
}
