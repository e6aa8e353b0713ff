import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const OFFLINE = ["gpu", "quic", "background-networking", "component-update", "sync"].map((it) => `--disable-${it}`);

export function launchChromium() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium.exe")])
    .find(existsSync);
  return chromium.launch({ executablePath, args: [...OFFLINE, "--no-first-run"] });
}

/**
 * The Firefox at the path in FIREFOX, driven through WebDriver BiDi, which needs no special build.
 * playwright-core is held at 1.64, because later releases open a page with a command that Firefox ESR 153 lacks.
 */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
}
