import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import * as act from "./acts.js";
import { FEATURED, native, profile, scratch, visit } from "./rig.js";

/** @typedef {import("playwright-core").Page} Page */

const SMALL_PHONE = { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true };
/** A game with no parser: a quiz, and a key with a name in the menu. */
const QUIZ = `
if (!f200) {
  set(f200); v10 = 1; configure.screen(1, 22, 0); status.line.on(); set.key(0, 64, c1);
  set.menu("Action"); set.menu.item("Do   <F6>", c1); submit.menu();
  display(10, 2, "Is it a or b?");
}
if (v3 == 0 && (v19 == 97 || v19 == 98)) { v3 = v19; clear.lines(10, 10, 0); }
if (v3 > 0 && controller(c1)) { v3++; }
return();`;

/** @param {import("node:test").TestContext} t */
async function inFirstRoom(t) {
  const page = await visit(await profile(t, SMALL_PHONE), FEATURED);
  await act.begin(page);
  return page;
}

/**
 * @param {Page} page
 * @param {string[]} names
 */
async function tap(page, ...names) {
  for (const name of names) {
    await page.getByRole("button", { name, exact: true }).tap();
    await act.frames(page, 30);
  }
}

/** @param {Page} page */
function chipsInSight(page) {
  return page.locator(".chips").evaluate((list) => {
    const chips = [...list.querySelectorAll("button")];
    const edge = list.getBoundingClientRect().bottom + 2;
    const shown = chips.filter((chip) => chip.getBoundingClientRect().bottom <= edge).length;
    return { shown, all: chips.length };
  });
}

test("the large Enter sends a word that is still being composed", async (t) => {
  const page = await inFirstRoom(t);
  const tools = await page.context().newCDPSession(page);
  await page.setViewportSize({ width: 390, height: 720 });
  await page.getByRole("textbox").tap();
  await tools.send("Input.imeSetComposition", { text: "look", selectionStart: 4, selectionEnd: 4 });
  await act.frames(page, 10);
  await tap(page, "Enter");
  assert((await act.spoken(page)).includes("> look"));
  assert.equal(await page.getByRole("textbox").inputValue(), "");
  await tap(page, "Enter");
  assert.equal(await page.getByRole("textbox").inputValue(), "");
});

test("text that is typed over a message is there when the message has gone", async (t) => {
  const page = await inFirstRoom(t);
  await tap(page, "look", "Enter");
  await page.getByRole("textbox").tap();
  for (const text of ["pick the ", "rosemary"]) {
    await page.keyboard.insertText(text);
    await act.frames(page, 10);
  }
  await tap(page, "Send");
  assert.equal(await page.getByRole("textbox").inputValue(), "pick the rosemary");
  await tap(page, "Send");
  assert((await act.look(page)).score > 0);
  assert.equal(await page.getByRole("textbox").inputValue(), "");
});

test("the game's menu has rows that a finger can tell apart", async (t) => {
  const page = await inFirstRoom(t);
  await tap(page, "Esc");
  for (const item of await page.locator(".chips button").all()) {
    const box = await item.boundingBox();
    assert(box && box.height >= 44 && box.y + box.height <= 553, await item.innerText());
  }
  await tap(page, "Action", "Inventory");
  assert.match((await act.spoken(page)).join(), /You are carrying/);
});

test("chips that do not fit are counted, and can be had", async (t) => {
  const page = await inFirstRoom(t);
  const { shown, all } = await chipsInSight(page);
  assert(shown >= 8 && shown < all, `${shown} of ${all}`);
  assert.equal(await page.locator(".more").innerText(), `+${all - shown}`);
  await tap(page, "Show more");
  assert((await chipsInSight(page)).shown >= Math.min(all, 2 * shown));
});

test("the caption goes with its message, and the help speaks of taps", async (t) => {
  const page = await inFirstRoom(t);
  await tap(page, "look", "Enter");
  assert.equal(await page.locator(".caption").textContent(), (await act.spoken(page)).pop());
  await tap(page, "Enter", "Undo");
  assert.equal(await page.locator(".caption").count(), 0);

  await tap(page, "Menu");
  assert.doesNotMatch(await page.getByRole("dialog").innerText(), /Ctrl|Esc/);
  await tap(page, "Controls");
  await page.getByText("Tap the picture").waitFor();
});

test("a hint that is being shown can be hurried", async (t) => {
  const page = await inFirstRoom(t);
  await tap(page, "Hints");
  await act.awaitText(page, "Tell me the answer");
  await act.press(page, "Enter", "Enter");
  await page.locator(".timeline").getByText("Showing the way").waitFor();
  await page.getByRole("button", { name: "Faster" }).hover();
  await act.frames(page, 40);
  assert.equal((await act.look(page)).score, 0);
  await page.mouse.down();
  await act.frames(page, 40);
  assert((await act.look(page)).score > 0);
});

test("the keys of a game without a parser are buttons", async (t) => {
  const [project, file] = [join(scratch, "quiz"), join(scratch, "quiz.html")];
  mkdirSync(join(project, "logics"), { recursive: true });
  writeFileSync(join(project, "daventry.toml"), "format = 1");
  writeFileSync(join(project, "logics/000.lgc"), QUIZ);
  native("web", project, "-o", file);
  const page = await visit(await profile(t, SMALL_PHONE), pathToFileURL(file).href);
  const chips = () => page.locator(".chips > *").allTextContents();
  await act.frames(page, 30);
  assert.deepEqual(await chips(), ["A", "B", "Is it a or b?"]);
  await tap(page, "B");
  assert.deepEqual(await chips(), ["Do"]);
  await tap(page, "Do");
  assert.equal((await act.look(page)).score, 99);
});
