import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { HostedWorldRecord } from "@jgengine/core/runtime/hostedWorldStore";
import { fileWorldPersistence } from "@jgengine/node";
import { sqlWorldPersistence } from "@jgengine/sql";
import pg from "pg";
import { freePort } from "../testing/localServer.js";
import { startPostgres } from "../testing/startPostgres.js";
import type { Flaw } from "./flaws.js";
import { HostProcess } from "./hostProcess.js";

const WORLD = { gameId: "bank", serverId: "bank" };
const LEASE_MS = 400;
const STORE_TIMEOUT_MS = 1500;
/** Beyond `STORE_TIMEOUT_MS`, so that some outages are ridden out and some make commands fail. */
const LONGEST_OUTAGE_MS = 2000;

/** Something to do to a deployment. It resolves once that is whole again. */
export interface Fault {
  readonly name: string;
  /** `share` is a seeded number from 0 to 1. `served` resolves once every client is being served again. */
  strike(share: number, served: () => Promise<void>): Promise<void>;
}

/** Hosts and their store. */
export interface Deployment {
  readonly hosts: readonly HostProcess[];
  /** They are dealt like a deck of cards, so one that is listed twice comes twice as often. */
  readonly faults: readonly Fault[];
  /** Reads the world, once every host is dead. */
  load(): Promise<HostedWorldRecord | null>;
}

/** What a deployment is made from. */
export interface Site {
  readonly script: string;
  readonly folder: string;
  readonly flaw: Flaw | undefined;
  defer(undo: () => Promise<void>): void;
}

/** The deployments by the name of their store. Their hosts are not started yet. */
export const DEPLOYMENTS = { files: onFiles, postgres: onPostgres };

async function onFiles({ script, folder: parent, flaw }: Site): Promise<Deployment> {
  const folder = join(parent, "data");
  const host = new HostProcess(script, { port: await freePort(), store: { folder }, flaw });
  return {
    hosts: [host],
    faults: [{ name: "SIGKILL", strike: () => host.kill().then(() => host.start()) }],
    load() {
      const persistence = fileWorldPersistence(folder);
      return persistence.store(WORLD).load().finally(persistence.close);
    },
  };
}

async function onPostgres({ script, flaw, defer }: Site): Promise<Deployment> {
  const cluster = await startPostgres();
  defer(cluster.destroy);
  const store = { databaseUrl: cluster.url, leaseMs: LEASE_MS };
  const ports = new Set<number>();
  while (ports.size < 2) ports.add(await freePort());
  const hosts = [...ports].map(
    (port) => new HostProcess(script, { port, store, flaw, storeTimeoutMs: STORE_TIMEOUT_MS }),
  );

  // No connection is kept, as none would outlast a restart.
  function withPool<T>(use: (pool: pg.Pool) => Promise<T>): Promise<T> {
    const pool = new pg.Pool({ connectionString: cluster.url });
    return use(pool).finally(() => pool.end());
  }

  async function owner(): Promise<HostProcess> {
    const { rows } = await withPool((pool) =>
      pool.query<{ owner_url: string }>("SELECT owner_url FROM jgengine_worlds"),
    );
    const found = hosts.find(({ url }) => JSON.stringify(url) === rows[0]?.owner_url);
    if (!found) throw new Error(`Clients are being served, but no host has the lease: ${JSON.stringify(rows)}`);
    return found;
  }

  const kill: Fault = {
    name: "SIGKILL",
    async strike(share, served) {
      const host = await owner();
      await host.kill();
      // Half of the time it stays away until the other has taken over, and otherwise the two race for the world.
      if (share < 0.5) await served();
      await host.start();
    },
  };
  const pause: Fault = {
    name: "SIGSTOP",
    async strike(_, served) {
      const host = await owner();
      host.signal("SIGSTOP");
      await served();
      host.signal("SIGCONT");
    },
  };
  const outage = (name: string, stop: () => Promise<void>): Fault => ({
    name,
    async strike(share) {
      await stop();
      await setTimeout(share * LONGEST_OUTAGE_MS);
      await cluster.start();
    },
  });
  const outages = [outage("database restart", cluster.stop), outage("database crash", cluster.crash)];
  return {
    hosts,
    faults: [kill, kill, kill, kill, pause, pause, ...outages],
    load: () => withPool((pool) => sqlWorldPersistence(pool).store(WORLD).load()),
  };
}
