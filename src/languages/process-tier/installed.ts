import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { findOnPath } from "../../sandbox/programs.ts";

/** The system's programs, headers and the data of its languages. None of them holds anything of a course. */
const SYSTEM_FOLDERS = [
  ...["/bin", "/usr/bin", "/usr/include", "/usr/libexec", "/usr/share", "/etc/alternatives", "/etc/localtime"],
  ...["/usr/local/bin", "/usr/local/include", "/usr/local/lib", "/usr/local/libexec"],
  ...["/Library/Developer", "/Applications/Xcode.app"],
];
/** The parts of an installation, beside its `bin`. The last two are where conda keeps a compiler's headers. */
const INSTALLED_PARTS = [
  ...["bin", "lib", "lib64", "libexec", "include", "share", "pkg", "src"],
  ...["x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu"],
];

/** The full path of a program that is named as on a command line. */
export function findProgram(name: string): string | undefined {
  return isAbsolute(name) ? [name].find(existsSync) : findOnPath(name);
}

/** What a sandbox must show for these programs to run. A home folder is never taken for an installation. */
export function installationsOf(programs: string[]): string[] {
  const all = programs.flatMap((program) => [program, realpathSync(program)]);
  const prefixes = all
    .filter((program) => /[\\/]bin$/.test(dirname(program)))
    .map((program) => dirname(dirname(program)))
    .filter((prefix) => !["/", "/usr", "/usr/local", homedir(), join(homedir(), ".local")].includes(prefix));
  const parts = prefixes.flatMap((prefix) => INSTALLED_PARTS.map((part) => join(prefix, part)));
  return [...new Set([...SYSTEM_FOLDERS, ...parts, ...all])].filter(existsSync);
}

/** The environment of a build or a run: these programs and the system's, messages in English, and no other folder. */
export function environmentFor(programs: string[], folder: string): Record<string, string> {
  const path = new Set([...programs.map((program) => dirname(program)), "/usr/bin", "/bin"]);
  return { PATH: [...path].join(delimiter), LC_ALL: "C.UTF-8", HOME: folder, TMPDIR: folder, TMP: folder };
}
