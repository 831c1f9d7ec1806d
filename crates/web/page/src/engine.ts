// What the page carries inside it: the engine, and perhaps a game.

export type Game = wasm_bindgen.Game;

function payload(id: string): Uint8Array<ArrayBuffer> {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export async function startEngine(): Promise<void> {
  const wasm = new Blob([payload("wasm")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  await wasm_bindgen({ module_or_path: new Response(wasm, { headers }) });
}

/** Frees a value of the engine's once `use` is done with it. */
export function using<T extends { free(): void }, R>(value: T, use: (value: T) => R): R {
  try {
    return use(value);
  } finally {
    value.free();
  }
}

export function fileSetOf(files: Iterable<[string, Uint8Array]>): wasm_bindgen.FileSet {
  const fileSet = new wasm_bindgen.FileSet();
  for (const [path, data] of files) fileSet.add(path, data);
  return fileSet;
}

export function ownGame(): Game | undefined {
  const zip = payload("game");
  return zip.length > 0
    ? using(wasm_bindgen.FileSet.unzip(zip), (it) => it.open("", ""))
    : undefined;
}
