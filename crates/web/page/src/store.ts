import { type Change, readAll, storageTrouble, write } from "./database";

type Data = Uint8Array | undefined;
type Entry = [key: string, data: Data];

/** These are large, so only those of the games that are opened are read. */
const PLAYTHROUGHS = "playthroughs/";
const LAST = "\u{10FFFF}";

const isOfPlaythrough = ([key]: Entry) => key.startsWith(PLAYTHROUGHS);
const rowsOf = (entries: Entry[]) => entries.map(([key, data]): Change => ["store", key, data]);

/**
 * Saves, playthroughs and settings. The session cannot wait for the database, so it works on this
 * copy.
 */
export class Store {
  /** Hears why something is only in memory, and nothing once all is stored after all. */
  onTrouble: (cause?: string) => void = () => {};
  /** Why the database could not be read, if so. */
  trouble?: string;

  #stored = new Map<string, Data>();
  /** What is on its way to the database, or did not get there. */
  #unstored = new Map<string, Data>();
  /** The keys that have been written since the last transaction began. */
  #changed = new Set<string>();
  #isFailing = false;
  #hasAskedToLast = false;
  #folders = new Set<string>();
  #tabs = new BroadcastChannel("daventry store");

  static async open(): Promise<Store> {
    const store = new Store();
    store.#tabs.onmessage = ({ data }: MessageEvent<Entry[]>) => store.#note(data);
    // A tab that the browser froze has missed those messages.
    document.addEventListener("visibilitychange", () => document.hidden || void store.load([]));
    await store.load([]);
    return store;
  }

  /** Reads the database again, with these folders of playthroughs too. */
  async load(folders: string[]): Promise<void> {
    folders.forEach((folder) => this.#folders.add(folder));
    try {
      this.#stored = await readAll<Data>("store", [
        IDBKeyRange.upperBound(PLAYTHROUGHS),
        IDBKeyRange.lowerBound(PLAYTHROUGHS + LAST),
        ...[...this.#folders].map((folder) => IDBKeyRange.bound(folder, folder + LAST)),
      ]);
    } catch (error) {
      this.trouble = storageTrouble(error);
    }
  }

  /** At any depth. */
  list(folder: string): string[] {
    const keys = new Set([...this.#stored.keys(), ...this.#unstored.keys()]);
    return [...keys].filter((key) => key.startsWith(folder) && this.read(key)).sort();
  }

  read(key: string): Data {
    return (this.#unstored.has(key) ? this.#unstored : this.#stored).get(key);
  }

  /** Without data, it removes the key. All that one call of the session writes lands together. */
  write(key: string, data?: Uint8Array): void {
    // What comes from WebAssembly is a view of all its memory.
    this.#unstored.set(key, data?.slice());
    if (this.#changed.size === 0) queueMicrotask(() => void this.#flush());
    this.#changed.add(key);
  }

  /** With it goes whatever failed before, so nothing is lost once there is room again. */
  async #flush(): Promise<void> {
    const entries = [...this.#unstored];
    const wasAskedFor = [...this.#changed].some((key) => !key.startsWith(PLAYTHROUGHS));
    this.#changed.clear();
    try {
      await this.#commit(entries);
      if (this.#isFailing) this.onTrouble();
      this.#isFailing = false;
    } catch (error) {
      if (wasAskedFor || !this.#isFailing) this.onTrouble(storageTrouble(error));
      this.#isFailing = true;
      // Deleting a playthrough must work when the storage is full. It is the way to make room.
      const removals = [...this.#unstored].filter((entry) => isOfPlaythrough(entry) && !entry[1]);
      if (removals.length > 0) await this.#commit(removals).catch(() => {});
    }
    // Otherwise a browser may clear it all when the disk fills.
    if (!this.#hasAskedToLast) void navigator.storage?.persist?.();
    this.#hasAskedToLast = true;
  }

  async #commit(entries: Entry[]): Promise<void> {
    await write(...rowsOf(entries));
    this.#note(entries);
    for (const [key, data] of entries) {
      if (this.#unstored.get(key) === data) this.#unstored.delete(key);
    }
    this.#tabs.postMessage(entries);
  }

  #note(entries: Entry[]): void {
    entries.forEach(([key, data]) => this.#stored.set(key, data));
  }
}
