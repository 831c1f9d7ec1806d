// What the atlas says of how a game is won, and finding one's place again.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PHONE, arrive, boxOf, explore, openAtlas, pixel } from "./browser.js";

const TOLL = explore("toll", 60000);

/**
 * @param {import("node:test").TestContext} context
 * @param {string} address
 */
function open(context, address, device = {}) {
  return openAtlas(context, address, device, TOLL);
}

test("a room says what scores there, draws where to stand and leads to the code", async (t) => {
  const page = await open(t, "room/1");
  const row = page.locator(".event", { hasText: "+2" });
  assert.match(
    await row.innerText(),
    /Gives pie\.\s+Stand at x\s100–130, y\s90–110, then type “get pie”/,
  );
  const { x, y, width, height } = await boxOf(page.locator(".spots path.gain"));
  const [left, top] = await pixel(page, 100, 90);
  const [right, bottom] = await pixel(page, 130, 110);
  const errors = [left - x, top - y, x + width - right, y + height - bottom];
  assert(
    errors.every((error) => error > 0 && error < 10),
    String(errors),
  );
  await row.locator(".code").first().click();
  await arrive(page, "Code of logic 1");
  assert.equal((await page.locator(".target").innerText()).trim(), "currentScore += 2;");
});

test("an exit's condition leads to who sets and tests its flag", async (t) => {
  const page = await open(t, "room/2");
  const exit = page.locator("div.exit", { hasText: "Room 3" });
  assert.match(await exit.innerText(), /If paid is set \(after “give pie” in room 2\)/);
  assert.match(
    await page.locator(".event", { hasText: "death" }).innerText(),
    /“jump”[^]*long way down/,
  );
  await exit.getByRole("link", { name: "paid" }).click();
  await arrive(page, "Flag 51");
  assert.match(
    await page.locator("main").innerText(),
    /set in 1 place[^]*set\(f51\)[^]*tested in 1 place/i,
  );
});

test("the points add up, and an item says what gets it and what it is for", async (t) => {
  const page = await open(t, "points");
  await page.getByText("The gains add up to the maximum.").waitFor();
  await page.getByRole("link", { name: "pie", exact: true }).first().click();
  await arrive(page, "pie");
  assert.match(
    await page.locator("main").innerText(),
    /what gets it[^]*“get pie”[^]*what it is for[^]*“give pie”/i,
  );
});

test("the chart marks the dead end, explains a step and can be saved", async (t) => {
  const page = await open(t, "puzzles");
  await page.locator(".diagram g", { hasText: "dead end" }).click();
  assert.match(
    await page.locator(".panel").innerText(),
    /“eat pie”[^]*can no longer be had[^]*“get pie”/,
  );
  await page.locator(".diagram g", { hasText: "give pie" }).click();
  await page.reload();
  assert.match(
    await page.locator(".panel").innerText(),
    /needs\s+1\. “get pie” room 1, for pie\s+opens/i,
  );
  assert.equal(await page.locator(".diagram g.dim").count(), 1);
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "Graphviz" }).click();
  assert.match(
    readFileSync(await (await saving).path(), "utf8"),
    /^digraph "The Toll" \{[^]*1 -> 2;/,
  );
  await page.getByLabel("Only what the ending needs").check();
  assert.equal(await page.locator(".diagram g", { hasText: "dead end" }).count(), 0);
});

test("the explorer's way to a room is shown", async (t) => {
  const page = await open(t, "room/3");
  await page.getByRole("link", { name: "Play from here" }).click();
  await arrive(page, "The way to room 3");
  const text = await page.locator("main").innerText();
  assert.match(
    text,
    /--script rooms\/003\.play[^]*Room 1[^]*> (get|take) pie[^]*Room 2[^]*> give pie[^]*Room 3/,
  );
  assert((await boxOf(page.locator(".trail .shade").first())).width > 20);
});

test("a phrase is found by any of its synonyms, and opens its room at itself", async (t) => {
  const page = await open(t, "words", { viewport: { width: 900, height: 400 } });
  await page.getByRole("searchbox").fill("take the pie");
  await page.locator(".answers").getByRole("link", { name: "room 1" }).click();
  await arrive(page, "Room 1");
  const { y } = await boxOf(page.locator(".answer.target", { hasText: "You take the pie." }));
  assert(y > 0 && y < 400, `at ${y}`);
  await page.locator(".target .phrase").click();
  await arrive(page, "Words");
  assert.equal(await page.getByRole("searchbox").inputValue(), "get pie");
});

test("a reload keeps the newest search", async (t) => {
  const page = await open(t, "messages/troll");
  await page.getByRole("searchbox").fill("river");
  await page.reload();
  assert.equal(await page.getByRole("searchbox").inputValue(), "river");
});

test("going back finds the opened list, the scroll and the focus", async (t) => {
  const page = await open(t, "room/1", { viewport: { width: 900, height: 300 } });
  await page.getByText("for all rooms").click();
  const link = page.locator("details .phrase");
  await link.focus();
  const scroll = await page.evaluate(() => scrollY);
  assert(scroll > 300);
  for (const leave of [true, false]) {
    if (leave) {
      await page.keyboard.press("Enter");
      await arrive(page, "Words");
      await page.goBack();
    } else {
      await page.reload();
    }
    await arrive(page, "Room 1");
    assert.equal(await page.evaluate(() => scrollY), scroll);
    assert(await link.evaluate((element) => element === document.activeElement));
  }
});

test("a sound with no notes cannot be played", async (t) => {
  const page = await open(t, "sounds");
  await page.getByText("Sound 1 has no notes").waitFor();
  assert.equal(await page.getByRole("button").count(), 0);
});

test("the map keeps its numbers and its key on a phone, however small", async (t) => {
  const page = await open(t, "map", PHONE);
  for (let times = 0; times < 5; times++) await page.getByLabel("Zoom out").click();
  assert(await page.locator(".tiny .tile b").first().isVisible());
  assert(await page.getByText("screen edge").isVisible());
});
