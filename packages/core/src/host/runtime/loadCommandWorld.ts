import { valuesEqual } from "../../codec/plainValue.js";
import { JG_MAX_MEMBERS_PER_SERVER } from "../../game/roomCapacity.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type { GameServerRecord } from "../../persist/records/hostRecords.js";
import type { WorldClaimant } from "../../persist/worldClaim.js";
import { claimWorld } from "../claimWorld.js";
import { LoadError } from "../hostRefusal.js";
import { LIVE_RECORD_PREFIX } from "../liveRecordId.js";
import { roomsOf } from "../rooms/roomRules.js";
import { CommandWorld, type CommandWorldOptions } from "./commandWorld.js";
import { migratingRecords, upgradeRecord } from "./rowMigrations.js";
import { createEmptyServerRow } from "./snapshot.js";
import { WorldRows } from "./worldRows.js";

/** The `serverId`s that this process has loaded from each store, whose own lock cannot tell two hosts in it apart. */
const loadedIds = new WeakMap<HostPersistence, Set<string>>();

/** Claims and loads a command world, or makes it. */
export async function loadCommandWorld(
  serverId: string,
  claimant: WorldClaimant,
  given: Omit<CommandWorldOptions, "onRelease"> & { readonly records: HostPersistence },
): Promise<CommandWorld> {
  const { records, runtime } = given;
  const loaded = loadedIds.get(records) ?? new Set();
  loadedIds.set(records, loaded);
  if (serverId.startsWith(LIVE_RECORD_PREFIX) || loaded.has(serverId)) throw taken(serverId);
  loaded.add(serverId);
  const options = {
    ...given,
    records: migratingRecords(records, runtime),
    onRelease: () => void loaded.delete(serverId),
  };
  let isClaimed = false;
  try {
    const leaseMs = await claimWorld({ claim: records.claim?.bind(records, serverId) }, claimant);
    isClaimed = true;
    const stored = await records.loadServer(serverId);
    if (stored && stored.gameId !== runtime.gameId) throw taken(serverId);
    const rules = { topology: roomsOf(runtime).topology, save: runtime.save };
    const record = stored ? upgradeRecord(runtime, stored) : newRecord(serverId, options);
    const rows = new WorldRows({ ...record, ...rules }, !stored, options);
    if (stored && !valuesEqual(rules, { topology: stored.topology, save: stored.save })) rows.describe(rules);
    const world = new CommandWorld(rows, !stored, leaseMs, options);
    await world.boot();
    return world;
  } catch (error) {
    if (isClaimed) await records.release?.(serverId).catch((cause) => given.report(cause, "closing the store"));
    options.onRelease();
    throw error;
  }
}

/** The refusal of a `serverId` that is another game's, or another host's in this process. */
export function taken(serverId: string): LoadError {
  const detail = `The serverId ${JSON.stringify(serverId)} is taken by another game or host.`;
  return new LoadError({ reason: "id-taken", detail }, detail);
}

function newRecord(serverId: string, { runtime, wallClock }: CommandWorldOptions): GameServerRecord {
  const now = wallClock();
  return {
    serverId,
    gameId: runtime.gameId,
    status: "open",
    memberUserIds: [],
    slotsPerServer: JG_MAX_MEMBERS_PER_SERVER,
    save: runtime.save,
    serverState: createEmptyServerRow(),
    sessionPlayers: {},
    revision: 0,
    createdAt: now,
    updatedAt: now,
  };
}
