// The browser's storage. Every page of one origin shares it, as games share a data folder.

/** `store` is like a data folder, `cards` has what the library shows, and `games` their files. */
const TABLES = ["store", "cards", "games"] as const;
const FORMAT = 1;

export type Table = (typeof TABLES)[number];
/** A value of `undefined` removes the key. */
export type Change = [table: Table, key: string, value: unknown];

/** Why storage failed, as the end of a sentence. */
export function storageTrouble(error: unknown): string {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return "the browser's storage is full";
  if (name === "VersionError") return "the browser's storage is in a newer Daventry's format";
  return "the browser does not let this page store anything";
}

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("no answer"));
  });
}

let connection: IDBDatabase | undefined;

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("daventry", FORMAT);
  request.onupgradeneeded = () => TABLES.forEach((name) => request.result.createObjectStore(name));
  const opened = await answer(request);
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    connection = undefined;
  };
  return (connection = opened);
}

/** Without ranges, the whole table. */
export async function readAll<T>(
  table: Table,
  ranges: (IDBKeyRange | null)[] = [null],
): Promise<Map<string, T>> {
  const rows = (connection ?? (await connect())).transaction(table).objectStore(table);
  const [keys, values] = await Promise.all([
    Promise.all(ranges.map((range) => answer(rows.getAllKeys(range)))),
    Promise.all(ranges.map((range) => answer(rows.getAll(range) as IDBRequest<T[]>))),
  ]);
  const all = values.flat();
  return new Map(keys.flat().map((key, index) => [key as string, all[index] as T]));
}

export async function read<T>(table: Table, key: string): Promise<T | undefined> {
  const rows = (connection ?? (await connect())).transaction(table).objectStore(table);
  return (await answer(rows.get(key))) as T | undefined;
}

/** Makes all of the changes or none. It does not yield first, so it works as a page closes. */
export async function write(...changes: Change[]): Promise<void> {
  const database = connection ?? (await connect());
  const transaction = database.transaction(TABLES, "readwrite", { durability: "strict" });
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
    for (const [table, key, value] of changes) {
      if (value === undefined) transaction.objectStore(table).delete(key);
      else transaction.objectStore(table).put(value, key);
    }
    transaction.commit();
  });
}
