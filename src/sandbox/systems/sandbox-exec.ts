import { existsSync, realpathSync } from "node:fs";
import { packageRoot } from "../../support/places.ts";
import { type Bounds, isInside, type SystemSandbox } from "./system.ts";

const PROGRAM = "/usr/bin/sandbox-exec";
const LIBRARIES = [
  ...["/usr/lib", "/usr/share", "/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes"],
  ...["/Library/Apple", "/private/var/db/dyld", "/private/var/db/timezone", "/private/var/select"],
  // Homebrew's programs load libraries from its other packages, and OpenSSL reads its settings when Node starts.
  ...["/opt/homebrew", "/usr/local"].flatMap((prefix) =>
    ["Cellar", "opt", "etc/openssl@3"].map((name) => `${prefix}/${name}`),
  ),
];
const DEVICES = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom", "/dev/fd", "/dev/dtracehelper"];

export const sandboxExec: SystemSandbox = {
  name: "guard+sandbox-exec",
  title: "sandbox-exec",
  platform: "darwin",
  lack: () => (existsSync(PROGRAM) ? undefined : `there is no ${PROGRAM}`),
  confine: ({ program, args, ...rest }, bounds) => ({
    ...rest,
    program: PROGRAM,
    args: ["-p", profileFor(bounds), program, ...args],
  }),
  fixFor: () => "It does not work inside another sandbox. Run rollgrade from an ordinary terminal.",
};

/** All is denied but what is listed, the network too. Of two rules that fit, the later one counts. */
function profileFor({ reads, scratch }: Bounds): string {
  const under = (paths: string[]): string =>
    paths.map((path) => `(subpath ${JSON.stringify(existsSync(path) ? realpathSync(path) : path)})`).join(" ");
  const own = reads.filter((path) => isInside(path, packageRoot));
  return [
    "(version 1)",
    "(deny default)",
    "(allow process-fork process-exec sysctl-read file-read-metadata)",
    "(allow signal process-info* (target same-sandbox))",
    '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
    `(allow file-read* file-map-executable (literal "/") ${under([...LIBRARIES, ...reads])})`,
    `(deny file-read-data ${under([packageRoot])})`,
    `(allow file-read* file-read-data file-map-executable ${under([...own, scratch])})`,
    `(allow file-read* file-write* file-ioctl ${under([...DEVICES, scratch])})`,
  ].join("\n");
}
