import type { HostedWorldStore } from "@jgengine/core/runtime/hostedWorldStore";
import type { ServerMetrics } from "./serverMetrics.js";

/** The same store, with its writes timed and its failures counted. It has just the optional methods that `store` has. */
export function timeWrites(store: HostedWorldStore, { saves, totals }: ServerMetrics): HostedWorldStore {
  const timed =
    <T>(write: (written: T) => Promise<void>) =>
    async (written: T): Promise<void> => {
      const startMs = performance.now();
      try {
        await write(written);
      } catch (error) {
        totals.failedSaves++;
        throw error;
      }
      saves.add(performance.now() - startMs);
    };
  return {
    load: () => store.load(),
    save: timed((record) => store.save(record)),
    commit: store.commit && timed(store.commit.bind(store)),
    far: store.far,
    claim: store.claim?.bind(store),
    delete: store.delete?.bind(store),
    close: store.close?.bind(store),
  };
}
