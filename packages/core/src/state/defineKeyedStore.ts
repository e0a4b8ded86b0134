import { checkChoice, checkNumber, checkOptions } from "../base/checkOptions.js";
import { initialValue } from "./defineStore.js";
import type { Table, TableDefinition } from "./table.js";
import { type HasState, KEYED_PREFIX, STATE } from "./worldState.js";

/** Who is sent a keyed store. By default, every client gets every slot. */
export interface KeyedStoreOptions {
  /**
   * A slot reaches only the user whose id is its key.
   * @capability Keep a secret that only its player sees
   */
  private?: boolean;
  /**
   * No client is sent any slot.
   * @capability Keep a secret from every client
   */
  serverOnly?: boolean;
  /** For a public store of low priority: changes wait up to this long, and go out together. A command's sender does not wait. */
  throttleMs?: number;
}

/** A typed handle to a table of slots, such as one per user. It holds no state of its own. */
export interface KeyedStoreHandle<T> {
  readonly key: string;
  /** The frozen value of a slot, or the initial one if none was written. */
  read(ctx: HasState, id: string): T;
  write(ctx: HasState, id: string, value: T): void;
  /** Writes what `change` makes of a slot's value, and gives that back. */
  update(ctx: HasState, id: string, change: (value: T) => T): T;
  /** Puts a slot back to the initial value, which frees it. */
  clear(ctx: HasState, id: string): void;
  /** The ids of the written slots, in order. On a mirror, only those that its viewer may see. */
  ids(ctx: HasState): readonly string[];
}

/**
 * Defines a table of values by id. Each slot is saved and replicated by itself, so a write costs only that slot.
 * @capability Keep a value for each player, or for each id
 */
export function defineKeyedStore<T>(
  key: string,
  initial: T | (() => T),
  options: KeyedStoreOptions = {},
): KeyedStoreHandle<T> {
  checkOptions(`Keyed store "${key}"`, options, ["private", "serverOnly", "throttleMs"]);
  checkChoice(`Keyed store "${key}": private`, options.private ?? false, [true, false]);
  checkChoice(`Keyed store "${key}": serverOnly`, options.serverOnly ?? false, [true, false]);
  const throttleMs = checkNumber(`Keyed store "${key}": throttleMs`, options.throttleMs ?? 0, 0, 60_000);
  if (throttleMs > 0 && (options.private || options.serverOnly)) {
    throw new TypeError(`Keyed store "${key}": only a store that everyone is sent can have throttleMs.`);
  }
  const fallback = initialValue(key, initial);
  const definition: TableDefinition = {
    name: KEYED_PREFIX + key,
    visibility: options.serverOnly ? "nobody" : options.private ? "owner" : "all",
    throttleMs,
  };
  const table = (ctx: HasState): Table<T> => ctx[STATE].table(definition);
  const read = (ctx: HasState, id: string): T => {
    const value = table(ctx).get(id);
    return value === undefined ? fallback : value;
  };
  return {
    key,
    read,
    write: (ctx, id, value) => table(ctx).set(id, value),
    update(ctx, id, change) {
      table(ctx).set(id, change(read(ctx, id)));
      return read(ctx, id);
    },
    clear: (ctx, id) => void table(ctx).delete(id),
    ids: (ctx) => table(ctx).keys(),
  };
}
