// The library's entries in IndexedDB, which all tabs share.

import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { Entry } from "./work.js";

interface Schema extends DBSchema {
  entries: { key: string; value: unknown };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** One that failed or was closed is opened again by the next call. */
async function connect(): Promise<IDBPDatabase<Schema>> {
  const forget = () => (connection = undefined);
  try {
    return await (connection ??= openDB<Schema>("hayago", 1, {
      upgrade: (database) => database.createObjectStore("entries", { keyPath: "id" }),
      blocking: (_from, _to, event) => {
        (event.target as IDBDatabase).close();
        void forget();
      },
      terminated: forget,
    }));
  } catch (error) {
    void forget();
    throw error;
  }
}

export async function read(id: string): Promise<unknown> {
  return (await connect()).get("entries", id);
}

/** One at a time, since an entry may hold a large file. */
export async function readEach(take: (id: string, value: unknown) => void): Promise<void> {
  const { store } = (await connect()).transaction("entries");
  for await (const { key, value } of store) take(key, value);
}

/**
 * Shows `decide` what is under `id`, and stores the entry that it gives, if any. No other tab can
 * get in between.
 */
export async function update<Stored extends Entry>(
  id: string,
  decide: (stored: unknown) => Stored | undefined,
  durability: IDBTransactionDurability,
): Promise<Stored | undefined> {
  const { store, done } = (await connect()).transaction("entries", "readwrite", { durability });
  const put = async () => {
    const entry = decide(await store.get(id));
    if (entry) await store.put(entry);
    return entry;
  };
  return (await Promise.all([put(), done]))[0];
}

export async function erase(id: string): Promise<void> {
  await (await connect()).delete("entries", id);
}
