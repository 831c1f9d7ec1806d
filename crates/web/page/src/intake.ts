// Taking files from a drop or a chooser.

import type { PickedFiles } from "./picked";

/** The same reach as on the desktop, in case a whole disk is dropped. */
const DEEPEST = 5;
const MOST_FILES = 50_000;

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
