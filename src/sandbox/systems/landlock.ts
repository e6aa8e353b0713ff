import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../support/places.ts";
import { findPerl } from "../programs.ts";
import { TERMINAL } from "../supervisor/protocol.ts";
import { ARCHITECTURES, landlockFilterFor } from "./seccomp.ts";
import { isInside, linuxLibraries, type SystemSandbox } from "./system.ts";

const LAUNCHER = join(packageRoot, "src", "sandbox", "systems", "landlock.pl");
const DEVICES = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom", `/proc/self/fd/${TERMINAL.inner}`];

const architecture = ARCHITECTURES[process.arch];

export const landlock: SystemSandbox = {
  name: "guard+landlock",
  title: "Landlock",
  platform: "linux",
  lack: () => {
    if (!architecture) return `it is not supported on ${process.arch}`;
    return findPerl() ? undefined : "Perl, which sets it up, is not installed";
  },
  confine: ({ program, args, ...rest }, { reads, scratch }) => {
    const { prctl, capset } = architecture ?? {};
    const filter = architecture ? landlockFilterFor(architecture).toString("hex") : "";
    // Landlock itself keeps a program from the memory, environment and files of other processes in /proc.
    const readable = [...linuxLibraries(), ...reads, "/proc"].flatMap(withoutGrader);
    const rules = [
      ...readable.flatMap((path) => ["read", path]),
      ...DEVICES.flatMap((path) => ["device", path]),
      ...["all", scratch],
    ];
    return {
      ...rest,
      program: findPerl() ?? "perl",
      args: [LAUNCHER, String(prctl), String(capset), filter, ...rules, "--", program, ...args],
    };
  },
  fixFor: (reason) =>
    reason.includes("Perl")
      ? 'Install Perl, as with "apk add perl" or "dnf install perl-interpreter".'
      : "It needs Linux 5.13 or later on x86-64 or ARM64, with landlock among the kernel's security modules.",
};

/**
 * A global install lies among the system's files, with the specs and the reference in it. A rule covers all that is
 * beneath its folder, so such a folder is replaced by those of its contents that lead elsewhere.
 */
function withoutGrader(path: string): string[] {
  const real = existsSync(path) ? realpathSync(path) : path;
  if (real === packageRoot) return [];
  if (!isInside(packageRoot, real)) return [path];
  return readdirSync(real, { withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink())
    .flatMap(({ name }) => withoutGrader(join(real, name)));
}
