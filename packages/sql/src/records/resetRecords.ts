import { randomUUID } from "node:crypto";
import { recordRules } from "@jgengine/core/internal";
import type { GameServerRecord, PlayerProfileRecord } from "@jgengine/core/runtime/hostPersistence";
import type { NormalizedScenarioReset } from "@jgengine/core/runtime/persistenceScope";
import type { Database } from "../createDatabase.js";
import { uuidOf, worldKey } from "../worldKey.js";
import { decodeRecord, encodeRecords } from "./encodeRecords.js";

const SERVERS = "SELECT xmin::text AS version, data FROM jgengine_servers WHERE";
const PROFILES = "SELECT xmin::text AS version, holder_name, data FROM jgengine_profiles WHERE data IS NOT NULL AND";
const RESET = "SELECT refusal FROM jgengine_reset($1, $2, $3, $4, $5, $6, $7, $8, $9)";

const ACTION = "reset the scenario";
const MAX_ATTEMPTS = 5;

interface VersionedRow {
  readonly version: string;
  readonly holder_name: string | null;
  readonly data: Uint8Array;
}

/** Carries out a reset. The database cannot decode records, so they are read, changed here, and put back if still current. */
export async function resetRecords(database: Database, reset: NormalizedScenarioReset, now: number): Promise<void> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const refusal = await tryReset(database, reset, now);
    if (refusal === null) return;
    if (refusal === "owned") {
      throw new Error(
        `Refused to ${ACTION}: a host holds the lease of one of its worlds. Drain or stop that host first.`,
      );
    }
  }
  throw new Error(`Refused to ${ACTION}: its records changed during each of ${MAX_ATTEMPTS} attempts. Try again.`);
}

async function tryReset(database: Database, reset: NormalizedScenarioReset, now: number): Promise<string | null> {
  const { gameId, serverId } = reset;
  const serverRows = await (serverId === null
    ? database<VersionedRow>(ACTION, `${SERVERS} game = $1`, [uuidOf(gameId)])
    : database<VersionedRow>(ACTION, `${SERVERS} world = $1`, [uuidOf({ serverId })]));
  const servers = serverRows.map(({ data }) => decodeRecord<GameServerRecord>(ACTION, data));
  for (const server of servers) if (server.gameId !== gameId) throw recordRules.wrongGame(server.serverId, gameId);

  const profiles = (await readProfiles(database, reset, servers)).flatMap(({ version, holder_name, data }) => {
    const held = { record: decodeRecord<PlayerProfileRecord>(ACTION, data), heldBy: JSON.parse(holder_name ?? "null") };
    const record = held.record.gameId === gameId && recordRules.resetProfile(held, servers, reset, now);
    return record ? [{ version, record }] : [];
  });
  const worlds = servers.map(({ serverId }) => worldKey({ serverId }));
  const [{ refusal }] = await database<{ refusal: string | null }>(ACTION, RESET, [
    randomUUID(),
    reset.wipeChunks,
    worlds.map(({ id }) => id),
    worlds.map(({ name }) => name),
    serverRows.map(({ version }) => version),
    encodeRecords(servers.map((server) => recordRules.resetServer(server, reset, now))),
    profiles.map(({ record }) => uuidOf([gameId, record.userId])),
    profiles.map(({ version }) => version),
    encodeRecords(profiles.map(({ record }) => record)),
  ]);
  return refusal;
}

async function readProfiles(
  database: Database,
  { gameId, serverId, resetPlayers }: NormalizedScenarioReset,
  servers: readonly GameServerRecord[],
): Promise<VersionedRow[]> {
  if (resetPlayers === "none") return [];
  if (serverId === null) return database(ACTION, `${PROFILES} game = $1`, [uuidOf(gameId)]);
  const members = servers.flatMap(({ memberUserIds }) => memberUserIds.map((userId) => uuidOf([gameId, userId])));
  return database(ACTION, `${PROFILES} (holder = $1 OR profile = ANY ($2))`, [uuidOf({ serverId }), members]);
}
