import type { WorldState } from "./worldState.js";

/** `ctx.game.store`: plain values by key, saved and sent to every client. `defineStore` gives a typed handle to one. */
export interface GameStore {
  get<T = unknown>(key: string): T | undefined;
  /** Stores a frozen copy. A value that is not plain data throws, with its path. */
  set(key: string, value: unknown): void;
  has(key: string): boolean;
  delete(key: string): boolean;
  /** Calls `listener` after each commit that wrote to the store, until the function that it gives is called. */
  subscribe(listener: () => void): () => void;
}

/** Makes `ctx.game.store`. */
export function createGameStore({ store, journal }: WorldState): GameStore {
  return {
    get: <T>(key: string) => store.get(key) as T | undefined,
    set: (key, value) => store.set(key, value),
    has: (key) => store.has(key),
    delete: (key) => store.delete(key),
    subscribe(listener) {
      let seen = store.version;
      return journal.subscribe(() => {
        if (seen === store.version) return;
        seen = store.version;
        listener();
      });
    },
  };
}
