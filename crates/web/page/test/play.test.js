import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import * as act from "./acts.js";
import { BUNDLED, FEATURED, SITE, native, profile, scratch, visit } from "./rig.js";

const SINGLE_FILE = pathToFileURL(join(scratch, "game.html")).href;
native("web", BUNDLED, "-o", join(scratch, "game.html"));

/**
 * Runs in the page: lets time pass until a script's condition holds.
 * @param {string[]} words
 */
function passUntil([kind, ...rest]) {
  const [left = 0, top = 0, right = 0, bottom = 0] = rest.map(Number);
  const holds = () => {
    const { room, score, ego } = daventry.look() ?? {};
    const lines = [...document.querySelectorAll("[role=log] p")].slice(-2);
    const said = lines
      .map((line) => line.textContent)
      .join()
      .toLowerCase();
    if (kind === "message") return said.includes(rest.join(" ").toLowerCase());
    if (kind !== "ego") return { room, score }[String(kind)] === left;
    return ego && ego[0] >= left && ego[0] <= right && ego[1] >= top && ego[1] <= bottom;
  };
  for (let frame = 0; frame < 3600 && !holds(); frame++) passFrames(1);
  return Boolean(holds());
}

test("main: the bundled game is a click away, and is won at the keyboard", async (t) => {
  const page = await visit(await profile(t, { viewport: { width: 340, height: 360 } }), SITE);
  await page.getByRole("link", { name: "Play The Borrowed Light" }).click();
  await page.locator(".screen").waitFor();
  for (const line of readFileSync(join(BUNDLED, "tests/win.play"), "utf8").split("\n")) {
    const [step, ...words] = line.split(" ");
    const [first = ""] = words;
    if (step === "key") {
      const name = first.replace(/^./, (letter) => letter.toUpperCase());
      await page.keyboard.press(first === "enter" ? name : `Arrow${name}`);
    } else if (step === "type") {
      await page.keyboard.type(`${words.join(" ")}\n`);
      await act.frames(page, words.join(" ").length + 1);
    } else if (step === "wait") {
      await act.frames(page, parseFloat(first) * (first.endsWith("s") ? 60 : 1));
    } else if (step === "until") {
      await act.frames(page, 3);
      assert(await page.evaluate(passUntil, words), `${line}: ${await act.spoken(page)}`);
    }
  }
  assert.equal((await act.look(page)).score, 100);
});

test("the single file plays from disk, with sound", async (t) => {
  const context = await profile(t, { isLive: true });
  // Listens to what the worklet sends to the loudspeaker.
  await context.addInitScript(() => {
    const { connect } = AudioNode.prototype;
    Object.assign(AudioWorkletNode.prototype, {
      /** @this {AudioNode} @param {AudioNode} destination */
      connect(destination) {
        const [ear, samples] = [new AnalyserNode(this.context), new Float32Array(2048)];
        [ear, destination].forEach((node) => Reflect.apply(connect, this, [node]));
        setInterval(() => {
          ear.getFloatTimeDomainData(samples);
          const isTone = Math.max(...samples) > 0.02 && Math.min(...samples) < -0.02;
          if (isTone) document.body.dataset.heard = "";
        }, 20);
      },
    });
  });
  const page = await visit(context, SINGLE_FILE);
  await page.getByRole("heading").click();
  await page.locator("body[data-heard]").waitFor({ state: "attached" });

  assert.equal(await page.title(), "The Borrowed Light");
  assert((await act.picture(page)).colours > 8);
  assert.equal(await page.getByRole("button", { name: "Library" }).count(), 0);
});

test("a single file whose game has quit offers it again", async (t) => {
  const page = await visit(await profile(t), SINGLE_FILE);
  await act.begin(page);
  await act.press(page, "Alt+z", "Enter");
  await page.getByRole("button", { name: "Play again" }).click();
  await act.click(page, /^Continue/);
  assert.equal((await act.look(page)).room, 2);
});

test("messages, menus and the inventory are spoken once and in order", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    speechSynthesis.speak = ({ text }) => void (document.body.dataset.voice = text);
  });
  const page = await visit(context, FEATURED);
  await act.begin(page);
  const before = (await act.spoken(page)).length;
  await act.pickRosemary(page);
  await act.press(page, "Tab", "Escape", "Escape", "ArrowRight", "Escape");

  const said = (await act.spoken(page)).slice(before);
  assert.equal(new Set(said).size, said.length, said.join("|"));
  assert.match(
    said.join("|"),
    /^> pick the rosemary\|.*your pocket.*\|.*rosemary.*\|Game: Save.*\|Action: Inv/is,
  );

  assert.equal(await page.locator("body").getAttribute("data-voice"), null);
  await act.press(page, "Control+F12");
  await page.getByLabel("aloud").check();
  await act.press(page, "Escape");
  await act.say(page, "look");
  assert.equal(
    await page.locator("body").getAttribute("data-voice"),
    (await act.spoken(page)).pop(),
  );
});

test("main: the keyboard alone reaches the text field, its chips and the panels", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  await act.press(page, "Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab");
  await page.keyboard.insertText("get the bsuh");
  await act.frames(page, 30);
  await act.press(page, "Tab", "Tab", "Tab", "Enter");
  assert.equal(await page.getByRole("textbox").inputValue(), "get the bush ");

  await act.press(page, "Control+Shift+H");
  await act.awaitText(page, "Tell me the answer");
  await act.press(page, "Escape", "Control+Shift+M");
  await page.getByRole("dialog", { name: "Scrollback" }).getByText("calls Grandad").waitFor();
});

test("main: a click walks, time goes back, and the X-ray and the displays change the picture", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  await act.pickRosemary(page);
  const start = (await act.look(page)).ego;
  await page.locator(".screen").click({ position: { x: 240, y: 290 } });
  await act.frames(page, 60);
  assert.notDeepEqual((await act.look(page)).ego, start);

  await page.getByRole("button", { name: "Rewind" }).hover();
  await page.mouse.down();
  await act.frames(page, 47);
  await page.mouse.up();
  assert.deepEqual((await act.look(page)).ego, start);
  await act.click(page, "Undo");
  assert.equal((await act.look(page)).score, 0);
  await page.getByRole("slider").press("End");
  await act.frames(page);
  assert((await act.look(page)).score > 0);

  const plain = await act.picture(page);
  await act.press(page, "Control+F12");
  await act.press(page, "d", "ArrowRight", "ArrowRight");
  const other = await act.picture(page);
  await act.press(page, "Escape", "Control+Shift+X");
  assert.equal(new Set([plain.hash, other.hash, (await act.picture(page)).hash]).size, 3);
});

test("a gamepad walks, a hidden tab stands still, and F11 fills the screen", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await act.begin(page);
  const hide = (/** @type {boolean} */ value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  const [x = 0, y] = (await act.look(page)).ego ?? [];
  await page.evaluate(() => {
    Object.assign(navigator, { getGamepads: () => [null, { buttons: [], axes: [-1, 0] }] });
  });
  await page.evaluate(hide, true);
  await act.frames(page, 30);
  assert.deepEqual((await act.look(page)).ego, [x, y]);
  await page.evaluate(hide, false);
  await act.frames(page, 30);
  assert(Number((await act.look(page)).ego?.[0]) < x);

  await act.press(page, "F11");
  await page.locator(":fullscreen .bare").waitFor();
});

for (const [width, height] of /** @type {const} */ ([
  [390, 720],
  [800, 360],
])) {
  test(`a phone of ${width}x${height} plays by touch alone`, async (t) => {
    const phone = { viewport: { width, height }, hasTouch: true, isMobile: true };
    const page = await visit(await profile(t, phone), FEATURED);
    const tap = async (/** @type {string} */ name) => {
      await page.getByRole("button", { name, exact: true }).tap();
      await act.frames(page, 60);
    };
    await act.frames(page, 30);
    for (let count = 0; count < 3; count++) {
      await tap("Enter");
      await act.frames(page, 60);
    }
    for (const part of await page
      .locator(".screen, .pad, .keys, form, .bar button:visible")
      .all()) {
      const box = await part.boundingBox();
      assert(box && box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height);
    }

    for (const name of ["get", "bush", "Enter", "Enter"]) await tap(name);
    assert((await act.look(page)).score > 0);

    for (const name of ["Keys", "F5", "1.", "a", "1"]) await tap(name);
    assert.equal(await page.getByRole("textbox").inputValue(), "a1");
    await tap("Enter");

    const [x = 0] = (await act.look(page)).ego ?? [];
    await tap("Left");
    const stopped = (await act.look(page)).ego;
    await act.frames(page, 30);
    assert(Number(stopped?.[0]) < x);
    assert.deepEqual((await act.look(page)).ego, stopped);

    const screen = await page.locator(".screen").boundingBox();
    assert(screen);
    await page.touchscreen.tap(screen.x + 1, screen.y + 0.76 * screen.height);
    assert(await page.evaluate(passUntil, ["room", "4"]));
  });
}
