// How long an atlas takes to open: from the request until its map is drawn with every thumbnail.
// The CPU time is that of all the browser's processes, and does not grow on a busy machine.

import { pathToFileURL } from "node:url";

import { launchChromium } from "../../../web/page/test/chromium.js";

const ROUNDS = 7;

const browser = await launchChromium();
const session = await browser.newBrowserCDPSession();

async function cpuSecondsByProcess() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return new Map(processInfo.map(({ id, cpuTime }) => [id, cpuTime]));
}

/** @type {Record<"elapsed" | "CPU", number[]>} */
const times = { elapsed: [], CPU: [] };
for (let round = 0; round < ROUNDS; round++) {
  const page = await browser.newPage();
  const before = await cpuSecondsByProcess();
  await page.goto(pathToFileURL(process.argv[2]).href);
  const drawn = page.evaluate(async () => {
    await Promise.all([...document.images].map((image) => image.decode()));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() / 1000;
  });
  times.elapsed.push(await drawn);
  const after = [...(await cpuSecondsByProcess())];
  times.CPU.push(after.reduce((sum, [id, seconds]) => sum + seconds - (before.get(id) ?? 0), 0));
  await page.close();
}
await browser.close();
for (const [name, list] of Object.entries(times)) {
  const sorted = list.sort((low, high) => low - high).map((seconds) => seconds.toFixed(2));
  console.log(`${name}: ${sorted[(ROUNDS - 1) / 2]} s (median; ${sorted[0]} to ${sorted.at(-1)})`);
}
