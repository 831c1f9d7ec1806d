// For `cargo xtask bench-web`: takes a site with no game, a game's page and a number of loads.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { launchChromium } from "./test/chromium.js";

const MOST_KB = 700;
const MOST_MS = 300;
const [site = "", game = "", loads = ""] = process.argv.slice(2);

const gzipped = (/** @type {string} */ name) =>
  gzipSync(readFileSync(join(site, name)), { level: 9 }).length / 1000;
const later = gzipped("worker.js");
const size = readdirSync(site).reduce((sum, name) => sum + gzipped(name), -later);

const browser = await launchChromium();
/** @type {number[]} */
const times = [];
for (let load = 0; load < Number(loads); load++) {
  // A context of its own has no cache and no compiled code.
  const page = await browser.newPage();
  // The browser is still starting the page's process.
  await page.waitForTimeout(1000);
  await page.goto(pathToFileURL(game).href);
  const mark = () => performance.getEntriesByName("first frame")[0]?.startTime;
  times.push(Number(await (await page.waitForFunction(mark)).jsonValue()));
  await page.close();
}
await browser.close();

times.sort((one, other) => one - other);
const [least, median = NaN, most] = [0, times.length >> 1, -1].map((at) =>
  times.at(at)?.toFixed(0),
);
console.log(`to start playing, without a game: ${size.toFixed(1)} KB gzipped (target ${MOST_KB})`);
console.log(`on demand, for hints, zips and disks: ${later.toFixed(1)} KB gzipped`);
console.log(`first frame: median ${median} ms, from ${least} to ${most} (target ${MOST_MS})`);
process.exitCode = size <= MOST_KB && Number(median) <= MOST_MS ? 0 : 1;
