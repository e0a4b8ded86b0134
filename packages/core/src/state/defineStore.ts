import { checkString } from "../base/checkOptions.js";
import { freezeValue } from "../codec/plainValue.js";
import { type HasState, STATE } from "./worldState.js";

/** A typed handle to one value of `ctx.game.store`. It holds no state, so one handle serves any number of worlds. */
export interface StoreHandle<T> {
  readonly key: string;
  /** The frozen value, or the initial one if none was written. */
  read(ctx: HasState): T;
  write(ctx: HasState, value: T): void;
  /** Writes what `change` makes of the value, and gives that back. */
  update(ctx: HasState, change: (value: T) => T): T;
  /** Goes back to the initial value. */
  clear(ctx: HasState): void;
}

/** Checks and freezes a store's initial value. */
export function initialValue<T>(key: string, initial: T | (() => T)): T {
  checkString("A store's key", key);
  return freezeValue(typeof initial === "function" ? (initial as () => T)() : initial, `The initial value of "${key}"`);
}

/**
 * Defines one value for the whole world, which is saved and sent to every client.
 * @capability Keep one value for the whole world
 */
export function defineStore<T>(key: string, initial: T | (() => T)): StoreHandle<T>;
export function defineStore<T>(key: string, initial: T | (() => T), options?: unknown): StoreHandle<T> {
  if (options !== undefined) {
    throw new TypeError(
      `Store "${key}" takes no options: every client is sent it. For a secret, use defineKeyedStore.`,
    );
  }
  const fallback = initialValue(key, initial);
  const read = (ctx: HasState): T => {
    const value = ctx[STATE].store.get(key);
    return value === undefined ? fallback : (value as T);
  };
  return {
    key,
    read,
    write: (ctx, value) => ctx[STATE].store.set(key, value),
    update(ctx, change) {
      ctx[STATE].store.set(key, change(read(ctx)));
      return read(ctx);
    },
    clear: (ctx) => void ctx[STATE].store.delete(key),
  };
}
