import type { ErrorReporter } from "../base/errors.js";
import type { Outcome, Refusal } from "../base/result.js";
import type { Scheduler } from "../base/scheduler.js";
import type { SaveBackend } from "./saveBackend.js";

/** Whether saves are made after changes, or only when asked for. */
export type RuntimeSaveMode = "autosave" | "manual";

/** Where and how solo saves are kept. */
export interface SaveSlotsOptions<T> {
  readonly backend: SaveBackend;
  /** Keeps these saves apart from others on the same backend. Defaults to `"save"`. */
  readonly key?: string;
  /** The slot to start on. Defaults to `"default"`. */
  readonly slot?: string;
  /** `"autosave"` saves by itself after changes, and is the default. `"manual"` saves only when told to. */
  readonly mode?: RuntimeSaveMode;
  /** How long after a change an autosave comes, however many more follow. Defaults to 3,000. */
  readonly autosaveMs?: number;
  /** The version of the saved data's form. Defaults to 1. */
  readonly version?: number;
  /** Upgrades data of an older version. Without it, such a save is refused and kept. */
  migrate?(data: unknown, fromVersion: number): T;
  /** Hears of each failure, those of autosaves included. Defaults to the console. */
  readonly onError?: ErrorReporter;
  /** Real timers by default. */
  readonly scheduler?: Pick<Scheduler, "after">;
}

/** The keys of `SaveSlotsOptions`. */
export const SLOT_OPTIONS = [
  "backend",
  "key",
  "slot",
  "mode",
  "autosaveMs",
  "version",
  "migrate",
  "onError",
  "scheduler",
];

/** What saves are doing, or how the last thing that they did ended. */
export type SaveStatus = "idle" | "loading" | "saving" | "saved" | "error";

/**
 * Named saves. Calls take effect in order and never reject. They refuse with `quota-exceeded`, `storage-failed`,
 * `damaged-save`, `newer-save`, `migration-failed` or `not-loaded`, and the slot then holds what it held before.
 */
export interface SaveSlots {
  /** Reads the slot, if it has a save. An autosave replaces only a save that was loaded or written here. */
  load(): Promise<Outcome<{ found: boolean }>>;
  /** Writes the slot. It will not replace a save that cannot be loaded: `clear` that one first. */
  save(): Promise<Outcome>;
  /** Makes the autosave that is waiting, if any, now. */
  flush(): Promise<Outcome>;
  /** Deletes the slot's save. What is in play stays as it is. */
  clear(): Promise<Outcome>;
  slot(): string;
  /** Flushes, moves to another slot and loads it. If that slot is empty, what is in play goes on there. */
  switchSlot(slot: string): Promise<Outcome<{ found: boolean }>>;
  /** The names of the slots that have a save, in order. */
  slots(): Promise<Outcome<{ slots: string[] }>>;
  status(): SaveStatus;
  /** Why the status is `"error"`, or null. */
  failure(): Refusal | null;
  /** Calls `listener` when the status or the saved value changes, until the function that it gives is called. */
  subscribe(listener: () => void): () => void;
  /** Flushes, and stops autosaving. */
  dispose(): Promise<Outcome>;
}
