import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as act from "./acts.js";
import { FEATURED, ROOT, SITE, profile, visit } from "./rig.js";

/** @typedef {import("playwright-core").Page} Page */

const FIVE_SECONDS = 300;

/**
 * Waits for the transactions that the page has begun.
 * @param {Page} page
 */
function settle(page) {
  return page.evaluate(async () => {
    const request = indexedDB.open("daventry");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const count = request.result.transaction("store").objectStore("store").count();
    await new Promise((resolve) => (count.onsuccess = resolve));
    request.result.close();
  });
}

/**
 * The score in each row of the panel that has this name.
 * @param {Page} page
 * @param {RegExp} name
 */
async function scores(page, name) {
  const rows = await page.getByRole("dialog").getByRole("button", { name }).allTextContents();
  return rows.map((row) => Number(/score (\d+)/.exec(row)?.[1]));
}

test("leaving by Back loses at most five seconds, even if nothing is written then", async (t) => {
  for (const isDeaf of [false, true]) {
    const context = await profile(t);
    const page = await context.newPage();
    await page.goto(`${SITE}icon.svg`);
    await page.goto(FEATURED);
    await page.locator(".screen").waitFor();
    await act.begin(page);
    const score = await act.pickRosemary(page);
    await act.frames(page, FIVE_SECONDS);
    await settle(page);
    if (isDeaf)
      await page.evaluate(
        () => void (IDBTransaction.prototype.commit = IDBTransaction.prototype.abort),
      );
    await page.goBack();

    const later = await visit(context, FEATURED);
    await act.click(later, /^Continue/);
    assert.equal((await act.look(later)).score, score);
    await act.press(later, "Control+Shift+Z");
    assert.equal((await act.look(later)).score, 0);
  }
});

test("each tab has its own playthrough, and Continue takes the one played last", async (t) => {
  const context = await profile(t);
  const [stale, fresh] = [await visit(context, FEATURED), await visit(context, FEATURED)];
  await act.begin(stale);
  await act.frames(stale, FIVE_SECONDS);
  await act.begin(fresh);
  const score = await act.pickRosemary(fresh);
  for (const tab of [fresh, stale]) {
    await act.frames(tab, FIVE_SECONDS);
    await settle(tab);
    await tab.close({ runBeforeUnload: true });
  }
  const page = await visit(context, FEATURED);
  assert.deepEqual(await scores(page, /^Continue/), [score]);
  await act.click(page, "Playthroughs");
  assert.deepEqual(await scores(page, /^Playthrough /), [score, 0]);

  for (const name of [/^Playthrough /, "Delete", /^Delete /]) await act.click(page, name);
  await settle(page);
  await act.reload(page);
  assert.deepEqual(await scores(page, /^Continue/), [0]);
});

test("a Save list left open does not write over another tab's save", async (t) => {
  const context = await profile(t);
  const [slow, quick] = [await visit(context, FEATURED), await visit(context, FEATURED)];
  await act.begin(slow);
  await act.press(slow, "F5");
  await act.begin(quick);
  const score = await act.pickRosemary(quick);
  await act.press(quick, "F5", "Enter", "q", "Enter");
  await settle(quick);
  await settle(slow);
  await act.press(slow, "Enter", "s", "Enter");
  assert.match((await act.spoken(slow)).join(), /another window has used slot 1/);
  await act.press(slow, "Control+Shift+O");
  assert.deepEqual(await scores(slow, /^Slot 1: q/), [score]);
});

test("a save is named, and a double click on it only opens it", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  await act.click(page, "Saves");
  await act.click(page, "Name a new save");
  await page.keyboard.type("<b> café");
  await act.press(page, "Enter", "Control+Shift+O");
  const row = page.getByRole("button", { name: /^<b> café/ });
  await row.click();
  await act.frames(page);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await act.frames(page);
  assert.equal(await page.getByRole("dialog").getByRole("heading").textContent(), "Save");
});

test("the page asks for lasting storage", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await page.evaluate(() => {
    navigator.storage.persist = () => Promise.resolve(Boolean((document.title = "asked")));
  });
  await act.begin(page);
  await page.waitForFunction(() => document.title === "asked", null, { polling: 20 });
});

test("play that could not be stored is, once there is room", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await page.evaluate(() => {
    IDBTransaction.prototype.commit = function () {
      if (document.title === "full") this.abort();
    };
    document.title = "full";
  });
  await act.begin(page);
  const score = await act.pickRosemary(page);
  await page.getByRole("alert").getByText("Not saved").waitFor();
  await page.evaluate(() => (document.title = "roomy"));
  await act.frames(page, FIVE_SECONDS);
  await page.getByText("being saved again").waitFor();
  await act.reload(page);
  assert.deepEqual(await scores(page, /^Continue/), [score]);
});

test("the saves and settings of 0.1.0 open whole", async (t) => {
  const home = join(ROOT, "crates/system/storage/tests/samples/0.1.0");
  const rows = readdirSync(home, { recursive: true, encoding: "utf8" })
    .filter((key) => /^(saves|settings)/.test(key) && statSync(join(home, key)).isFile())
    .map((key) => ({ key, data: [...readFileSync(join(home, key))] }));
  const page = await (await profile(t)).newPage();
  await page.goto(`${SITE}icon.svg`);
  await page.evaluate(async (rows) => {
    const request = indexedDB.open("daventry", 1);
    request.onupgradeneeded = () => {
      const [store] = ["store", "cards", "games"].map((it) => request.result.createObjectStore(it));
      rows.forEach(({ key, data }) => store?.put(Uint8Array.from(data), key));
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, rows);
  await page.goto(FEATURED);
  await page.locator(".screen").waitFor();
  await act.click(page, "Other saves");
  assert.equal((await scores(page, /^(Autosave|Quick save) Room/)).length, 3);
  await act.press(page, "Escape");
  await act.click(page, /^Continue/);
  assert.equal((await act.look(page)).room, 2);
  await act.press(page, "Control+F12");
  await page.getByRole("button", { name: "Speed 150%" }).waitFor();
});
