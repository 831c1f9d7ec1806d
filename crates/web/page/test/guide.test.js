// Hints and dead ends, which come from the worker, and deaths.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import * as act from "./acts.js";
import { FEATURED, native, profile, scratch, serve, visit } from "./rig.js";

/** @typedef {import("playwright-core").Page} Page */

/** The apple must be given, not eaten. Nothing but the settings says where this game ends. */
const ORCHARD = {
  "daventry.toml": "format = 1\nending.flag = 'given'",
  "words.txt": "1: anyword\n9999: rol\nget\neat\ngive\napple\nclimb\n",
  "items.txt": '0 "?"\n1 "apple" room 1\n',
  "pictures/000.pic": "colour green\nfill 0,0\n",
  "views/001.view": "loop\n  cel\n    eeee\n    eeee\n",
  "logics/000.lgc": `
    if (v0 == 0) { v7 = 6; v10 = 1; configure.screen(1, 22, 0); new.room(1); }
    call.v(v0);
    return();`,
  "logics/001.lgc": `
    #define given f51
    if (f5) {
      load.pic(v255); draw.pic(v255); show.pic(); load.view(1);
      animate.obj(o0); set.view(o0, 1); position(o0, 80, 100); draw(o0); accept.input();
    }
    if (said("get", "apple") && !f50) { set(f50); get("apple"); v3 += 1; }
    if (said("eat", "apple") && has("apple")) { drop("apple"); }
    if (said("give", "apple") && has("apple")) { drop("apple"); set(given); v3 += 5; }
    if (said("climb")) { v3 = 0; stop.motion(o0); prevent.input(); }
    return();`,
};

for (const [name, text] of Object.entries(ORCHARD)) {
  mkdirSync(dirname(join(scratch, "orchard", name)), { recursive: true });
  writeFileSync(join(scratch, "orchard", name), text);
}
native("web", join(scratch, "orchard"), "-o", join(scratch, "orchard.html"));

/** @param {import("node:test").TestContext} t */
async function inOrchard(t) {
  const page = await visit(await profile(t), pathToFileURL(join(scratch, "orchard.html")).href);
  await act.frames(page, 30);
  return page;
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function askWhetherItCanBeWon(page, text) {
  await act.click(page, "Menu");
  await act.click(page, /^Can I still win/);
  await act.awaitText(page, text);
}

test("main: a page from disk gives a hint, shows it, and knows the project's ending", async (t) => {
  const page = await inOrchard(t);
  await act.say(page, "get apple");
  await act.click(page, "Hints");
  await act.awaitText(page, "Think about the apple.");
  await act.click(page, /^Tell me the answer/);
  await page.getByText('Type "give apple".').waitFor();
  await act.click(page, /^Show me/);
  await act.reachScore(page, 6);
  await askWhetherItCanBeWon(page, "The game is won.");
});

test("a dead end is warned of, and can be undone", async (t) => {
  const page = await inOrchard(t);
  await act.press(page, "Control+F12");
  await act.click(page, /^Warn when the game/);
  await act.press(page, "Escape");
  await act.say(page, "get apple");
  await act.say(page, "eat apple");
  await act.awaitText(page, "Hints has a way back");
  await askWhetherItCanBeWon(page, "Go back to before the mistake");
  await act.click(page, "Go back to before the mistake");
  await act.awaitText(page, "back. Any key plays on");
  await act.say(page, "give apple");
  assert.equal((await act.look(page)).score, 6);
});

test("after a death, a button goes back to the last safe moment", async (t) => {
  const page = await inOrchard(t);
  const button = page.getByRole("button", { name: "Go back" });
  await act.say(page, "get apple");
  assert(await button.isHidden());
  await act.say(page, "climb");
  await act.frames(page, 180);
  assert.equal((await act.look(page)).score, 0);

  await act.click(page, "Go back");
  await act.click(page, "Play on");
  await act.say(page, "give apple");
  assert.equal((await act.look(page)).score, 6);
  assert(await button.isHidden());
});

test("the site fetches its worker at the first hint, and says so if it cannot", async (t) => {
  const page = await visit(await profile(t, { serviceWorkers: "block" }), FEATURED);
  await act.begin(page);
  await page.route("**/worker.js", (route) => route.abort(), { times: 1 });
  await act.click(page, "Hints");
  await act.awaitText(page, "worker.js could not be fetched");
  await act.click(page, /^Play on/);
  await act.click(page, "Hints");
  await act.awaitText(page, "Tell me the answer");
});

test("main: the site plays and gives hints once its host is gone", async (t) => {
  const host = await serve();
  t.after(host.close);
  const page = await visit(await profile(t), host.url);
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  host.close();
  await act.reload(page);
  await page.getByRole("link", { name: "Play The Borrowed Light" }).click();
  await page.locator(".screen").waitFor();
  await act.begin(page);
  await act.click(page, "Hints");
  await act.awaitText(page, "Tell me the answer");
});
