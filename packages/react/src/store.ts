import type { KeyedStoreHandle, StoreHandle } from "@jgengine/core";
import { useGameStore } from "./hooks.js";

/**
 * The value of a store from `defineStore`.
 * @capability Show a value of the whole world
 */
export function useStore<T>(handle: StoreHandle<T>): T {
  return useGameStore((ctx) => handle.read(ctx));
}

/**
 * One slot of a store from `defineKeyedStore`. Writes to other slots do not re-render.
 * @capability Show one player's value
 */
export function useKeyedStore<T>(handle: KeyedStoreHandle<T>, id: string): T {
  return useGameStore((ctx) => handle.read(ctx, id));
}
