import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { type Job, WORKING_FOLDER } from "./protocol.ts";

/** The folder in which each job begins, with the program's files and the case's, and nothing else. */
export class WorkingFolder {
  readonly path = resolve(WORKING_FOLDER);
  private programFiles: [name: string, bytes: Buffer][] = [];

  fill({ programFiles, files = {} }: Job): void {
    if (programFiles)
      this.programFiles = Object.entries(programFiles).map(([name, text]) => [name, Buffer.from(text, "base64")]);
    mkdirSync(this.path, { recursive: true });
    for (const [name, content] of [...Object.entries(files), ...this.programFiles]) {
      const path = join(this.path, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content, { mode: 0o755 });
    }
  }

  /** Null for a file that is not there. A text that is too long is cut just past the limit. */
  textsOf(names: string[], maxChars: number): Record<string, string | null> {
    const textOf = (name: string): string | null =>
      this.bytesOf(name)
        ?.toString()
        .slice(0, maxChars + 1) ?? null;
    return Object.fromEntries(names.map((name) => [name, textOf(name)]));
  }

  everything(): Record<string, string> {
    const names = readdirSync(this.path, { recursive: true, encoding: "utf8" });
    return Object.fromEntries(
      names.flatMap((name) => {
        const bytes = this.bytesOf(name);
        return bytes ? [[name.replaceAll(sep, "/"), bytes.toString("base64")]] : [];
      }),
    );
  }

  /** False if the program has left something that cannot be removed. */
  empty(): boolean {
    try {
      rmSync(this.path, { recursive: true, force: true });
      return true;
    } catch {
      return false;
    }
  }

  /** Only a plain file is read: a pipe that a program left in its place would never end. */
  private bytesOf(name: string): Buffer | undefined {
    const path = join(this.path, name);
    try {
      return lstatSync(path).isFile() ? readFileSync(path) : undefined;
    } catch {
      return undefined;
    }
  }
}
