import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, arrive, boxOf, daventry, explore, openAtlas, pixel } from "./browser.js";

/** @typedef {import("playwright-core").Page} BrowserPage */

const TITLE = "</title></script><h1 id=injected>Garden";
/** Each address with its heading, and with text of the game's that must show there. */
const PAGES = [
  ["room/1", "Room 1", "<script>document.title = 'injected'</script><!-- {{script}} $& <b id="],
  ["room/4", "Room 4", "\u201c</script>\u201d"],
  ["map", "Map", "4 rooms"],
  ["pictures", "Pictures", "3 rooms"],
  ["picture/2", "Picture 2", "Room 3"],
  ["words", "Words", "</script>"],
  ["messages/caf%C3%A9", "Messages", "An oak stands by a caf\u00e9."],
  ["logic/0", "Logic 0", "get <any word>"],
  ["views", "Views", "View 0"],
  ["view/0", "View 0", "</script>A walker."],
  ["sounds", "Sounds", "cut at 10:00"],
  ["items", "Items", "<img src=x id=injected>"],
  ["item/2", "<img src=x id=injected>", "Carried from the start"],
  ["puzzles/1", "Puzzles", "brass key"],
  ["points", "Points", "No statement"],
  ["deaths", "Deaths", "None was found"],
  ["code/1", "Code of logic 1", "<b id=injected>"],
  ["code", "Code", "v40"],
  ["variable/40", "Variable 40", "v40 = 2;"],
  ["about", TITLE, "4 rooms"],
  ["room/%3Cb%20id=injected%3E%", "Not found", "nothing at this address"],
];

/**
 * @param {BrowserPage} page
 * @param {string} keys
 */
async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/**
 * @param {BrowserPage} page
 * @param {number[]} from
 * @param {number[]} to
 */
async function drag(page, [fromX, fromY], [toX, toY]) {
  await page.mouse.move(...(await pixel(page, fromX, fromY)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, toX, toY)));
  await page.mouse.up();
}

/** @param {BrowserPage} page */
function spritePixels(page) {
  return page.locator(".screen > canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const bytes = canvas.getContext("2d")?.getImageData(0, 0, 160, 168).data ?? [];
    return [...bytes].filter((byte, index) => index % 4 === 3 && byte === 255).length;
  });
}

test("text from the game stays text on every page, and each fits a phone", async (context) => {
  const page = await openAtlas(context, "", PHONE);
  for (const [address, heading, text] of PAGES) {
    await page.evaluate((hash) => (location.hash = hash), address);
    await arrive(page, heading);
    assert((await page.locator("main").innerText()).includes(text), address);
    assert((await page.title()).endsWith(TITLE));
    assert.equal(await page.locator("#injected").count(), 0);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, address);
  }
});

test("the map lays rooms out by the edges between them", async (context) => {
  const page = await openAtlas(context, "map");
  const place = (/** @type {number} */ room) => boxOf(page.getByLabel(`Room ${room}`));
  const [start, east, north] = [await place(1), await place(2), await place(3)];
  assert(east.x > start.x && east.y === start.y);
  assert(north.y < start.y && north.x === start.x);
  assert.equal(await page.locator("path.edge.mutual").count(), 2);
  await page.getByLabel("Room 2").click();
  await arrive(page, "Room 2");
});

test("the keyboard alone gets about", async (context) => {
  const page = await openAtlas(context, "");
  await press(page, "ArrowUp ArrowUp Enter");
  await arrive(page, "Room 3");
  await press(page, "s");
  await arrive(page, "Room 1");
  await page.getByText("Sprite at 20,100").waitFor();
  await press(page, "Tab Tab Tab Tab Shift+ArrowRight ArrowDown");
  await page.getByText("Sprite at 28,101").waitFor();
  await press(page, "Tab Home");
  assert.match(
    await page.locator(".priority").evaluate((it) => getComputedStyle(it).clipPath),
    /^inset\(0px( 0px 0px 0%)?\)/,
  );
  await press(page, "]");
  await arrive(page, "Room 2");
  await press(page, "3");
  await arrive(page, "Words");
  await press(page, "/ t a k");
  await page.getByText("3 words in 1 group").waitFor();
  await page.getByText("get key").waitFor();
  await press(page, "Escape 1");
  await arrive(page, "Map");
});

test("going back finds a search again", async (context) => {
  const page = await openAtlas(context, "messages");
  await page.getByRole("searchbox").fill("oak stands");
  await page.getByRole("link", { name: "room 1" }).click();
  await arrive(page, "Room 1");
  await page.goBack();
  await page.getByText("1 message", { exact: true }).waitFor();
});

test("a dragged sprite is hidden and barred as the depth command says", async (context) => {
  const page = await openAtlas(context, "room/1");
  await page.getByText("Sprite at 20,100").waitFor();
  let from = [20, 100];
  for (const to of [
    [68, 100],
    [72, 119],
    [72, 121],
    [72, 125],
    [104, 100],
    [30, 50],
  ]) {
    await drag(page, from, to);
    const { sprite } = JSON.parse(
      daventry("depth", "garden", "--room", "1", "--at", String(to), "--json"),
    );
    const report = await page.locator(".report").innerText();
    assert(report.startsWith(`Sprite at ${to} has priority ${sprite.priority}.`), report);
    assert.equal(report.includes("Can stand"), sprite.can_stand, report);
    assert.equal(await spritePixels(page), sprite.pixels - (sprite.hidden_by[0]?.pixels ?? 0));
    from = to;
  }
});

test("the pointer reads the priority screen and moves the divider", async (context) => {
  const page = await openAtlas(context, "room/1");
  await page.mouse.move(...(await pixel(page, 130, 150)));
  await page.getByText("Pointer at 130,150 is on control 3: water.").waitFor();
  await drag(page, [159, 20], [40, 20]);
  assert.equal(await page.getByRole("slider").inputValue(), "25");
});

test("a finger drags the sprite", async (context) => {
  const page = await openAtlas(context, "room/1", PHONE);
  await page.getByText("Sprite at 20,100").waitFor();
  const session = await page.context().newCDPSession(page);
  for (const [type, column] of /** @type {const} */ ([
    ["touchStart", 20],
    ["touchMove", 50],
    ["touchMove", 72],
  ])) {
    const [x, y] = await pixel(page, column, 100);
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  }
  await page.getByText("hides 12 of 12 pixels").waitFor();
});

test("views move until they are paused", async (context) => {
  const page = await openAtlas(context, "about");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60000);
  await press(page, "5");
  await arrive(page, "Views");
  const canvas = page.locator("canvas");
  const framesInASecond = async () => {
    const frames = new Set();
    for (let step = 0; step < 10; step++) {
      await page.clock.runFor(100);
      await canvas.screenshot().then((frame) => frames.add(frame.toString("base64")));
    }
    return frames.size;
  };
  assert((await framesInASecond()) > 1);
  await page.getByRole("button", { name: "Pause" }).click();
  assert.equal(await framesInASecond(), 1);
});

test("a sound is played at its pitch, and ends", async (context) => {
  const page = await openAtlas(context, "sounds");
  // The page is given a context that renders into memory, so no sound card is needed.
  const recorder = await page.evaluateHandle(() => {
    const offline = new OfflineAudioContext(1, 3 * 44100, 44100);
    Object.assign(window, { AudioContext: new Proxy(AudioContext, { construct: () => offline }) });
    return offline;
  });
  await page.getByRole("button", { name: "Sound 1", pressed: false }).click();
  await page.getByRole("button", { name: "Sound 1", pressed: true }).waitFor();
  const [hertz, loudestAfter] = await recorder.evaluate(async (offline) => {
    const samples = (await offline.startRendering()).getChannelData(0);
    const second = samples.subarray(4410, 4410 + 44100);
    const rises = second.filter((sample, index) => sample > 0 && second[index - 1] <= 0);
    return [rises.length, Math.max(...samples.subarray(2.5 * 44100).map(Math.abs))];
  });
  assert(Math.abs(hertz - 440) <= 1, `${hertz} Hz`);
  assert.equal(loudestAfter, 0);
  await page.getByRole("button", { name: "Sound 1", pressed: false }).waitFor();
});

test("the explorer's report opens on its findings, and marks the map", async (t) => {
  const page = await openAtlas(t, "", {}, explore("garden", 2000));
  await arrive(page, "Findings");
  assert.match(await page.locator(".figures").innerText(), /Rooms reached\s+1 of 4/);
  await page.getByRole("heading", { name: "Dead ends" }).waitFor();
  await page.getByText("Show the walkthrough").click();
  await page.locator(".walkthrough", { hasText: TITLE }).waitFor();
  await page.getByText("6 of 12 commands, 2 messages").click();
  await page.getByText("<script>document.title = 'injected'</script>").waitFor();
  assert.equal(await page.locator("#injected").count(), 0);
  await press(page, "2");
  await arrive(page, "Map");
  assert.equal(await page.locator(".tile.missed").count(), 3);
  await page.getByRole("link", { name: "Room 1" }).click();
  await page.getByRole("link", { name: "rooms/001.play" }).waitFor();
});
