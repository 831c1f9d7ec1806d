// Builds the site with XTASK and pages with DAVENTRY, serves them, and opens them in Chromium,
// or with TEST_BROWSER=firefox in Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { launchChromium } from "./chromium.js";
import { launchFirefox } from "./firefox.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("node:test").TestContext} Test */

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
export const BUNDLED = join(ROOT, "crates/bundled/game");
export const scratch = mkdtempSync(join(tmpdir(), "daventry-web-"));

/** @param {string} variable */
function program(variable) {
  return (/** @type {string[]} */ ...words) => {
    const path = process.env[variable];
    assert(path, `${variable} must name a binary: run crates/web/check`);
    return execFileSync(path, words, { encoding: "utf8", stdio: "pipe" });
  };
}

export const native = program("DAVENTRY");
program("XTASK")("site", "-o", join(scratch, "site"));

/** Serves the site in a folder of the host, with no special headers. */
export async function serve() {
  /** @type {Record<string, string>} */
  const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
  let hangs = false;
  const server = createServer(({ url = "" }, response) => {
    if (hangs) return response.writeHead(200, { "Content-Type": "text/html" }).write("<!doctype");
    const file = join(scratch, "site", url.replace(/^\/games\//, "") || "index.html");
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(file)] ?? "application/json" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}/games/`, close, hang: () => (hangs = true) };
}

const server = await serve();
const browser = await (process.env.TEST_BROWSER === "firefox" ? launchFirefox : launchChromium)();
export const SITE = server.url;
export const FEATURED = `${SITE}#play=featured`;

after(async () => {
  server.close();
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Runs in the page: time passes only by `passFrames`, so a busy machine changes nothing. */
function stopTheClock() {
  let time = 0;
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  performance.now = () => time;
  Math.random = () => 2 ** -32;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.passFrames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      time += 1000 / 60;
      waiting.splice(0).forEach((callback) => callback(time));
    }
  };
}

/**
 * A browser profile of its own. The test fails if a page has an error or asks for another host.
 * @param {Test} test
 * @param {import("playwright-core").BrowserContextOptions & { isLive?: boolean }} options
 */
export async function profile(test, { isLive = false, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 700, height: 520 }, ...options });
  /** @type {string[]} */
  const complaints = [];
  context.setDefaultTimeout(30_000);
  context.on("weberror", (error) => complaints.push(String(error.error().stack)));
  context.on("request", (request) => {
    const url = request.url();
    if (!/^(data:|blob:|file:|http:\/\/127\.0\.0\.1:)/.test(url)) complaints.push(url);
  });
  if (!isLive) await context.addInitScript(stopTheClock);
  test.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
  return context;
}

/**
 * @param {import("playwright-core").BrowserContext} context
 * @param {string} url
 */
export async function visit(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.locator(".screen, .adder").waitFor();
  return page;
}
