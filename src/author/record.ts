import { Document, parseDocument } from "yaml";
import { UsageError } from "../model/errors.ts";
import type { Spec } from "../model/spec.ts";
import { writeTranscript } from "../model/transcript.ts";
import { editYaml } from "./edit-yaml.ts";
import type { Game } from "./play.ts";

/**
 * The keys that a recorded game goes under: the next free part of the item. Games are parts of one item because a
 * fault in `main` shows in all of them, and one fault must cost only one item.
 */
export function keysForGame({ checks }: Spec, chosen?: string): string[] {
  const wanted = chosen ?? (checks.some(({ id }) => id.startsWith("main/")) ? "main" : "games");
  const [item = "", named, ...more] = wanted.split("/");
  const isTaken = (id: string): boolean => checks.some((check) => check.id === id);
  if (!item || more.length > 0 || isTaken(item) || isTaken(wanted)) {
    throw new UsageError(`A game cannot be saved as "${wanted}". Give --item a new item, or one that has parts.`);
  }
  let number = 1;
  while (isTaken(`${item}/game${number}`)) number++;
  return ["rubric", item, "parts", named || `game${number}`];
}

/** The game as YAML under these keys. */
export function gameAsYaml(keys: string[], points: number, game: Game): string {
  return withGame(new Document({}), keys, points, game);
}

/** Adds the game to a spec's file, whose comments stay. */
export async function saveGame(path: string, keys: string[], points: number, game: Game): Promise<void> {
  await editYaml(path, (text) => withGame(parseDocument(text), keys, points, game));
}

/** Faces read better than a seed, so they are used where there are dice. */
function withGame(document: Document, keys: string[], points: number, game: Game): string {
  const { output, seed, faces, args = [], program, endOfInput, cutShort } = game;
  if (cutShort && !endOfInput)
    throw new UsageError("The input ended before the game did, so nothing was saved. Play it to its end.");
  const onOneLine = (list: unknown[]): unknown =>
    list.length > 0 ? document.createNode(list, { flow: true }) : undefined;
  const saved = {
    points,
    program,
    args: onOneLine(args),
    ...(faces.length > 0 ? { rolls: onOneLine(faces) } : { seed }),
    endOfInput: endOfInput || undefined,
    transcript: writeTranscript(output),
  };
  if (!document.get("rubric")) document.set("rubric", document.createNode({}));
  document.setIn(keys, document.createNode(saved));
  // A transcript is hard to read inside braces.
  for (const depth of keys.keys()) Object.assign(document.getIn(keys.slice(0, depth), true) ?? {}, { flow: false });
  return document
    .toString({ lineWidth: 0, flowCollectionPadding: true })
    .replace(/^( *(?:rolls|args): )\[ (.*) \]$/gm, "$1[$2]");
}
