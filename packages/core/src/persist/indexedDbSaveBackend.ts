import { browserStorage } from "../base/platformDefaults.js";
import type { SaveBackend } from "./saveBackend.js";

// The few parts of IndexedDB that are used, since core has no DOM types.
interface Request<T> {
  readonly result: T;
  readonly error: unknown;
  onsuccess: (() => void) | null;
  onerror: (() => void) | null;
  onupgradeneeded?: (() => void) | null;
}

interface Records {
  get(key: string): Request<string | undefined>;
  put(value: string, key: string): Request<unknown>;
  delete(key: string): Request<unknown>;
}

interface Transaction {
  readonly error: unknown;
  oncomplete: (() => void) | null;
  onabort: (() => void) | null;
  objectStore(name: string): Records;
}

interface Database {
  createObjectStore(name: string): unknown;
  transaction(name: string, mode: string, options: { durability: "strict" }): Transaction;
  close(): void;
}

const RECORDS = "saves";

/**
 * A backend on the browser's IndexedDB, for saves too large for `localStorage`. A write resolves once it is on disk.
 * @capability Save a solo world too large for localStorage
 */
export function indexedDbSaveBackend(databaseName = "jgengine"): SaveBackend {
  // The database is opened for each call, so that no connection is left to block another tab or go stale.
  async function transact<T>(mode: string, work: (records: Records) => Request<T>): Promise<T> {
    const opening = browserStorage<{ open(name: string): Request<Database> }>("indexedDB").open(databaseName);
    opening.onupgradeneeded = () => opening.result.createObjectStore(RECORDS);
    const database = await new Promise<Database>((resolve, reject) => {
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(opening.error);
    });
    try {
      const transaction = database.transaction(RECORDS, mode, { durability: "strict" });
      const request = work(transaction.objectStore(RECORDS));
      return await new Promise<T>((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      });
    } finally {
      database.close();
    }
  }

  return {
    read: async (key) => (await transact("readonly", (records) => records.get(key))) ?? null,
    write: async (key, value) => void (await transact("readwrite", (records) => records.put(value, key))),
    remove: async (key) => void (await transact("readwrite", (records) => records.delete(key))),
  };
}
