// Counts what a live world scored exactly once, although the world and the records are two stores:
//
// 1. Hold the claim on the outbox's id in the records, which shuts out a former host's late write.
// 2. Seal what is owed into a batch, and save the world. Only the world's owner can.
// 3. Store the batch as a plan. The records ignore a plan whose id is that of the last one.
// 4. Forget the batch. That is saved with the next one's seal at the latest, so a crash repeats only the last plan.

import type { LeaderboardOutbox, OutboxBatch } from "../../../gameplay/leaderboardOutbox.js";
import type { ServerPersistPlan } from "../../../persist/records/hostRecords.js";
import type { SocialScope } from "../socialScope.js";

const INTERVAL_MS = 1000;

/** Moves a live world's outbox into the records. */
export class OutboxPublisher {
  private last: Promise<unknown> | undefined;
  /** It has not begun, so it will cover all who ask now. */
  private next: Promise<boolean> | undefined;
  private isScheduled = false;
  private isClaimed = false;
  private isClosed = false;
  /** Not the world's own id, since any other plan under it would make the records forget the last batch. */
  private readonly id: string;

  constructor(
    private readonly scope: SocialScope,
    private readonly outbox: LeaderboardOutbox,
    private readonly saveWorld: () => Promise<boolean>,
  ) {
    this.id = `${scope.recordId} leaderboards`;
  }

  get isOwing(): boolean {
    return !this.outbox.isEmpty();
  }

  /** Publishes within a second, and again each second while that fails. */
  soon(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    this.scope.after(INTERVAL_MS, async () => {
      await this.now();
      this.isScheduled = false;
      if (this.isOwing) this.soon();
    });
  }

  /** Resolves with whether all that is owed now has been counted. */
  now(): Promise<boolean> {
    this.next ??= Promise.resolve(this.last).then(() => {
      this.next = undefined;
      return this.publish();
    });
    this.last = this.next;
    return this.next;
  }

  /** Resolves once no write of its own can land any more. Undefined if it never made one. */
  close(): Promise<void> | undefined {
    this.isClosed = true;
    return this.last?.then(() => this.letGo());
  }

  private async publish(): Promise<boolean> {
    const { scope, outbox } = this;
    try {
      while (!outbox.isEmpty()) {
        if (this.isClosed || !(await this.claim()) || this.isClosed) return false;
        const batch = outbox.seal(scope.randomId());
        if (!(await this.saveWorld())) return false;
        await scope.records.savePlan(this.planOf(batch));
        if (this.isClosed) return false;
        outbox.forget();
        // An earlier batch left out what was scored since.
        if (batch.attempt === 1) break;
      }
      return true;
    } catch (error) {
      scope.report(error, "adding to leaderboards");
      await this.letGo();
      return false;
    }
  }

  private async claim(): Promise<boolean> {
    // A claim that is lost shows as a refused plan.
    this.isClaimed ||= (await this.scope.records.claim?.(this.id, { onLost() {} }))?.ok ?? true;
    return this.isClaimed;
  }

  private async letGo(): Promise<void> {
    if (!this.isClaimed) return;
    this.isClaimed = false;
    await this.scope.records.release?.(this.id).catch((error) => this.scope.report(error, "adding to leaderboards"));
  }

  private planOf({ id, increments }: OutboxBatch): ServerPersistPlan {
    const { gameId, serverId } = this.scope;
    return {
      id,
      leaderboard: increments.map((increment) =>
        increment.scope === "server" ? { ...increment, serverId } : increment,
      ),
      // Nothing has changed, so this only names the plan's owner and is not stored.
      server: {
        ...{ serverId: this.id, gameId, status: "closed", save: "none", slotsPerServer: 0, memberUserIds: [] },
        ...{ serverState: { entities: [], objects: [], session: {} }, sessionPlayers: {} },
        ...{ revision: 0, createdAt: 0, updatedAt: 0 },
      },
      changed: { serverState: false, sessionPlayers: false, revision: false, any: false },
      profiles: [],
      chunks: [],
      deletedChunks: [],
    };
  }
}
