import type { ErrorReporter } from "../../base/errors.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type { HostRefusal } from "../hostRefusal.js";
import type { RoomKeeper, WorldAddress } from "../roomKeeper.js";
import type { RoomEntry } from "./roomEntry.js";
import type { RoomPolicy } from "./roomRules.js";

/** What a sweeper takes from its host. */
export interface RoomSweeperOptions extends Pick<RoomPolicy, "keepEmptyRoomsMs"> {
  readonly keeper: RoomKeeper;
  readonly records: Pick<HostPersistence, "loadServer" | "deleteServer">;
  readonly scheduler: Scheduler;
  readonly onError: ErrorReporter;
  wallClock(): number;
  farewell(): HostRefusal | undefined;
}

const SWEEP_INTERVAL_MS = 60_000;

/** Deletes rooms that have long been empty. It loads each first, so that it holds the lease and nobody can be in it. */
export class RoomSweeper {
  /** By game, when the next sweep may start. It has only those that had rooms to delete. */
  private readonly nextAtMs = new Map<string, number>();

  constructor(private readonly options: RoomSweeperOptions) {
    if (options.keepEmptyRoomsMs !== undefined && !options.records.deleteServer)
      throw new TypeError("keepEmptyRoomsMs needs a persistence with deleteServer, as the built-in ones have.");
  }

  /** Starts on the old rooms of a directory that was just read, unless it did so lately. */
  consider(gameId: string, rooms: readonly RoomEntry[]): void {
    const { scheduler, keepEmptyRoomsMs } = this.options;
    if (keepEmptyRoomsMs === undefined || scheduler.now() < (this.nextAtMs.get(gameId) ?? -Infinity)) return;
    const old = rooms.filter((room) => room.topology === "rooms" && room.memberCount === 0 && this.isOld(room));
    if (old.length > 0) void this.sweep(gameId, old);
  }

  private async sweep(gameId: string, rooms: readonly RoomEntry[]): Promise<void> {
    const { scheduler, onError, farewell } = this.options;
    this.nextAtMs.set(gameId, Infinity);
    try {
      for (const { serverId } of rooms) if (!farewell()) await this.delete({ gameId, serverId });
    } catch (error) {
      onError(error, `deleting the empty rooms of game ${JSON.stringify(gameId)}`);
    }
    this.nextAtMs.set(gameId, scheduler.now() + SWEEP_INTERVAL_MS);
  }

  private async delete(address: WorldAddress): Promise<void> {
    const { keeper, records } = this.options;
    if (keeper.loadedAt(address)) return;
    const found = await keeper.roomAt(address, true);
    if (!found.ok) return;
    const { room } = found;
    try {
      if (!room.world.delete)
        throw new TypeError("keepEmptyRoomsMs needs world stores with delete(), as the built-in ones have.");
      // Another host may have had players in it since the directory was read.
      const record = await records.loadServer(room.recordId);
      if (record && this.isOld(record) && room.door.rules.topology === "rooms") await room.deleteIfUnused();
    } finally {
      await room.turnAway();
    }
  }

  private isOld({ updatedAt }: { updatedAt: number }): boolean {
    return this.options.wallClock() - updatedAt >= (this.options.keepEmptyRoomsMs as number);
  }
}
