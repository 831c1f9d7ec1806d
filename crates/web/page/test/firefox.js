import { execSync } from "node:child_process";

import { firefox } from "playwright-core";

/**
 * The browser that FIREFOX names, or else the one on the PATH, driven over WebDriver BiDi.
 * Playwright stays at 1.64, since later ones send a command that Firefox 153 ESR lacks.
 */
export function launchFirefox() {
  const search = "command -v firefox-esr || command -v firefox";
  const executablePath = process.env.FIREFOX ?? execSync(search, { encoding: "utf8" }).trim();
  return firefox.launch({ channel: "moz-firefox", executablePath });
}
