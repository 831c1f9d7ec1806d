// Makes the atlas of a test game and opens it in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { launchChromium } from "../../../../web/page/test/chromium.js";

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/**
 * Runs the binary that DAVENTRY names, or else builds one.
 * @param {string} command
 * @param {string} game One of the test games.
 * @param {string[]} words
 */
export function daventry(command, game, ...words) {
  const cargo = ["cargo", "run", "--quiet", "--package", "daventry", "--"];
  const [program, ...lead] = process.env.DAVENTRY ? [process.env.DAVENTRY] : cargo;
  const folder = fileURLToPath(new URL(`../../tests/${game}`, import.meta.url));
  return execFileSync(program, [...lead, command, folder, ...words], { encoding: "utf8" });
}

/**
 * Gives the path of the report's page.
 * @param {string} game
 * @param {number} cycles
 */
export function explore(game, cycles) {
  daventry("explore", game, "--cycles", String(cycles), "-o", join(scratch, game));
  return join(scratch, game, "report.html");
}

const scratch = mkdtempSync(join(tmpdir(), "atlas-"));
const file = join(scratch, "garden.html");
daventry("atlas", "garden", "-o", file);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * The test fails if the page reports an error, or asks for anything but itself.
 * @param {import("node:test").TestContext} test
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export async function openAtlas(test, address, device = {}, path = file) {
  const page = await browser.newPage(device);
  /** @type {string[]} */
  const complaints = [];
  const url = pathToFileURL(path).href;
  page.setDefaultTimeout(15000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(`${url}#${address}`);
  return page;
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} title
 */
export function arrive(page, title) {
  return page.getByRole("heading", { level: 1, name: title, exact: true }).waitFor();
}

/** @param {import("playwright-core").Locator} locator */
export async function boxOf(locator) {
  const box = await locator.boundingBox();
  assert(box);
  return box;
}

/**
 * Where the middle of one of the picture's pixels is in the window.
 * @param {import("playwright-core").Page} page
 * @param {number} x
 * @param {number} y
 * @returns {Promise<[number, number]>}
 */
export async function pixel(page, x, y) {
  const box = await boxOf(page.locator(".screen"));
  return [box.x + ((x + 0.5) * box.width) / 160, box.y + ((y + 0.5) * box.height) / 168];
}
