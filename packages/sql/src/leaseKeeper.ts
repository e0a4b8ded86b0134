import type { Database } from "./createDatabase.js";

// A locked world is passed over, so that a long write to one cannot hold up the rest. That write renews its own lease.
const RENEW = `
WITH held AS (
  SELECT * FROM unnest($1::uuid[], $2::bigint[]) AS lease (world, epoch)
), renewed AS (
  UPDATE jgengine_worlds SET lease_until = clock_timestamp() + $3::interval WHERE world IN (
    SELECT world FROM jgengine_worlds w JOIN held USING (world, epoch) FOR UPDATE OF w SKIP LOCKED
  )
)
SELECT epoch::text FROM held LEFT JOIN jgengine_worlds w USING (world, epoch) WHERE w.name IS NULL`;

// One renewal may hang on a dead connection while another gets through, and an outage piles up no more than these.
const MAX_RENEWALS_UNDER_WAY = 3;

/** One tenure of a world. No two have the same epoch, whatever their worlds. */
export interface Lease {
  readonly worldId: string;
  readonly epoch: string;
  onLost(): void;
}

/** Renews any number of leases with one statement, three times per lease. It does not keep a process alive. */
export class LeaseKeeper {
  /** The length of a lease as a Postgres `interval`. */
  readonly interval: string;
  private readonly leases = new Map<string, Lease>();
  private timer: NodeJS.Timeout | undefined;
  private underWay = 0;

  constructor(
    private readonly database: Database,
    readonly leaseMs: number,
  ) {
    this.interval = `${leaseMs} milliseconds`;
  }

  keep(lease: Lease): void {
    this.leases.set(lease.epoch, lease);
    this.timer ??= setInterval(() => void this.renew(), this.leaseMs / 3).unref();
  }

  /** Stops renewing a lease. */
  drop(epoch: string): void {
    this.leases.delete(epoch);
    if (this.leases.size > 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }

  /** Drops a lease that has passed to another, and tells its holder unless it was dropped before. */
  lose(epoch: string): void {
    const lease = this.leases.get(epoch);
    this.drop(epoch);
    try {
      lease?.onLost();
    } catch (error) {
      process.emitWarning(`A claimant's onLost threw: ${String(error)}`);
    }
  }

  private async renew(): Promise<void> {
    if (this.underWay === MAX_RENEWALS_UNDER_WAY) return;
    const worldIds = Array.from(this.leases.values(), (lease) => lease.worldId);
    const params = [worldIds, [...this.leases.keys()], this.interval];
    this.underWay++;
    // A failure says nothing about who owns a world. The next renewal or write finds that out.
    const lost = await this.database<{ epoch: string }>("renew leases", RENEW, params).catch(() => []);
    this.underWay--;
    for (const { epoch } of lost) this.lose(epoch);
  }
}
