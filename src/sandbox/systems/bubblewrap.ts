import { lstatSync, readlinkSync } from "node:fs";
import { packageRoot } from "../../support/places.ts";
import { readProc } from "../processes.ts";
import { findOnPath } from "../programs.ts";
import { isInside, linuxLibraries, type SystemSandbox } from "./system.ts";

const APPARMOR_FIX =
  "AppArmor forbids it, as Ubuntu does from 24.04 on. Give it a profile: put the line " +
  '"abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }" into /etc/apparmor.d/bwrap, ' +
  'and run "sudo apparmor_parser -r /etc/apparmor.d/bwrap".';

export const bubblewrap: SystemSandbox = {
  name: "guard+bubblewrap",
  title: "bubblewrap",
  platform: "linux",
  ownScratch: "/scratch",
  lack: () => (findOnPath("bwrap") ? undefined : "it is not installed"),
  confine: ({ program, args, env }, { reads, scratch, scratchBytes }) => {
    const all = [...new Set([...linuxLibraries(), ...reads])];
    const own = all.filter((path) => isInside(path, packageRoot));
    const others = all.filter((path) => !own.includes(path));
    // A global install lies among the system's files, with the specs and the reference in it.
    const hidden = others.some((path) => isInside(packageRoot, path)) ? ["--tmpfs", packageRoot] : [];
    return {
      program: findOnPath("bwrap") ?? "bwrap",
      env,
      args: [
        ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"],
        ...others.filter((path) => !others.some((outer) => outer !== path && isInside(path, outer))).flatMap(show),
        ...hidden,
        ...own.flatMap(show),
        ...(hidden.length > 0 ? ["--remount-ro", packageRoot] : []),
        ...["--size", String(scratchBytes), "--tmpfs", scratch, "--chdir", scratch],
        ...["--remount-ro", "/", "--remount-ro", "/dev", program, ...args],
      ],
    };
  },
  fixFor: (reason) => bubblewrapFix(reason, readProc("sys/kernel/apparmor_restrict_unprivileged_userns")),
};

/** `restriction` is the setting by which AppArmor keeps user namespaces from programs that have no profile. */
export function bubblewrapFix(reason: string, restriction: string): string {
  if (reason.includes("not installed")) return 'Install it, as with "sudo apt install bubblewrap".';
  if (restriction.trim() === "1") return APPARMOR_FIX;
  return "It needs version 0.7 or later and unprivileged user namespaces, which most containers forbid.";
}

/** Most systems have made /lib and /bin links into /usr. */
function show(path: string): string[] {
  const isTopLink = /^\/[^/]+$/.test(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isTopLink ? ["--symlink", readlinkSync(path), path] : ["--ro-bind-try", path, path];
}
