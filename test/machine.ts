import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { onTestFinished } from "vitest";

/** Whether tests that need a program should run. In CI nothing skips: a lack fails there. */
function has(program, flag, tests) {
  const found = !execaSync(program, [flag], { reject: false }).failed;
  if (!found && !process.env.CI) console.warn(`No ${program} found: the ${tests} tests are skipped.`);
  return found || Boolean(process.env.CI);
}

export const jdkTool = (name) => (process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin", name) : name);
export const hasJdk = () => has(jdkTool("javac"), "-version", "Java");
export const hasPython = () => has(process.platform === "win32" ? "python" : "python3", "--version", "Python");
export const hasPythonPackage = (name) =>
  has(process.platform === "win32" ? "python" : "python3", `-cimport ${name}`, name);
export const hasJunit = () =>
  hasJdk() &&
  (Boolean(process.env.CI) || ["junit4", "junit-jupiter"].every((name) => existsSync(`/usr/share/java/${name}.jar`)));
export const hasChromium = () => has("chromium", "--version", "browser");
export const hasLinter = (name) => has(name, "--version", name);
export const hasPerl = () => has("perl", "--version", "Perl");
export const hasGcc = () => has("gcc", "--version", "C") && has("g++", "--version", "C++");
/** The script ends well if the kernel names its version of Landlock. */
export const hasLandlock = () =>
  process.platform === "linux" && has("perl", "-eexit(syscall(444, 0, 0, 1) < 1)", "Landlock");
export const hasBubblewrap = () => has("bwrap", "--version", "bubblewrap");

/** A folder that is removed when the running test ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "rg-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
