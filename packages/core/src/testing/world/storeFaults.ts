import { checkChoice, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { MAX_DELAY_MS } from "../../base/scheduler.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type { HostedWorldStore } from "../../persist/worldStore.js";
import type { SimulatedProcess } from "./simulatedProcess.js";

/** The state of a simulated store. */
export interface StoreConditions {
  /** How long a load or a write takes. It takes effect halfway, so a crash can fall on either side. Defaults to 0. */
  readonly latencyMs: number;
  /** The share of writes, from 0 to 1, that are lost and reject. */
  readonly failureRate: number;
  /** The share of the other writes that are stored, and yet reject. */
  readonly falseFailureRate: number;
  /** Every load and write rejects, or waits until the outage ends. */
  readonly outage: "rejects" | "hangs" | false;
}

const NO_FAULTS = { failureRate: 0, falseFailureRate: 0, outage: false } as const;
const PERFECT_STORE: StoreConditions = { latencyMs: 0, ...NO_FAULTS };
const WRITES: readonly (keyof HostPersistence)[] = ["savePlan", "saveServer", "appendFeed"];

/** What a simulated store rejects with. */
export class SimulatedStoreError extends Error {}

/** Stands between hosts and their stores, and makes those slow and unreliable. */
export class StoreFaults {
  private conditions = PERFECT_STORE;
  private readonly hung: (() => void)[] = [];

  constructor(private readonly random: () => number) {}

  set(changes: Partial<StoreConditions>): void {
    checkOptions("A store", changes, Object.keys(PERFECT_STORE));
    const { latencyMs, failureRate, falseFailureRate, outage } = this.conditions;
    this.conditions = {
      latencyMs: checkNumber("latencyMs", changes.latencyMs ?? latencyMs, 0, MAX_DELAY_MS),
      failureRate: checkNumber("failureRate", changes.failureRate ?? failureRate, 0, 1),
      falseFailureRate: checkNumber("falseFailureRate", changes.falseFailureRate ?? falseFailureRate, 0, 1),
      outage: checkChoice("outage", changes.outage ?? outage, ["rejects", "hangs", false]),
    };
    if (this.conditions.outage !== "hangs") for (const release of this.hung.splice(0)) release();
  }

  heal(): void {
    this.set(NO_FAULTS);
  }

  /** A store as one host has it. Once that host is dead, its calls neither take effect nor settle. */
  wrap(store: HostedWorldStore, host: SimulatedProcess): HostedWorldStore {
    const write =
      <T>(method: (data: T) => Promise<void>) =>
      (data: T): Promise<void> =>
        this.write(host, () => method.call(store, data));
    const { far } = store;
    return {
      load: () => this.call(host, () => store.load()),
      save: write(store.save),
      commit: store.commit && write(store.commit),
      far: far && {
        loadNear: () => this.call(host, () => far.loadNear()),
        read: (chunkKey) => this.call(host, () => far.read(chunkKey)),
        readWorld: () => this.call(host, () => far.readWorld()),
      },
      delete: store.delete && write<void>(store.delete),
      claim: store.claim?.bind(store),
      close: store.close?.bind(store),
    };
  }

  /** A host's records, behind the same faults. */
  wrapRecords(records: HostPersistence, host: SimulatedProcess): HostPersistence {
    return new Proxy(records, {
      get: (_, name: keyof HostPersistence) => {
        const method = records[name] as ((...args: unknown[]) => Promise<unknown>) | undefined;
        const through = WRITES.includes(name) ? "write" : "call";
        return method && ((...args: unknown[]) => this[through](host, () => method.apply(records, args)));
      },
    });
  }

  private write<T>(host: SimulatedProcess, work: () => Promise<T>): Promise<T> {
    return this.call(host, async () => {
      const { failureRate, falseFailureRate } = this.conditions;
      if (this.random() < failureRate) throw new SimulatedStoreError("The simulated store lost a write.");
      const result = await work();
      if (this.random() < falseFailureRate) throw new SimulatedStoreError("The simulated store lost its answer.");
      return result;
    });
  }

  private async call<T>(host: SimulatedProcess, work: () => Promise<T>): Promise<T> {
    await this.travel(host);
    if (this.conditions.outage === "hangs") await new Promise<void>((go) => this.hung.push(() => host.run(go)));
    try {
      if (this.conditions.outage === "rejects") throw new SimulatedStoreError("The simulated store is down.");
      return await work();
    } finally {
      await this.travel(host);
    }
  }

  private travel(host: SimulatedProcess): Promise<void> {
    const { latencyMs } = this.conditions;
    return new Promise((arrive) => (latencyMs > 0 ? host.scheduler.after(latencyMs / 2, arrive) : host.run(arrive)));
  }
}
