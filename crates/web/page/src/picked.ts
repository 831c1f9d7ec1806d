// What the page and its worker both ask about a dropped or chosen file.

/** Paths, with `/` between folders. */
export type PickedFiles = Map<string, File>;

/** How much of a file the loader needs to tell a disk image. */
const IMAGE_HEAD = 2048;

export async function bytes(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

export async function isZip(path: string, file: File): Promise<boolean> {
  if (/\.zip$/i.test(path)) return !/(^|\/)\._/.test(path);
  const start = path.includes("/") ? "" : await file.slice(0, 4).text().catch(String);
  return start === "PK\x03\x04";
}

export async function mayBeDiskImage(file: File): Promise<boolean> {
  const head = await bytes(file.slice(0, IMAGE_HEAD)).catch(() => new Uint8Array());
  return wasm_bindgen.mayBeDiskImage(head, file.size);
}
