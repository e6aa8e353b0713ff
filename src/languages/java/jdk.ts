import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { GraderError } from "../../model/errors.ts";
import { runTool } from "../../sandbox/process.ts";
import { executable, findOnPath } from "../../sandbox/programs.ts";

export interface Jdk {
  home: string;
  version: string;
  tool(name: string): string;
}

/** Without a locale, a JVM on Linux can name only those files whose whole path is ASCII. */
export const JVM_ENV = { LC_ALL: "C.UTF-8" };

const OLDEST = 17;
const HOW_TO_GET =
  `Install a JDK, ${OLDEST} or later ("sudo apt install default-jdk", "brew install --cask temurin" or ` +
  `"winget install EclipseAdoptium.Temurin.21.JDK"), and put it on PATH or in JAVA_HOME.`;

/** The JDK in JAVA_HOME, or else the one on PATH. */
export async function findJdk(): Promise<Jdk> {
  const seen: string[] = [];
  const { JAVA_HOME } = process.env;
  for (const javac of [JAVA_HOME && join(JAVA_HOME, "bin", executable("javac")), findOnPath("javac")]) {
    const jdk = javac && existsSync(javac) ? jdkAt(await homeOf(javac)) : undefined;
    if (jdk && Number.parseInt(jdk.version, 10) >= OLDEST) return jdk;
    if (jdk) seen.push(` The one at ${jdk.home} is version ${jdk.version}.`);
  }
  throw new GraderError(`Java submissions need a JDK, and none was found.${seen.join("")} ${HOW_TO_GET}`);
}

async function homeOf(javac: string): Promise<string | undefined> {
  // Homebrew and conda keep links in `bin`, and the JDK itself further down.
  const home = dirname(dirname(realpathSync(javac)));
  if (jdkAt(home)) return home;
  // macOS and version managers put a small launcher on PATH, which must be asked where its JDK is.
  const { output } = await runTool(
    { program: javac, args: ["-J-XshowSettings:properties", "-version"] },
    { withEnvironment: true },
  );
  return /java\.home = (.*)/.exec(output)?.[1]?.trim();
}

function jdkAt(folder: string | undefined): Jdk | undefined {
  if (!folder || !existsSync(join(folder, "release")) || !existsSync(join(folder, "bin", executable("javac"))))
    return undefined;
  const home = realpathSync(folder);
  const version = /^JAVA_VERSION="(.*)"/m.exec(readFileSync(join(home, "release"), "utf8"))?.[1] ?? "unknown";
  return { home, version, tool: (name) => join(home, "bin", executable(name)) };
}

/** The JDK's folder, and those that its links lead to: distributions keep its settings under /etc. */
export function foldersOf({ home }: Jdk): string[] {
  const targets = ["conf", "conf/security", "lib"]
    .map((folder) => join(home, folder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => [folder, ...readdirSync(folder).map((name) => join(folder, name))])
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path));
  return [home, ...new Set(targets.filter((path) => !path.startsWith(home) && !path.startsWith("/usr/lib")))];
}
