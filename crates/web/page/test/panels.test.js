import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import * as act from "./acts.js";
import { BUNDLED, FEATURED, native, profile, scratch, visit } from "./rig.js";

/**
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 */
async function assertBesidePicture(page, selector) {
  const [picture, other] = await Promise.all(
    [".screen", selector].map((it) => page.locator(it).boundingBox()),
  );
  assert(picture && other && picture.width >= 300, JSON.stringify(picture));
  const isApart =
    other.x + 1 >= picture.x + picture.width || other.y + 1 >= picture.y + picture.height;
  assert(isApart, JSON.stringify([selector, picture, other]));
}

for (const [width, height, hasTouch] of /** @type {const} */ ([
  [1100, 700, false],
  [375, 553, true],
  [800, 360, true],
])) {
  test(`neither the timeline nor a panel covers the picture at ${width}x${height}`, async (t) => {
    const options = { viewport: { width, height }, hasTouch, isMobile: hasTouch };
    const page = await visit(await profile(t, options), FEATURED);
    await act.begin(page);
    await act.click(page, "Rewind");
    await assertBesidePicture(page, ".timeline");
    await act.click(page, "Play on");
    await act.click(page, "Menu");
    await assertBesidePicture(page, "dialog");
  });
}

test("a setting turns both ways, and a double click chooses only one row", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  await act.press(page, "Control+F12");
  await act.click(page, "Previous: Volume");
  await page.getByRole("button", { name: "Volume 75%" }).waitFor();

  // The list of words keeps its title, as the hints do, and puts Enter where the first word was.
  await act.press(page, "Escape", "Control+Shift+D");
  const before = await act.spoken(page);
  await page.getByRole("dialog").getByRole("button", { name: "look" }).dblclick();
  await act.frames(page, 30);
  await page.getByRole("dialog").getByText("> look _").waitFor();
  assert.deepEqual(await act.spoken(page), before);
});

test("a key is rebound, and a bracket rewinds from the text field", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  await act.press(page, "Shift+F12");
  await act.click(page, /^Scrollback/);
  await act.click(page, "Add a key or a pad button");
  await act.press(page, "Control+b", "F12");
  await act.reload(page);
  await act.click(page, /^Continue/);
  await act.press(page, "Control+b");
  await page.getByRole("dialog", { name: "Scrollback" }).waitFor();

  await act.press(page, "Escape", "Enter");
  await page.getByRole("textbox").press("[");
  await act.frames(page);
  await page.getByRole("slider").waitFor();
  assert.equal(await page.getByRole("textbox").inputValue(), "");
});

test("the cross on the question whether to continue starts no new game", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  const score = await act.pickRosemary(page);
  await act.click(page, "Library");
  await page.getByRole("link", { name: /^Continue/ }).click();
  await act.click(page, "Back to the library");
  await page.getByRole("link", { name: /^Continue/ }).click();
  await act.click(page, /^Continue/);
  assert.equal((await act.look(page)).score, score);
});

test("a page that is published without assists does not have them", async (t) => {
  const file = join(scratch, "strict.html");
  native("web", BUNDLED, "-o", file, "--without", "hints,rewind");
  const page = await visit(await profile(t), pathToFileURL(file).href);
  await act.begin(page);
  const tools = await page.getByRole("navigation").getByRole("button").allTextContents();
  assert(tools.includes("X-ray") && !/Hints|Rewind|Undo/.test(tools.join()), tools.join());
  await act.press(page, "Control+Shift+H");
  assert.equal((await act.spoken(page)).pop(), "Hints is off in this game");
});
