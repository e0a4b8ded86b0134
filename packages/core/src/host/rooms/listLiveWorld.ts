import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type { GameServerRecord } from "../../persist/records/hostRecords.js";
import type { HostedWorld } from "../hostedWorld.js";
import { liveRecordId } from "../liveRecordId.js";
import type { WorldAddress } from "../roomKeeper.js";
import { charterOf, type RoomCharter, type RoomEntry } from "./roomEntry.js";

/** Where a live world is listed. */
export interface LiveListing extends WorldAddress {
  readonly records: Pick<HostPersistence, "saveServer" | "deleteServer">;
}

/**
 * Gives a live world a shelf. The charter is one of the world's own rows, so that no loss of the directory can make a
 * private room public. The directory's copy is written as the last part of a save, and so shares its retries.
 */
export function listLiveWorld(world: HostedWorld, listing: LiveListing): HostedWorld {
  const rows = world.rows<RoomCharter>("room");
  const { delete: deleteWorld } = world;
  let unlisted: GameServerRecord | undefined;
  return {
    ...world,
    shelf: {
      read: () => rows.get(""),
      put(entry) {
        const charter = charterOf(entry);
        if (charter.status !== rows.get("")?.status) world.atomically(() => rows.put("", charter));
        unlisted = recordOf(entry, listing);
      },
    },
    // The listing goes last, so that a world whose deletion was cut short is found again.
    delete: deleteWorld && (() => deleteWorld().then(() => listing.records.deleteServer?.(liveRecordId(listing)))),
    async save() {
      const record = unlisted;
      await world.save();
      if (record) await listing.records.saveServer(record);
      if (unlisted === record) unlisted = undefined;
    },
  };
}

function recordOf({ serverId, memberCount, ...entry }: RoomEntry, address: WorldAddress): GameServerRecord {
  return {
    ...entry,
    gameId: address.gameId,
    serverId: liveRecordId(address),
    live: { serverId, memberCount },
    memberUserIds: entry.topology === "rooms" ? [...entry.memberUserIds] : [],
    save: "none",
    serverState: { entities: [], objects: [], session: {} },
    sessionPlayers: {},
    revision: 0,
  };
}
