import { messageOf } from "@jgengine/core/internal";
import type { Database } from "./createDatabase.js";
import { columnsOf, type EncodedRow } from "./encodeRows.js";
import type { LeaseKeeper } from "./leaseKeeper.js";
import { createWriter, FENCE_REFUSALS, Tenure } from "./tenure.js";
import type { WorldKey } from "./worldKey.js";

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

type WriteRefusal = keyof typeof FENCE_REFUSALS | "wrong-base" | "lower-revision";

interface WriteOutcome {
  readonly refusal: WriteRefusal | null;
  readonly stored_revision: string | null;
  readonly stored_epoch: string;
  readonly backlog: string;
}

/** Makes one store's changes to a world, one call at a time. */
export class WorldWriter {
  readonly tenure: Tenure;
  private compaction: Promise<void> | undefined;
  private compactAtBytes = COMPACT_AT_BYTES;

  constructor(
    private readonly database: Database,
    leases: LeaseKeeper,
    private readonly world: WorldKey,
  ) {
    this.tenure = new Tenure(database, leases, world, createWriter());
  }

  async write(write: Write): Promise<void> {
    const params = [...this.tenure.nextWrite(), write.baseRevision, write.revision, ...columnsOf(write.rows)];
    const [outcome] = await this.database<WriteOutcome>(`write ${this.world.label}`, WRITE, params);
    const { refusal, stored_revision } = outcome;
    if (refusal === "lost") this.tenure.lose();
    if (refusal) throw new Error(`Refused to write ${this.world.label}: ${explain(refusal, write, stored_revision)}.`);
    const backlog = Number(outcome.backlog);
    if (backlog >= this.compactAtBytes) this.compaction ??= this.compact(outcome.stored_epoch, backlog);
  }

  /** Gives up the lease, once a compaction that needs it has ended. */
  async release(): Promise<void> {
    await this.compaction;
    await this.tenure.release();
  }

  private async compact(epoch: string, backlog: number): Promise<void> {
    const { id, label } = this.world;
    try {
      const [{ compacted }] = await this.database<{ compacted: boolean }>(`compact ${label}`, COMPACT, [id, epoch]);
      if (!compacted) this.tenure.lose(epoch);
      this.compactAtBytes = COMPACT_AT_BYTES;
    } catch (error) {
      this.compactAtBytes = backlog + COMPACT_AT_BYTES;
      process.emitWarning(messageOf(error));
    }
    this.compaction = undefined;
  }
}

function explain(refusal: WriteRefusal, { baseRevision, revision }: Write, storedRevision: string | null): string {
  switch (refusal) {
    case "wrong-base":
      return `the commit builds on revision ${baseRevision}, but ${storedRevision ?? "no world"} is stored`;
    case "lower-revision":
      return `revision ${revision} is below the stored revision ${storedRevision}`;
    default:
      return FENCE_REFUSALS[refusal];
  }
}
