// What a player does, and what a test can see of it.

import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Page} Page */

/**
 * @param {Page} page
 * @param {number} count
 */
export function frames(page, count = 2) {
  return page.evaluate((count) => passFrames(count), count);
}

/**
 * Each key is followed by enough time for the game to answer it.
 * @param {Page} page
 * @param {string[]} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page, 12);
  }
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function say(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await frames(page, 60);
}

/** @param {Page} page */
export async function look(page) {
  const seen = await page.evaluate(() => daventry.look());
  assert(seen);
  return seen;
}

/**
 * What a screen reader has been told.
 * @param {Page} page
 */
export function spoken(page) {
  return page.locator("[role=log] p").allTextContents();
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 */
export async function click(page, name) {
  await page.getByRole("button", { name, exact: true }).first().click();
  await frames(page);
}

/**
 * From the bundled game's title screen to its first room, with the messages read.
 * @param {Page} page
 */
export async function begin(page) {
  for (let screen = 0; screen < 3; screen++) {
    await frames(page, screen === 1 ? 120 : 20);
    await page.keyboard.press("Enter");
  }
  await frames(page, 60);
  assert.equal((await look(page)).room, 2);
}

/**
 * Scores the bundled game's first points, and gives the score.
 * @param {Page} page
 */
export async function pickRosemary(page) {
  await say(page, "pick the rosemary");
  await press(page, "Enter");
  const { score } = await look(page);
  assert(score > 0);
  return score;
}

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await page.locator(".screen, .adder").waitFor();
}

/**
 * @param {Page} page
 * @param {string} label
 * @param {Parameters<import("playwright-core").FileChooser["setFiles"]>[0]} files
 */
export async function upload(page, label, files) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: label }).click();
  await (await chooser).setFiles(files);
}

/**
 * Gives the path of the file that a button brings.
 * @param {Page} page
 * @param {string | RegExp} name
 */
export async function fetchBy(page, name) {
  const download = page.waitForEvent("download");
  await click(page, name);
  return (await download).path();
}

/**
 * The colours on the screen, and a hash of it.
 * @param {Page} page
 */
export function picture(page) {
  return page.locator(".screen").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(image?.data.buffer ?? new ArrayBuffer(0));
    const hash = pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0);
    return { colours: new Set(pixels).size, hash };
  });
}

/**
 * @param {Page} page
 * @param {string} path
 */
export async function drop(page, path) {
  const tools = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await tools.send("Input.dispatchDragEvent", { type, x: 99, y: 99, data });
  }
}

/**
 * Lets time pass, and the page read its files, until the score is this.
 * @param {Page} page
 * @param {number} score
 */
export function reachScore(page, score) {
  const hasCome = (/** @type {number} */ it) => (passFrames(10), daventry.look()?.score === it);
  return page.waitForFunction(hasCome, score, { polling: 20 });
}

/**
 * Lets time pass, and the worker think, until the page has this text.
 * @param {Page} page
 * @param {string} text
 */
export function awaitText(page, text) {
  const hasCome = (/** @type {string} */ it) => (
    passFrames(1),
    document.body.innerText.includes(it)
  );
  return page.waitForFunction(hasCome, text, { polling: 20 });
}
