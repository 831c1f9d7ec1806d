import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { zipSync } from "fflate";

import * as act from "./acts.js";
import { BUNDLED, FEATURED, ROOT, SITE, native, profile, scratch, serve, visit } from "./rig.js";

const probe = (/** @type {string} */ name) => join(ROOT, "conformance", name, "game");

/**
 * A zip that holds a game's folder.
 * @param {string} game
 */
function zipOf(game) {
  const files = readdirSync(game).map((name) => [name, readFileSync(join(game, name))]);
  return Buffer.from(zipSync({ [basename(game)]: Object.fromEntries(files) }));
}

test("main: a zip joins the library, stays there, plays and can be removed", async (t) => {
  const title = "<img src=x> & co";
  cpSync(probe("picture-fills"), join(scratch, title), { recursive: true });
  const page = await visit(await profile(t), SITE);
  const buffer = zipOf(join(scratch, title));
  await act.upload(page, "Choose a zip or disks", { name: "game.zip", mimeType: "", buffer });
  await page.getByText(`Added ${title}.`).waitFor();

  await act.reload(page);
  await page.getByRole("link", { name: `${title} PC 2.936 Not played yet` }).click();
  await page.getByRole("heading", { name: title }).waitFor();
  await act.frames(page, 30);
  assert((await act.picture(page)).colours > 3);
  await act.click(page, "Library");
  await page.getByRole("link", { name: `${title} PC 2.936 Played today` }).waitFor();

  page.on("dialog", (dialog) => void dialog.accept());
  await act.click(page, `Remove ${title}`);
  await page.getByText(`Removed ${title}.`).waitFor();
  await act.reload(page);
  assert.equal(await page.locator(".games a").count(), 0);
});

test("every game in a folder is found, whether it is chosen or dropped", async (t) => {
  const shop = join(scratch, "shop");
  cpSync(probe("picture-fills"), join(shop, "Fills"), { recursive: true });
  cpSync(probe("picture-lines"), join(shop, "more/Lines"), { recursive: true });
  writeFileSync(join(shop, "zipped.zip"), zipOf(probe("keys-walk")));
  const page = await visit(await profile(t), SITE);
  await act.upload(page, "Choose a folder", shop);
  await page.getByText("Added 3 games.").waitFor();

  await act.reload(page);
  await act.drop(page, shop);
  await page.getByText("Added 3 games.").waitFor();
  const titles = await page.locator(".games strong").allTextContents();
  assert.deepEqual(titles.sort(), ["Fills", "Lines", "game"]);
});

/**
 * A FAT12 disk of 360 KiB with these files of a game.
 * @param {string} game
 * @param {string[]} names
 */
function diskOf(game, names) {
  const image = join(scratch, `${names.length}.img`);
  execFileSync("mformat", ["-C", "-f", "360", "-i", image, "::"]);
  execFileSync("mcopy", ["-i", image, ...names.map((name) => join(game, name)), "::"]);
  return readFileSync(image);
}

test("main: a game's disks are put together, and a later one alone says what it lacks", async (t) => {
  const game = probe("picture-fills");
  const names = readdirSync(game).filter((name) => name !== "VOL.0");
  const first = { name: "Moat (Disk 1)", mimeType: "", buffer: diskOf(game, names) };
  const second = { name: "Moat (Disk 2)", mimeType: "", buffer: diskOf(game, ["VOL.0"]) };
  const page = await visit(await profile(t), SITE);
  await act.upload(page, "Choose a zip or disks", second);
  await page.locator(".problem", { hasText: "put its first disk" }).waitFor();
  await act.upload(page, "Choose a zip or disks", [second, first]);
  await page.getByText("Added Moat.").waitFor();

  await act.reload(page);
  await page.getByRole("link", { name: "Moat" }).click();
  await page.getByRole("heading", { name: "Moat" }).waitFor();
  await act.frames(page, 30);
  assert((await act.picture(page)).colours > 3);
});

test("a database of format 1 opens", async (t) => {
  const page = await (await profile(t)).newPage();
  await page.goto(`${SITE}icon.svg`);
  const folder = probe("keys-walk");
  const files = readdirSync(folder).map((name) => ({
    name,
    data: [...readFileSync(join(folder, name))],
  }));
  await page.evaluate(async (files) => {
    const request = indexedDB.open("daventry", 1);
    request.onupgradeneeded = () => {
      const table = (/** @type {string} */ name) => request.result.createObjectStore(name);
      table("store").put(new TextEncoder().encode("format = 1\nshape = 16:10"), "settings.txt");
      table("cards").put({ title: "Moat", cover: new Uint8Array(), added: 1, played: 2 }, "0a");
      table("games").put(new Map(files.map((it) => [it.name, Uint8Array.from(it.data)])), "0a");
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, files);
  await page.goto(SITE);
  await page.getByRole("link", { name: "Moat PC 2.936 Played" }).click();
  const box = await page.locator(".screen").boundingBox();
  assert.equal((Number(box?.width) / Number(box?.height)).toFixed(2), "1.60");
});

test("a bad zip gets the desktop's message", async (t) => {
  const page = await visit(await profile(t), SITE);
  const [cut, other] = [join(scratch, "cut.zip"), join(scratch, "other.zip")];
  writeFileSync(cut, zipOf(probe("keys-walk")).subarray(0, 300));
  native("web", probe("keys-walk"), "-o", other);
  for (const file of [cut, other]) {
    await act.upload(page, "Choose a zip or disks", file);
    const name = file.slice(scratch.length + 1);
    const message = String(await page.locator(".problem", { hasText: name }).textContent());
    const stderr = `error: ${message.replace(name, file)}\n`;
    assert.throws(() => native("info", file), { stderr });
  }
});

test("a game keeps the name that it is given", async (t) => {
  const page = await visit(await profile(t), SITE);
  const zip = { name: "game.zip", mimeType: "", buffer: zipOf(probe("keys-walk")) };
  await act.upload(page, "Choose a zip or disks", zip);
  page.on("dialog", (dialog) => void dialog.accept("The <Moat>"));
  await act.click(page, "Rename game");
  await page.getByText("Renamed to The <Moat>.").waitFor();
  await act.reload(page);
  await act.upload(page, "Choose a zip or disks", zip);
  await page.getByText("Added The <Moat>.").waitFor();
  await page.getByRole("link", { name: "The <Moat>" }).click();
  await page.getByRole("heading", { name: "The <Moat>" }).waitFor();
});

test("a refusal is in sight under many games, and goes once a game has been played", async (t) => {
  const shop = join(scratch, "many");
  for (const name of readdirSync(join(ROOT, "conformance")).filter((it) =>
    it.startsWith("picture-"),
  )) {
    cpSync(probe(name), join(shop, name), { recursive: true });
  }
  const page = await visit(await profile(t, { viewport: { width: 375, height: 400 } }), SITE);
  await act.upload(page, "Choose a folder", shop);
  await page.getByText(/Added \d+ games/).waitFor();
  await act.upload(page, "Choose a zip or disks", {
    name: "bad.zip",
    mimeType: "",
    buffer: Buffer.from("PK"),
  });
  const box = await page.locator(".problem").boundingBox();
  assert(await page.evaluate(() => scrollY > 600));
  assert(box && box.y >= 0 && box.y + box.height <= 400, JSON.stringify(box));

  await page.locator(".games a").last().click();
  await act.click(page, "Library");
  await page.locator(".adder").waitFor();
  assert.equal(await page.locator(".problem").count(), 0);
});

test("a game without its volume, a save and a project are each refused for what they are", async (t) => {
  const [broken, save] = [join(scratch, "broken"), join(scratch, "moat.save")];
  cpSync(probe("keys-walk"), broken, { recursive: true });
  rmSync(join(broken, "VOL.0"));
  native("run", probe("keys-walk"), "--save", save);
  const page = await visit(await profile(t), SITE);
  for (const [path, cause] of /** @type {const} */ ([
    [broken, /cannot start.*VOL\.0/],
    [save, /moat\.save is a save/],
    [join(ROOT, "crates/play/player/tests/dos_saves/SG.1"), /SG\.1 is a save/],
    [BUNDLED, /a project's source/],
  ])) {
    await act.drop(page, path);
    await page.getByText(cause).waitFor();
    assert.equal(await page.locator(".report p, .games a").count(), 1);
  }
});

test("the site starts while its host hangs", async (t) => {
  const host = await serve();
  t.after(host.close);
  const page = await visit(await profile(t), host.url);
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  host.hang();
  await act.reload(page);
  await page.getByRole("link", { name: "Play The Borrowed Light" }).waitFor();
});

/**
 * @param {import("playwright-core").Page} page
 * @param {string} game
 * @param {string} script
 */
async function compareHashes(page, game, script) {
  const { state_hash } = JSON.parse(native("run", game, "--script", script, "--json"));
  const text = readFileSync(script, "utf8");
  assert.equal(await page.evaluate((text) => daventry.stateHash(text), text), state_hash);
}

test("main: a script gives the native state_hash on the bundled game", async (t) => {
  const page = await visit(await profile(t), FEATURED);
  await compareHashes(page, BUNDLED, join(BUNDLED, "tests/win.play"));
});

const corpus = process.env.DAVENTRY_CORPUS ?? "";
const skip = !corpus && "DAVENTRY_CORPUS is not set";

test("a script gives the native state_hash on five real games", { skip }, async (t) => {
  const context = await profile(t);
  // Among them are version 3, AGI256 and Cyrillic text.
  for (const name of ["sq0", "ltec", "demo3", "ag2562", "groza"]) {
    const [page, zip] = [await visit(context, SITE), join(corpus, "games", `${name}.zip`)];
    await act.upload(page, "Choose a zip or disks", zip);
    await page.getByText("Added").waitFor();
    await page.keyboard.press("Enter");
    await page.locator(".screen").waitFor();
    await compareHashes(page, zip, fileURLToPath(new URL("wander.play", import.meta.url)));
    await page.close();
  }
});
