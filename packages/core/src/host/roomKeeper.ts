import type { ErrorReporter } from "../base/errors.js";
import { refuse } from "../base/result.js";
import type { WorldClaimant } from "../persist/worldStore.js";
import type { HostedWorld } from "./hostedWorld.js";
import { type HostOutcome, type HostRefusal, LoadError, STORE_UNAVAILABLE } from "./hostRefusal.js";
import { LEASE_LOST, Room, type RoomOptions } from "./room.js";
import { type RoomPolicy, resolveRoomRules } from "./rooms/roomRules.js";
import { withDeadline } from "./withDeadline.js";

/** Names one world. */
export interface WorldAddress {
  readonly gameId: string;
  readonly serverId: string;
}

/**
 * Claims and loads a world, or gives null for a game that is not hosted here. `report` names the world in what it is
 * told.
 */
export type WorldLoader = (
  address: WorldAddress,
  report: ErrorReporter,
  claimant: WorldClaimant,
) => Promise<HostedWorld | null>;

/** What a room keeper takes from its host. */
export interface RoomKeeperOptions extends Omit<RoomOptions, "report" | "onClose" | "rules"> {
  readonly policy: RoomPolicy;
  readonly loadWorld: WorldLoader;
  readonly onError: ErrorReporter;
  readonly publicUrl: string | undefined;
  readonly maxWorlds: number;
  /** Why a world that has just loaded may not open, if there is a reason. */
  objection(address: WorldAddress, world: Pick<HostedWorld, "isNew">): HostRefusal | undefined;
}

type Found = HostOutcome<{ readonly room: Room }>;

const MAX_DROPPED = 100_000;
const VANISHED: HostRefusal = {
  reason: "world-unavailable",
  detail: "The world's save has gone missing. The server's log has more.",
};

/** Gives each world one room at a time. It waits for no store longer than `storeTimeoutMs`. */
export class RoomKeeper {
  private readonly rooms = new Map<string, Room>();
  private readonly loading = new Map<string, Promise<Found>>();
  private readonly releasing = new Map<string, Promise<void>>();
  /** Worlds that had a save when a failure closed them. They must not come back empty. */
  private readonly dropped = new Set<string>();

  constructor(private readonly options: RoomKeeperOptions) {}

  all(): Room[] {
    return [...this.rooms.values()];
  }

  loadedAt(address: WorldAddress): Room | undefined {
    return this.rooms.get(keyOf(address));
  }

  /**
   * The room of a world, which is loaded if need be. Those who ask meanwhile share that load. One that `isListed` in the
   * directory counts as no new world, even if its game saves nothing.
   */
  async roomAt(address: WorldAddress, isListed = false): Promise<Found> {
    const { rooms, loading } = this;
    const key = keyOf(address);
    const room = rooms.get(key);
    if (room) return { ok: true, room };
    if (!loading.has(key)) {
      if (rooms.size + loading.size >= this.options.maxWorlds) return refuse("too-many-worlds");
      loading.set(key, this.load(key, address, isListed));
    }
    return loading.get(key) as Promise<Found>;
  }

  /** Resolves once the loads that are under way have ended. */
  async loaded(): Promise<void> {
    await Promise.all(this.loading.values());
  }

  /** Resolves once the rooms that have closed have let go of their stores, or have had the time to. */
  async released(): Promise<void> {
    const { scheduler, storeTimeoutMs } = this.options;
    await withDeadline<unknown>(scheduler, storeTimeoutMs, Promise.all(this.releasing.values()), () => {});
  }

  private async load(key: string, address: WorldAddress, isListed: boolean): Promise<Found> {
    const { scheduler, storeTimeoutMs, onError } = this.options;
    const name = `world ${JSON.stringify(address.serverId)} of game ${JSON.stringify(address.gameId)}`;
    const report: ErrorReporter = (error, source) => onError(error, `${source} in ${name}`);
    let isLate = false;
    try {
      const opening = this.open(key, address, isListed, report, () => isLate);
      return await withDeadline(scheduler, storeTimeoutMs, opening, () => {
        isLate = true;
        onError(new Error(`The world did not load within storeTimeoutMs, ${storeTimeoutMs} ms.`), `loading ${name}`);
        return { ok: false, ...STORE_UNAVAILABLE };
      });
    } catch (error) {
      const isExplained = error instanceof LoadError;
      if (!isExplained || "cause" in error) onError(isExplained ? error.cause : error, `loading ${name}`);
      if (isExplained) return { ok: false, ...error.refusal };
      return refuse("world-unavailable", "The world could not be loaded. The server's log has the cause.");
    } finally {
      this.loading.delete(key);
    }
  }

  private async open(
    key: string,
    address: WorldAddress,
    isListed: boolean,
    report: ErrorReporter,
    isLate: () => boolean,
  ): Promise<Found> {
    const { options, rooms, releasing } = this;
    // The last room's write may still be on its way, and must not land on top of the next one's.
    await releasing.get(key);
    if (isLate()) return { ok: false, ...STORE_UNAVAILABLE };
    let room: Room | undefined;
    let lost: HostRefusal | undefined;
    const onLost = (): void => {
      lost = LEASE_LOST;
      room?.loseLease();
    };
    const world = await options.loadWorld(address, report, { publicUrl: options.publicUrl, onLost });
    if (!world) return refuse("unknown-game", `This server has no game ${JSON.stringify(address.gameId)}.`);
    if (world.isNew && this.dropped.has(key)) {
      await world.release();
      const problem = "The store has no record of this world, though it had one while this host ran it.";
      const cause = new Error(`${problem} Put its save back, or restart the host to begin an empty world.`);
      throw new LoadError(VANISHED, cause.message, { cause });
    }
    const refusal = isLate()
      ? STORE_UNAVAILABLE
      : (lost ?? options.objection(address, { isNew: world.isNew && !isListed }));
    if (refusal) {
      await world.release();
      return { ok: false, ...refusal };
    }
    const onClose = (released: Promise<void>): void => {
      rooms.delete(key);
      if (room?.hasFailed && (world.isStored?.() ?? !world.isNew)) this.noteDropped(key);
      releasing.set(key, released);
      void released.then(() => releasing.delete(key));
    };
    try {
      const rules = resolveRoomRules(world.rooms, options.policy);
      room = new Room(address.gameId, address.serverId, world, { ...options, rules, report, onClose });
    } catch (error) {
      await world.release();
      throw error;
    }
    rooms.set(key, room);
    this.dropped.delete(key);
    return { ok: true, room };
  }

  private noteDropped(key: string): void {
    const [oldest] = this.dropped.add(key);
    if (this.dropped.size > MAX_DROPPED) this.dropped.delete(oldest);
  }
}

function keyOf({ gameId, serverId }: WorldAddress): string {
  return JSON.stringify([gameId, serverId]);
}
