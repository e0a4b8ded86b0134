import { finishAll } from "../base/finishAll.js";
import type { HostedWorldRecord, HostedWorldStore } from "../persist/worldStore.js";
import { expectSame } from "./expectations.js";
import { Skip } from "./runChecks.js";

/** Makes a store of the world that has this id. */
export type StoreFactory = (worldId: string) => unknown;

/** Cuts a store off from its backend, and gives the function that connects it again. */
export type PauseStore = (store: HostedWorldStore) => () => void;

/** One check of a store. It throws if the store fails it. */
export type StoreCheck = (trial: StoreTrial) => Promise<void>;

/** Gives one check the stores of a world of its own, and closes them afterwards. */
export class StoreTrial {
  private readonly stores: HostedWorldStore[] = [];

  constructor(
    private readonly factory: StoreFactory,
    private readonly worldId: string,
    readonly pause: PauseStore | undefined,
  ) {}

  /** Makes a store and calls nothing on it. */
  async create(worldId = this.worldId): Promise<HostedWorldStore> {
    // Every answer is awaited, so a store that answers at once can stand in.
    const store = (await this.factory(worldId)) as HostedWorldStore;
    if (typeof store?.load !== "function" || typeof store.save !== "function") {
      throw new TypeError("The function must give a store, with load() and save(record).");
    }
    this.stores.push(store);
    return store;
  }

  /** Opens a new world as a host does, and saves `first` if it is given. */
  async open(first?: HostedWorldRecord, suffix = ""): Promise<HostedWorldStore> {
    const store = await this.create(this.worldId + suffix);
    await expectLoads(store, null);
    if (first) await store.save(first);
    return store;
  }

  /** Skips the check unless two stores can be made of one world. */
  needSecondStore(): void {
    if (this.factory.length === 0) throw new Skip("The function takes no world id, so it cannot open a world twice.");
  }

  /** Throws unless the world loads as `expected` once `store` is closed: in that store, and in a new one. */
  async expectStored(store: HostedWorldStore, expected: HostedWorldRecord): Promise<void> {
    await store.close?.();
    await expectLoads(store, expected);
    if (this.factory.length === 0) return;
    await store.close?.();
    await expectLoads(await this.create(), expected, "In a new store, load()");
  }

  closeAll(): Promise<void> {
    return finishAll(this.stores.map(async (store) => store.close?.()));
  }
}

/** Claims and loads a world that nobody holds, and throws unless it is `expected`. */
export async function expectLoads(
  store: HostedWorldStore,
  expected: HostedWorldRecord | null,
  label = "load()",
): Promise<void> {
  if (store.claim)
    expectSame("For a world that nobody holds, claim().ok", (await store.claim({ onLost() {} })).ok, true);
  expectRecord(label, await store.load(), expected);
}

/** Throws unless a record has the revision and snapshot of `expected`. It may have other fields. */
export function expectRecord(label: string, found: HostedWorldRecord | null, expected: HostedWorldRecord | null): void {
  expectSame(label, found && { revision: found.revision, snapshot: found.snapshot }, expected);
}
