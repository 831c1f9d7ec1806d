// Compiles the player's page and the atlas's into the crates that embed them, so that cargo needs no
// Node. With --check it only says whether those copies are current.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

/**
 * @param {string} entry
 * @param {Record<string, string>} define
 */
function compile(entry, define = {}) {
  const entryPoints = [fileURLToPath(new URL(entry, import.meta.url))];
  // As in docs/browser.md. Firefox has had `:has()` since 121.
  const target = ["chrome111", "firefox121", "safari16.4"];
  const built = buildSync({
    entryPoints,
    bundle: true,
    minify: true,
    write: false,
    target,
    define,
  });
  return built.outputFiles.map((file) => file.text).join("");
}

const [player, atlas] = ["../../system/publish/assets", "../../author/inspect/assets"];
const WORKLET = JSON.stringify(compile("src/workers/worklet.ts"));
const assets = {
  [`${player}/page.js`]: compile("src/main.ts", { WORKLET }),
  [`${player}/page.css`]: compile("src/style/page.css"),
  [`${player}/worker.js`]: compile("src/workers/main.ts"),
  [`${player}/offline.js`]: compile("src/workers/offline.ts"),
  [`${atlas}/atlas.js`]: compile("../../author/inspect/page/src/main.js"),
  [`${atlas}/atlas.css`]: compile("../../author/inspect/page/src/atlas.css"),
};

for (const [name, text] of Object.entries(assets)) {
  const file = new URL(name, import.meta.url);
  if (!process.argv.includes("--check")) {
    writeFileSync(file, text);
  } else if (readFileSync(file, "utf8") !== text) {
    console.error(`${name} is out of date: run \`npm run build\``);
    process.exitCode = 1;
  }
}
