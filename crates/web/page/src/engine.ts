// What the page carries inside it: the engine, and perhaps a game.

import type { Files } from "./jobs";
import { unpack } from "./payload";

export type Game = wasm_bindgen.Game;

export async function startEngine(): Promise<void> {
  const wasm = document.getElementById("wasm")?.textContent ?? "";
  await wasm_bindgen({ module_or_path: unpack(wasm, "application/wasm") });
}

/** Frees a value of the engine's once `use` is done with it. */
export function using<T extends { free(): void }, R>(value: T, use: (value: T) => R): R {
  try {
    return use(value);
  } finally {
    value.free();
  }
}

export function gameOf(files: Files): Game {
  const gameFiles = new wasm_bindgen.GameFiles();
  for (const [name, data] of files) gameFiles.add(name, data);
  return gameFiles.intoGame();
}

async function unpackOwnFiles(): Promise<Files | undefined> {
  const read = async ({ dataset, textContent }: HTMLElement) =>
    [dataset.file ?? "", new Uint8Array(await unpack(textContent).arrayBuffer())] as const;
  const elements = [...document.querySelectorAll<HTMLElement>("script[data-file]")];
  return elements.length > 0 ? new Map(await Promise.all(elements.map(read))) : undefined;
}

let own: Promise<Files | undefined> | undefined;

/** Those of the game that came with the page. */
export function ownFiles(): Promise<Files | undefined> {
  return (own ??= unpackOwnFiles());
}
