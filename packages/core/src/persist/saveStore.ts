import { checkOptions } from "../base/checkOptions.js";
import { freezeValue } from "../codec/plainValue.js";
import { initialValue } from "../state/defineStore.js";
import { type SaveSlots, type SaveSlotsOptions, SLOT_OPTIONS } from "./saveSlots.js";
import { SlotKeeper } from "./slotKeeper.js";

/** What a save store holds, and where it keeps it. */
export interface SaveStoreConfig<T> extends SaveSlotsOptions<T> {
  /** The value until one is loaded or set. */
  readonly initial: T | (() => T);
}

/** One plain value that outlives the page, such as settings or unlocks. */
export interface SaveStore<T> extends SaveSlots {
  /** It is frozen, and the same object until it changes. */
  value(): T;
  /** What is not plain data throws, with its path. */
  set(value: T): void;
  /** Sets what `change` makes of the value, and gives that back. */
  update(change: (value: T) => T): T;
}

/**
 * Makes a save store. Call `load` to read what was saved. To save a whole world, use a game's `persist`.
 * @capability Save settings or unlocks in the browser
 */
export function createSaveStore<T>(config: SaveStoreConfig<T>): SaveStore<T> {
  checkOptions("createSaveStore", config, ["initial", ...SLOT_OPTIONS]);
  const key = config.key ?? "save";
  let value = initialValue(key, config.initial);
  const apply = (data: T): void => {
    value = freezeValue(data, key);
  };
  const keeper = new SlotKeeper(config, { capture: () => value, apply });

  function set(next: T): T {
    apply(next);
    keeper.changed();
    keeper.notify();
    return value;
  }

  return { ...keeper.api, value: () => value, set: (next) => void set(next), update: (change) => set(change(value)) };
}
