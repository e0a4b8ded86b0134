import { randomUUID } from "node:crypto";
import { messageOf } from "@jgengine/core/host";
import type { WorldClaim, WorldClaimant } from "@jgengine/core/runtime/hostedWorldStore";
import type { Database } from "./createDatabase.js";
import { columnsOf, type EncodedRow } from "./encodeRows.js";
import type { LeaseKeeper } from "./leaseKeeper.js";
import type { WorldKey } from "./worldKey.js";

const CLAIM = "SELECT granted::text, held_at FROM jgengine_claim($1, $2, $3, $4, $5, $6)";
const RELEASE = "SELECT jgengine_release($1, $2, $3)";
const COMPACT = "SELECT jgengine_compact($1, $2) AS compacted";
const WRITE = `
SELECT refusal, stored_revision::text, stored_epoch::text, backlog::text
FROM jgengine_write($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`;

const COMPACT_AT_BYTES = 4 * 2 ** 20;

/** Rows that lead to `revision`. With a `baseRevision` of null they are the whole world. */
export interface Write {
  readonly baseRevision: number | null;
  readonly revision: number;
  readonly rows: readonly EncodedRow[];
}

interface WriteOutcome {
  readonly refusal: "lost" | "owned" | "overtaken" | "wrong-base" | "lower-revision" | null;
  readonly stored_revision: string | null;
  readonly stored_epoch: string;
  readonly backlog: string;
}

/**
 * Makes one store's changes to a world, one call at a time. The epoch keeps out a former owner. The turn, which rises
 * with each call, keeps out this writer's own past: a statement that it gave up on may still be on its way.
 */
export class WorldWriter {
  private readonly id = randomUUID();
  private turn = 0;
  /** The epoch of the last lease. It outlasts the lease, so that later writes are refused rather than made without one. */
  private epoch: string | null = null;
  /** Set before a claim is sent, as it may succeed without a reply. */
  private mayHoldLease = false;
  private compaction: Promise<void> | undefined;
  private compactAtBytes = COMPACT_AT_BYTES;

  constructor(
    private readonly database: Database,
    private readonly leases: LeaseKeeper,
    private readonly world: WorldKey,
  ) {}

  async claim(claimant: WorldClaimant): Promise<WorldClaim> {
    const { leaseMs } = this.leases;
    this.mayHoldLease = true;
    const [{ granted, held_at }] = await this.database<{ granted: string | null; held_at: string | null }>(
      `claim ${this.world.label}`,
      CLAIM,
      [...this.nextCall(), JSON.stringify(claimant.publicUrl) ?? null],
    );
    if (this.epoch !== null && this.epoch !== granted) this.leases.lose(this.epoch);
    if (granted === null) {
      this.mayHoldLease = false;
      return held_at === null ? { ok: false, leaseMs } : { ok: false, leaseMs, ownerUrl: JSON.parse(held_at) };
    }
    this.epoch = granted;
    this.leases.keep({ worldId: this.world.id, epoch: granted, onLost: () => claimant.onLost() });
    return { ok: true, leaseMs };
  }

  async write(write: Write): Promise<void> {
    const params = [...this.nextCall(), this.epoch, write.baseRevision, write.revision, ...columnsOf(write.rows)];
    const [outcome] = await this.database<WriteOutcome>(`write ${this.world.label}`, WRITE, params);
    if (outcome.refusal === "lost" && this.epoch !== null) this.leases.lose(this.epoch);
    if (outcome.refusal) throw new Error(`Refused to write ${this.world.label}: ${explainRefusal(write, outcome)}.`);
    const backlog = Number(outcome.backlog);
    if (backlog >= this.compactAtBytes) this.compaction ??= this.compact(outcome.stored_epoch, backlog);
  }

  /** Gives up the lease, if there is one. Should that fail, the lease runs out by itself. */
  async release(): Promise<void> {
    await this.compaction;
    if (this.epoch !== null) this.leases.drop(this.epoch);
    if (!this.mayHoldLease) return;
    await this.database(`release ${this.world.label}`, RELEASE, [this.world.id, this.id, ++this.turn]);
    this.mayHoldLease = false;
  }

  /** Lets a writer that has released its lease write without one. */
  reopen(): void {
    if (!this.mayHoldLease) this.epoch = null;
  }

  private nextCall(): unknown[] {
    return [this.world.id, this.world.name, this.id, ++this.turn, this.leases.interval];
  }

  private async compact(epoch: string, backlog: number): Promise<void> {
    const { id, label } = this.world;
    try {
      const [{ compacted }] = await this.database<{ compacted: boolean }>(`compact ${label}`, COMPACT, [id, epoch]);
      if (!compacted && epoch === this.epoch) this.leases.lose(epoch);
      this.compactAtBytes = COMPACT_AT_BYTES;
    } catch (error) {
      this.compactAtBytes = backlog + COMPACT_AT_BYTES;
      process.emitWarning(messageOf(error));
    }
    this.compaction = undefined;
  }
}

function explainRefusal({ baseRevision, revision }: Write, { refusal, stored_revision }: WriteOutcome): string {
  switch (refusal) {
    case "lost":
      return "this store has lost ownership, because its lease was released or another has taken the world";
    case "owned":
      return "a host holds its lease. Drain or stop that host first";
    case "wrong-base":
      return `the commit builds on revision ${baseRevision}, but ${stored_revision ?? "no world"} is stored`;
    case "lower-revision":
      return `revision ${revision} is below the stored revision ${stored_revision}`;
    default:
      return "a later write of this store has overtaken it";
  }
}
