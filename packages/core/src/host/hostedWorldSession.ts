import { checkNumber, checkOptions } from "../base/checkOptions.js";
import { messageOf } from "../base/errors.js";
import { platformScheduler } from "../base/platformDefaults.js";
import { MAX_DELAY_MS } from "../base/scheduler.js";
import type { Simulation } from "../game/simulation.js";
import { checkRecord, checkRows } from "../persist/checkRecord.js";
import { farStoreOf } from "../persist/farChunks.js";
import { parseSaveAutoMs } from "../persist/saveConfig.js";
import { SaveQueue } from "../persist/saveQueue.js";
import type {
  HostedWorldRecord,
  HostedWorldStore,
  SyncHostedWorldStore,
  WorldClaimant,
} from "../persist/worldStore.js";
import { claimWorld } from "./claimWorld.js";
import { type HostedGameRunner, type HostedGameRunnerOptions, startRunner } from "./hostedGameRunner.js";
import { LoadError } from "./hostRefusal.js";

/** How a saved world starts. */
export interface HostedWorldSessionOptions extends Omit<HostedGameRunnerOptions, "restore" | "revision"> {
  /** Without one, or in a game with `save: "none"`, nothing is saved. */
  readonly store?: SyncHostedWorldStore;
  /**
   * Milliseconds, for pacing saves and timing the reads of a streamed world's chunks. Without it, saves go by the seconds
   * given to `tick`, and reads by real time.
   */
  readonly now?: () => number;
  /** The least time between the saves that `tick` makes. Defaults to the game's `save.auto`, else to 1 s, or 0 for a sync store. */
  readonly saveIntervalMs?: number;
}

/** What a host needs of a session beyond its methods. */
export interface SessionParts {
  readonly simulation: Simulation;
  readonly saveIntervalMs: number;
  /** Whether its store had no record of it. */
  readonly isNew: boolean;
  readonly leaseMs: number | undefined;
  isStored(): boolean;
  isClosed(): boolean;
  /** Removes the saved world. Absent if it has a store that cannot. */
  readonly delete?: () => Promise<void>;
  /** Lets go of the store without saving. */
  release(): Promise<void>;
}

/** The key of a session's `SessionParts`. */
export const PARTS: unique symbol = Symbol.for("jgengine.sessionParts");

/** A hosted world with its store. `tick` also saves, at the session's pace, and reports a failed save to `onError`. */
export interface HostedWorldSession
  extends Pick<HostedGameRunner, "join" | "leave" | "input" | "command" | "tick" | "sync" | "revision" | "members"> {
  readonly [PARTS]: SessionParts;
  /** Resolves once all that has been committed is stored. Calls that wait together share one write. */
  save(): Promise<void>;
  /** Saves, and lets go of the store. From then on nothing is written: `tick` only steps, and `save` rejects. */
  close(): Promise<void>;
  runner(): HostedGameRunner;
}

type AnyStore = HostedWorldStore | SyncHostedWorldStore;
type Options = Omit<HostedWorldSessionOptions, "store"> & { readonly store?: AnyStore };

const OPTIONS = ["definition", "content", "seed", "onError", "host", "store", "now", "saveIntervalMs"];
const DEFAULT_SAVE_INTERVAL_MS = 1000;
const CANNOT_START = {
  reason: "world-unavailable",
  detail:
    "This server's version of the game cannot open the saved world, which was not changed. Its log has the cause.",
};

/** Starts a world from a store that answers at once, or from nothing. */
export function createHostedWorldSession(options: HostedWorldSessionOptions): HostedWorldSession {
  checkOptions("createHostedWorldSession", options, OPTIONS);
  const store = storeToSaveIn(options);
  const record = store?.load() ?? null;
  if (record instanceof Promise) throw new TypeError("This store is asynchronous. Use createHostedWorldSessionAsync.");
  return openSession({ ...options, store }, record, 0);
}

/**
 * Loads a world from its store. If the store cannot be read, it rejects and writes nothing. Given a host's `claimant`,
 * it first takes the world's lease, and rejects if another host has it.
 */
export async function createHostedWorldSessionAsync(
  options: Omit<HostedWorldSessionOptions, "store"> & { store: HostedWorldStore; claimant?: WorldClaimant },
): Promise<HostedWorldSession> {
  checkOptions("createHostedWorldSessionAsync", options, [...OPTIONS, "claimant"]);
  const { claimant, ...rest } = options;
  const store = storeToSaveIn(options);
  // A world that is never saved is claimed all the same, or each host would run one of its own.
  const held = store ?? (claimant && options.store?.claim ? options.store : undefined);
  let record: HostedWorldRecord | null = null;
  try {
    const leaseMs = held && claimant && (await claimWorld(held, claimant));
    if (store) record = await (farStoreOf(store)?.loadNear() ?? store.load());
    return openSession({ ...rest, store }, record, DEFAULT_SAVE_INTERVAL_MS, { store: held, leaseMs });
  } catch (cause) {
    await held?.close?.().catch(() => {});
    throw claimant && record ? new LoadError(CANNOT_START, messageOf(cause), { cause }) : cause;
  }
}

function storeToSaveIn<T extends AnyStore>(options: Options & { store?: T }): T | undefined {
  return options.definition?.save === "none" ? undefined : options.store;
}

function openSession(
  options: Options,
  record: HostedWorldRecord | null,
  defaultIntervalMs: number,
  held: { readonly store?: AnyStore; readonly leaseMs?: number } = options,
): HostedWorldSession {
  const { store, now, saveIntervalMs: givenIntervalMs, ...rest } = options;
  if (record !== null) checkRows(checkRecord(record).snapshot);
  const far = store && farStoreOf(store);
  const { runner, simulation } = startRunner(
    { ...rest, restore: record?.snapshot, revision: record?.revision },
    far && { store: far, now: now ?? platformScheduler.now },
  );
  const { save: config } = simulation.definition;
  const gameIntervalMs = typeof config === "object" ? parseSaveAutoMs(config.auto) : defaultIntervalMs;
  const saveIntervalMs = checkNumber("saveIntervalMs", givenIntervalMs ?? gameIntervalMs, 0, MAX_DELAY_MS);
  // A world that was migrated as it loaded is no longer the one in the store, so its first save is a whole one.
  const storedRevision = record?.revision === runner.revision() ? record.revision : null;
  const queue = store && new SaveQueue(simulation.state, store, runner.revision, storedRevision);
  const isNew = record === null;
  let isClosed = false;
  let closing: Promise<void> | undefined;
  const save = (): Promise<void> => {
    if (isClosed) return Promise.reject(new Error("This session is closed, so it saves no more. Open a new one."));
    return queue?.flush() ?? Promise.resolve();
  };
  const release = async (): Promise<void> => {
    isClosed = true;
    simulation.tap?.stop();
    runner.dispose();
    // A write that is under way must end first, or it could land after the world has been loaded again.
    await queue?.idle();
    if (held.store && "close" in held.store) await held.store.close?.();
  };
  const { join, leave, input, command, sync, revision, members } = runner;

  let tickedMs = 0;
  const clock = now ?? (() => tickedMs);
  let savedAtMs = clock();
  return {
    [PARTS]: {
      simulation,
      saveIntervalMs,
      isNew,
      isStored: () => !isNew || queue?.hasWritten === true,
      leaseMs: held.leaseMs,
      isClosed: () => isClosed,
      delete: store ? (store as HostedWorldStore).delete?.bind(store) : async () => {},
      release,
    },
    ...{ join, leave, input, command, sync, revision, members },
    tick(seconds) {
      runner.tick(seconds);
      tickedMs += seconds * 1000;
      // A clock that was set back must not hold saves off until it catches up.
      if (!isClosed && queue?.isDirty && Math.abs(clock() - savedAtMs) >= saveIntervalMs) {
        savedAtMs = clock();
        save().catch((error) => simulation.state.journal.report(error, "saving"));
      }
      return revision();
    },
    save,
    close() {
      closing ??= save().finally(release);
      isClosed = true;
      return closing;
    },
    runner: () => runner,
  };
}
