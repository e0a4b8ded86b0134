import { finishAll, KeyedQueue, recordRules, type WorldWrite } from "@jgengine/core/internal";
import type { WorldClaim, WorldClaimant } from "@jgengine/core/runtime/hostedWorldStore";
import type { Connection } from "../connect.js";
import { createWriter, FENCE_REFUSALS, Tenure } from "../tenure.js";
import { uuidOf, worldKey } from "../worldKey.js";
import { encodeRecord, encodeRecords, scoreColumns } from "./encodeRecords.js";

const WRITE = `
SELECT refusal, moved::text FROM jgengine_write_records(
  $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25
)`;

interface WriteOutcome {
  readonly refusal: keyof typeof FENCE_REFUSALS | "wrong-game" | "profile-moved" | null;
  readonly moved: string | null;
}

/** One host's leases on the worlds among its records, and the writes that they fence. Each world's calls go in order. */
export class RecordWorlds {
  private readonly writer = createWriter();
  private readonly queue = new KeyedQueue();
  /** Those that were claimed and not released, even if they were lost since. */
  private readonly tenures = new Map<string, Tenure>();

  constructor(private readonly connection: Connection) {}

  claim(serverId: string, claimant: WorldClaimant): Promise<WorldClaim> {
    return this.inTurn(serverId, (tenure) => tenure.claim(claimant));
  }

  release(serverId: string): Promise<void> {
    return this.inTurn(serverId, async (tenure) => {
      await tenure.release();
      tenure.reopen();
    });
  }

  async releaseAll(): Promise<void> {
    await this.queue.settled();
    await finishAll(Array.from(this.tenures.keys(), (serverId) => this.release(serverId)));
  }

  delete(serverId: string): Promise<void> {
    return this.inTurn(serverId, (tenure) => tenure.deleteWorld());
  }

  /** Runs a statement that takes the locks of a world's rows between that world's writes, so that the two cannot deadlock. */
  between<T>(serverId: string, task: () => Promise<T>): Promise<T> {
    return this.queue.run(serverId, task);
  }

  write(write: WorldWrite): Promise<void> {
    const { serverId, server, profiles } = write;
    const { label } = worldKey({ serverId });
    return this.inTurn(serverId, async (tenure) => {
      const params = [...tenure.nextWrite(), ...columnsOf(write)];
      const [{ refusal, moved }] = await this.connection.database<WriteOutcome>(`write ${label}`, WRITE, params);
      if (refusal === null) return;
      if (refusal === "profile-moved") throw recordRules.profileMoved(serverId, profiles[Number(moved) - 1].userId);
      if (refusal === "wrong-game") throw recordRules.wrongGame(serverId, server?.gameId ?? "");
      if (refusal === "lost") tenure.lose();
      throw new Error(`Refused to write ${label}: ${FENCE_REFUSALS[refusal]}.`);
    });
  }

  private inTurn<T>(serverId: string, task: (tenure: Tenure) => Promise<T>): Promise<T> {
    return this.queue.run(serverId, () => {
      const { database, leases } = this.connection;
      const tenure = this.tenures.get(serverId) ?? new Tenure(database, leases, worldKey({ serverId }), this.writer);
      this.tenures.set(serverId, tenure);
      return task(tenure).finally(() => tenure.isBlank && this.tenures.delete(serverId));
    });
  }
}

function columnsOf({ serverId, planId, server, members, profiles, chunks, ...write }: WorldWrite): unknown[] {
  return [
    planId !== undefined,
    typeof planId === "string" ? uuidOf(planId) : null,
    JSON.stringify(serverId),
    server && uuidOf(server.gameId),
    server && encodeRecord(server),
    members.map(({ userId }) => uuidOf([serverId, userId])),
    members.map(({ isPresent }) => Boolean(isPresent)),
    encodeRecords(members),
    profiles.map(({ gameId, userId }) => uuidOf([gameId, userId])),
    profiles.map(({ gameId }) => uuidOf(gameId)),
    encodeRecords(profiles),
    chunks.map(({ chunkKey }) => uuidOf([serverId, chunkKey])),
    encodeRecords(chunks),
    write.deletedChunks.map((chunkKey) => uuidOf([serverId, chunkKey])),
    ...scoreColumns(write.scores),
  ];
}
