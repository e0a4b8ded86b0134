import type { ErrorReporter } from "../../base/errors.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type { GameServerRecord } from "../../persist/records/hostRecords.js";
import { withDeadline } from "../withDeadline.js";
import { charterOf, type RoomEntry } from "./roomEntry.js";

/** What a directory takes from its host. */
export interface RoomDirectoryOptions {
  readonly records: Pick<HostPersistence, "listServers" | "loadMembers">;
  readonly scheduler: Scheduler;
  readonly storeTimeoutMs: number;
  readonly onError: ErrorReporter;
}

/** Null if the store failed or was too slow. */
type Reading = Promise<readonly RoomEntry[] | null>;

/** The rooms of all hosts, as they were last saved. However many ask, a game has one read under way at a time. */
export class RoomDirectory {
  private readonly readings = new Map<string, { readonly current: Reading; next?: Reading }>();

  constructor(
    private readonly options: RoomDirectoryOptions,
    private readonly onRead: (gameId: string, rooms: readonly RoomEntry[]) => void,
  ) {}

  /** Shows every save that ended before the call. */
  read(gameId: string): Reading {
    const reading = this.readings.get(gameId);
    if (reading) {
      reading.next ??= reading.current.then(() => this.readings.get(gameId)?.current ?? this.read(gameId));
      return reading.next;
    }
    const current = this.fetch(gameId).finally(() => this.readings.delete(gameId));
    this.readings.set(gameId, { current });
    return current;
  }

  private async fetch(gameId: string): Reading {
    const { records, scheduler, storeTimeoutMs, onError } = this.options;
    try {
      const entries = records.listServers(gameId).then((all) => Promise.all(all.map((one) => this.entryOf(one))));
      const read = await withDeadline<RoomEntry[] | null>(scheduler, storeTimeoutMs, entries, () => null);
      if (!read) throw new Error(`The store did not answer within storeTimeoutMs, ${storeTimeoutMs} ms.`);
      this.onRead(gameId, read);
      return read;
    } catch (error) {
      onError(error, `listing the rooms of game ${JSON.stringify(gameId)}`);
      return null;
    }
  }

  private async entryOf(record: GameServerRecord): Promise<RoomEntry> {
    const { serverId, topology = "rooms", slotsPerServer, memberUserIds, updatedAt, live } = record;
    const members = live || topology === "rooms" ? memberUserIds : await this.options.records.loadMembers(serverId);
    const memberCount = members.length;
    return { ...charterOf(record), serverId, topology, slotsPerServer, memberUserIds, memberCount, updatedAt, ...live };
  }
}
