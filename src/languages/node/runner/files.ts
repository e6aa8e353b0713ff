import fs from "node:fs";
import { dirname } from "node:path";

/** Few programs use files, so the folder is looked at only for one that has imported `fs`. */
let isInUse = false;
let holdsGivenFiles = false;

export function noteUseOfFiles(): void {
  isInUse = true;
}

export function usesFiles(): boolean {
  return isInUse;
}

export function prepareFolder(given: Record<string, string> | undefined): void {
  if (isInUse || holdsGivenFiles)
    for (const name of fs.readdirSync(".")) fs.rmSync(name, { recursive: true, force: true });
  holdsGivenFiles = given !== undefined;
  for (const [name, text] of Object.entries(given ?? {})) {
    if (dirname(name) !== ".") fs.mkdirSync(dirname(name), { recursive: true });
    fs.writeFileSync(name, text);
  }
}

export function readWritten(names: string[], most: number): Record<string, string | null> {
  const isFile = (name: string): boolean => fs.existsSync(name) && fs.statSync(name).isFile();
  return Object.fromEntries(
    names.map((name) => [name, isFile(name) ? fs.readFileSync(name, "utf8").slice(0, most + 1) : null]),
  );
}
