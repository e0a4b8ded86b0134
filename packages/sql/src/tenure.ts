import { randomUUID } from "node:crypto";
import { checkString } from "@jgengine/core/internal";
import type { WorldClaim, WorldClaimant } from "@jgengine/core/runtime/hostedWorldStore";
import type { Database } from "./createDatabase.js";
import type { LeaseKeeper } from "./leaseKeeper.js";
import type { WorldKey } from "./worldKey.js";

const CLAIM = "SELECT granted::text, held_at FROM jgengine_claim($1, $2, $3, $4, $5, $6)";
const RELEASE = "SELECT jgengine_release($1, $2, $3)";
const DELETE = "SELECT refusal FROM jgengine_delete($1, $2, $3, $4, $5, $6)";

/** Why the database keeps a write out, whatever it holds. */
export const FENCE_REFUSALS = {
  lost: "this store has lost ownership, because its lease was released or another has taken the world",
  owned: "a host holds its lease. Drain or stop that host first",
  overtaken: "a later write of this store has overtaken it",
} as const;

/** Who makes calls, and how many they have made. */
export interface Writer {
  readonly id: string;
  turn: number;
}

/** A writer that the database has not met. */
export function createWriter(): Writer {
  return { id: randomUUID(), turn: 0 };
}

/** Throws unless `claim` was given a claimant. */
export function checkClaimant(claimant: WorldClaimant): void {
  if (typeof claimant?.onLost !== "function") throw new TypeError("claim takes { onLost(), publicUrl? }.");
  if (claimant.publicUrl !== undefined) checkString("publicUrl", claimant.publicUrl);
}

/**
 * One writer's right to one world, used one call at a time. The epoch keeps out a former owner. The turn, which rises
 * with each call, keeps out this writer's own past: a statement that it gave up on may still be on its way.
 */
export class Tenure {
  /** The epoch of the last lease. It outlasts the lease, so that later writes are refused rather than made without one. */
  private epoch: string | null = null;
  /** Set before a claim is sent, as it may succeed without a reply. */
  private mayHoldLease = false;

  constructor(
    private readonly database: Database,
    private readonly leases: LeaseKeeper,
    private readonly world: WorldKey,
    private readonly writer: Writer,
  ) {}

  /** Whether a new one would do the same. */
  get isBlank(): boolean {
    return this.epoch === null && !this.mayHoldLease;
  }

  async claim(claimant: WorldClaimant): Promise<WorldClaim> {
    const { leaseMs } = this.leases;
    this.mayHoldLease = true;
    const [{ granted, held_at }] = await this.database<{ granted: string | null; held_at: string | null }>(
      `claim ${this.world.label}`,
      CLAIM,
      [...this.nextCall(), JSON.stringify(claimant.publicUrl) ?? null],
    );
    if (this.epoch !== granted) this.lose();
    if (granted === null) {
      this.mayHoldLease = false;
      return held_at === null ? { ok: false, leaseMs } : { ok: false, leaseMs, ownerUrl: JSON.parse(held_at) };
    }
    this.epoch = granted;
    this.leases.keep({ worldId: this.world.id, epoch: granted, onLost: () => claimant.onLost() });
    return { ok: true, leaseMs };
  }

  /** The first six parameters of a write. */
  nextWrite(): unknown[] {
    return [...this.nextCall(), this.epoch];
  }

  /** Deletes the world, as a write that the lease fences. */
  async deleteWorld(): Promise<void> {
    const action = `delete ${this.world.label}`;
    const [{ refusal }] = await this.database<{ refusal: keyof typeof FENCE_REFUSALS | null }>(
      action,
      DELETE,
      this.nextWrite(),
    );
    if (refusal === "lost") this.lose();
    if (refusal) throw new Error(`Refused to ${action}: ${FENCE_REFUSALS[refusal]}.`);
  }

  /** Tells the claimant that the lease is gone, if it is still the one of `epoch`. */
  lose(epoch: string | null = this.epoch): void {
    if (epoch !== null && epoch === this.epoch) this.leases.lose(epoch);
  }

  /** Gives up the lease, if there is one. Should that fail, the lease runs out by itself. */
  async release(): Promise<void> {
    if (this.epoch !== null) this.leases.drop(this.epoch);
    if (!this.mayHoldLease) return;
    await this.database(`release ${this.world.label}`, RELEASE, [this.world.id, this.writer.id, ++this.writer.turn]);
    this.mayHoldLease = false;
  }

  /** Lets a writer that has released its lease write without one. */
  reopen(): void {
    if (!this.mayHoldLease) this.epoch = null;
  }

  private nextCall(): unknown[] {
    return [this.world.id, this.world.name, this.writer.id, ++this.writer.turn, this.leases.interval];
  }
}
