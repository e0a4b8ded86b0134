import { browserStorage } from "../base/platformDefaults.js";

/** Keeps text by key, for solo saves. A write is all or nothing: one that rejects leaves the old text. */
export interface SaveBackend {
  /** Gives null if there is nothing under the key. */
  read(key: string): Promise<string | null>;
  write(key: string, value: string): Promise<void>;
  remove(key: string): Promise<void>;
}

/** The part of `localStorage` that a backend uses. */
export interface KeyValueStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** A backend that lasts as long as it is referenced, for tests. */
export function memorySaveBackend(): SaveBackend {
  const texts = new Map<string, string>();
  return {
    read: async (key) => texts.get(key) ?? null,
    write: async (key, value) => void texts.set(key, value),
    remove: async (key) => void texts.delete(key),
  };
}

/** A backend on the browser's `localStorage`, which holds about 5 MB, or on a storage like it. */
export function localStorageSaveBackend(storage?: KeyValueStorage): SaveBackend {
  const open = (): KeyValueStorage => storage ?? browserStorage("localStorage");
  return {
    read: async (key) => open().getItem(key),
    write: async (key, value) => open().setItem(key, value),
    remove: async (key) => open().removeItem(key),
  };
}
