import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as act from "./acts.js";
import { BUNDLED, FEATURED, native, profile, scratch, visit } from "./rig.js";

test("main: a reload offers to go on from where the page was left", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  await act.pickRosemary(page);
  const left = await act.look(page);
  await act.reload(page);
  await act.click(page, /^Continue/);
  assert.deepEqual(await act.look(page), left);
});

test("a slot of the game's own that is written over survives a reload", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  await act.press(page, "F5", "Enter", "a", "Enter");
  const score = await act.pickRosemary(page);
  await act.press(page, "F5", "Enter", "b", "Enter");
  await act.reload(page);
  await act.click(page, /^New game/);
  await act.begin(page);
  await act.press(page, "F7", "Enter");
  assert.equal((await act.look(page)).score, score);
});

test("saves move to the desktop and back, and a damaged one is refused by name", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  const score = await act.pickRosemary(page);
  await act.click(page, "Saves");
  const downloaded = await act.fetchBy(page, "Download this moment");
  assert.equal(JSON.parse(native("run", BUNDLED, "--restore", downloaded, "--json")).score, score);

  const buffer = Buffer.from("Daventry save\x1a\x01cut");
  await act.upload(page, "Import a save", { name: "<b>.save", mimeType: "", buffer });
  await page.getByRole("alert").getByText("<b>.save: it is damaged or cut short").waitFor();

  const won = join(scratch, "won.save");
  native("run", BUNDLED, "--script", join(BUNDLED, "tests/win.play"), "--save", won);
  await act.upload(page, "Import a save", won);
  await act.reachScore(page, 100);
});

test("a recording replays natively, and when it is dropped on the page", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  const score = await act.pickRosemary(page);
  await act.click(page, "Menu");
  const script = join(scratch, "recording.play");
  copyFileSync(await act.fetchBy(page, /^Write the recording/), script);
  assert.equal(JSON.parse(native("run", BUNDLED, "--script", script, "--json")).score, score);

  await act.drop(page, join(BUNDLED, "words.txt"));
  await page.getByRole("alert").getByText("cannot restore words.txt").waitFor();
  await act.drop(page, script);
  await page.locator(".timeline").getByText("Replaying").waitFor();
  assert.equal((await act.look(page)).score, 0);
  await act.reachScore(page, score);
});

test("two tabs keep each other's saves", async (t) => {
  const context = await profile(t);
  const tabs = [await visit(context, FEATURED), await visit(context, FEATURED)];
  for (const tab of tabs) {
    await act.begin(tab);
    if (tab === tabs[1]) await act.pickRosemary(tab);
    await act.press(tab, "Control+Shift+S", "Control+Shift+O", "Enter");
  }
  for (const tab of tabs) await tab.close({ runBeforeUnload: true });
  const page = await visit(context, FEATURED);
  await act.click(page, "Other saves");
  for (const name of [/^Quick save/, /^Save Room/]) {
    const rows = await page.getByRole("button", { name }).allTextContents();
    assert.deepEqual(rows.map((row) => row.includes("score 0 ")).sort(), [false, true]);
  }
});

test("full storage is reported, and the save can still be had", async (t) => {
  const context = await profile(t);
  const page = await context.newPage();
  const origin = new URL(FEATURED).origin;
  const tools = await context.newCDPSession(page);
  await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.goto(FEATURED);
  await page.locator(".screen").waitFor();
  await act.begin(page);
  await act.press(page, "Control+Shift+S");
  await page.getByRole("alert").getByText("storage is full").waitFor();
  const save = await act.fetchBy(page, "Download a save");
  assert.equal(JSON.parse(native("run", BUNDLED, "--restore", save, "--json")).room, 2);
});

test("blocked storage is reported, and saves last as long as the page", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const page = await visit(context, FEATURED);
  await page.getByRole("alert").getByText("does not let this page store").waitFor();
  await act.begin(page);
  await act.press(page, "Control+Shift+S");
  await act.pickRosemary(page);
  await act.press(page, "Control+Shift+L");
  assert.equal((await act.look(page)).score, 0);
});

test("a save that is refused is no longer spoken of once another has loaded", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  await act.click(page, "Saves");
  const good = await act.fetchBy(page, "Download this moment");
  await act.upload(page, "Import a save", {
    name: "x.save",
    mimeType: "",
    buffer: Buffer.from("x"),
  });
  await page.getByText("cannot restore x.save").waitFor();
  await act.upload(page, "Import a save", good);
  await page.getByText("cannot restore x.save").waitFor({ state: "detached" });
});
