import { existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

/** The libraries that a program keeps in the `lib` beside its `bin`. The rest of that folder may hold anything. */
export function sharedLibraries(program: string): string[] {
  const folder = join(dirname(dirname(program)), "lib");
  return existsSync(folder) && folder !== "/usr/lib"
    ? readdirSync(folder)
        .filter((name) => /\.so\b/.test(name))
        .map((name) => join(folder, name))
    : [];
}

export function findOnPath(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, executable(name)))
    .find((path) => existsSync(path));
}

/** Perl makes the system calls that Node cannot. */
export function findPerl(): string | undefined {
  return existsSync("/usr/bin/perl") ? "/usr/bin/perl" : findOnPath("perl");
}

export function executable(name: string): string {
  return process.platform === "win32" ? `${name}.exe` : name;
}
