// Finding the games among dropped or chosen files.

import { describe } from "./dom";
import { type Game, fileSetOf } from "./engine";

/** Paths, with `/` between folders. */
export type PickedFiles = Map<string, File>;
/** A game, or why something is none. */
export type Finding = Game | string;

/** The same reach as on the desktop, in case a whole disk is dropped. */
const DEEPEST = 5;
const MOST_FILES = 50_000;
/** One byte more than the loader takes, so that it can tell that a file is too large. */
const LARGEST_READ = (4 << 20) + 1;
const LARGEST_ZIP_MIB = 256;
const PROJECT = /(^|\/)daventry\.toml$/i;
const UNBUILT = "it is a project's source; `daventry build` makes a game of it that can be added";
/** The loader's limits for one disk image, and for a search for them. */
const LARGEST_IMAGE = 33 << 20;
const IMAGE_HEAD = 2048;
const MOST_PROBED = 4096;
const MOST_DISK_BYTES = 256 << 20;

export function chosen(files: Iterable<File>): PickedFiles {
  return new Map([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

export async function dropped(transfer: DataTransfer): Promise<PickedFiles> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosen(transfer.files);
  const picked: PickedFiles = new Map();
  for (let next = 0; next < Math.min(entries.length, MOST_FILES); next++) {
    const entry = entries[next] as FileSystemEntry;
    const path = entry.fullPath.slice(1);
    if (entry.isFile) {
      const file = await ask<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
      if (file) picked.set(path, file);
    } else if (path.split("/").length <= DEEPEST && !entry.name.startsWith(".")) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const batch = () => ask<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      for (let more; (more = await batch())?.length;) entries.push(...(more ?? []));
    }
  }
  return picked;
}

/** What cannot be read counts as missing, which the loader reports if the game needs it. */
function ask<T>(call: (done: (value: T) => void, failed: () => void) => void) {
  return new Promise<T | undefined>((resolve) => call(resolve, () => resolve(undefined)));
}

async function bytes(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

async function* open(
  name: string,
  gather: () => Promise<wasm_bindgen.FileSet>,
): AsyncGenerator<Finding, void, void> {
  const refusal = (what: string, error: unknown) => `cannot open ${what}: ${describe(error)}`;
  let fileSet, places;
  try {
    fileSet = await gather();
    const folders = fileSet.folders();
    // The only game may have its program in the folder above.
    places = folders.length === 1 ? [""] : folders;
    if (folders.length === 0) places = fileSet.mount();
  } catch (error) {
    fileSet?.free();
    return yield refusal(name, error);
  }
  const isProject = places.length === 0 && fileSet.names().some((path) => PROJECT.test(path));
  for (const place of places.length > 0 ? places : [""]) {
    let game;
    try {
      if (isProject) throw new Error(UNBUILT);
      game = fileSet.open(place, name.replace(/^.*\/|\.zip$/gi, ""));
      game.checkPlayable();
      yield game;
    } catch (error) {
      game?.free();
      yield refusal(places.length > 1 ? `${name}/${place}` : name, error);
    }
  }
  fileSet.free();
}

async function unzip(file: File): Promise<wasm_bindgen.FileSet> {
  if (file.size > LARGEST_ZIP_MIB << 20) {
    throw new Error(`it is larger than ${LARGEST_ZIP_MIB} MiB; unpack it and add the folder`);
  }
  return wasm_bindgen.FileSet.unzip(await bytes(file));
}

async function readFolder(picked: PickedFiles, folder: string): Promise<wasm_bindgen.FileSet> {
  const files = new Map<string, Uint8Array>();
  for (const [path, file] of picked) {
    if (folderOf(path) === folder) files.set(path, await bytes(file.slice(0, LARGEST_READ)));
  }
  return fileSetOf(files);
}

function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export async function isZip(path: string, file: File): Promise<boolean> {
  if (/\.zip$/i.test(path)) return !/(^|\/)\._/.test(path);
  const start = path.includes("/") ? "" : await file.slice(0, 4).text().catch(String);
  return start === "PK\x03\x04";
}

/** What a file is, if it is one that belongs on an open game. */
async function kindOfPlay(path: string, file: File): Promise<string | undefined> {
  if (/\.play$/i.test(path)) return "a script";
  const start = await bytes(file.slice(0, LARGEST_READ)).catch(() => new Uint8Array());
  return /\.save$/i.test(path) || wasm_bindgen.isDosSave(start) ? "a save" : undefined;
}

export async function mayBeDiskImage(file: File): Promise<boolean> {
  const head = await bytes(file.slice(0, IMAGE_HEAD)).catch(() => new Uint8Array());
  return wasm_bindgen.mayBeDiskImage(head, file.size);
}

/** Collections have a zip for each disk, so such a zip is opened together with the others. */
async function isZipOfDisks(file: File): Promise<boolean> {
  const zip = file.size <= LARGEST_IMAGE ? await unzip(file).catch(() => undefined) : undefined;
  const answer = zip?.holdsOnlyDisks() ?? false;
  zip?.free();
  return answer;
}

async function readDisks(disks: PickedFiles): Promise<wasm_bindgen.FileSet> {
  const files = new Map<string, Uint8Array>();
  let total = 0;
  for (const [path, file] of disks) {
    const start = file.slice(0, LARGEST_IMAGE + 1);
    total += start.size;
    if (total > MOST_DISK_BYTES) throw new Error("there are more than 256 MiB of disk images");
    files.set(path, await bytes(start));
  }
  return fileSetOf(files);
}

export async function* findGames(picked: PickedFiles): AsyncGenerator<Finding, void, void> {
  const paths = [...picked.keys()];
  const folders = wasm_bindgen.gameFolders(paths);
  const isInGame = (path: string) => folders.some((it) => !it || path.startsWith(`${it}/`));
  const zips = [];
  const disks: PickedFiles = new Map();
  let probed = 0;
  for (const [path, file] of picked) {
    if (isInGame(path)) continue;
    if (await isZip(path, file)) {
      if (await isZipOfDisks(file)) disks.set(path, file);
      else zips.push({ path, file });
    } else if (probed++ < MOST_PROBED && (await mayBeDiskImage(file))) {
      disks.set(path, file);
    }
  }
  for (const folder of folders) yield* open(folder || "Game", () => readFolder(picked, folder));
  for (const { path, file } of zips) yield* open(path, () => unzip(file));
  const [firstDisk] = disks.keys();
  if (firstDisk) yield* open(firstDisk.replace(/\/.*/, ""), () => readDisks(disks));
  if (folders.length + zips.length + disks.size > 0) return;
  const [[path, file] = []] = picked;
  const kind = path && file && !path.includes("/") && (await kindOfPlay(path, file));
  if (kind) return yield `${path} is ${kind}, not a game. Open its game first, and drop it there.`;
  // The names alone let the loader say what this is instead.
  const names = fileSetOf(paths.map((path) => [path, new Uint8Array()]));
  yield* open(paths[0]?.split("/")[0] ?? "the folder", () => Promise.resolve(names));
}
