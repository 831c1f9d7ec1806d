// Finding the games among dropped or chosen files.

import { describe } from "../describe";
import type { Files, Finding } from "../jobs";
import { type PickedFiles, bytes, isZip, mayBeDiskImage } from "../picked";

/** One byte more than the loader takes, so that it can tell that a file is too large. */
const LARGEST_READ = (4 << 20) + 1;
const LARGEST_ZIP_MIB = 256;
const PROJECT = /(^|\/)daventry\.toml$/i;
const UNBUILT = "it is a project's source; `daventry build` makes a game of it that can be added";
/** The loader's limits for one disk image, and for a search for them. */
const LARGEST_IMAGE = 33 << 20;
const MOST_PROBED = 4096;
const MOST_DISK_BYTES = 256 << 20;

export function fileSetOf(files: Iterable<[string, Uint8Array]>): wasm_bindgen.FileSet {
  const fileSet = new wasm_bindgen.FileSet();
  for (const [path, data] of files) fileSet.add(path, data);
  return fileSet;
}

function findingOf(game: wasm_bindgen.Game): Finding {
  const files: Files = new Map(game.names().map((name) => [name, game.file(name)]));
  const found = { key: game.key(), files, problems: game.problems() };
  game.free();
  return found;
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
    try {
      if (isProject) throw new Error(UNBUILT);
      yield findingOf(fileSet.open(place, name.replace(/^.*\/|\.zip$/gi, "")));
    } catch (error) {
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

/** What a file is, if it is one that belongs on an open game. */
async function kindOfPlay(path: string, file: File): Promise<string | undefined> {
  if (/\.play$/i.test(path)) return "a script";
  const start = await bytes(file.slice(0, LARGEST_READ)).catch(() => new Uint8Array());
  return /\.save$/i.test(path) || wasm_bindgen.isDosSave(start) ? "a save" : undefined;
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
