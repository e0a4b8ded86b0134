import { memoryPersistence } from "@jgengine/core/host";
import { asyncMemoryWorldStore } from "@jgengine/core/runtime/hostedWorldSession";
import type { HostedWorldStore, WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";

/** Keeps each world in memory: it outlasts being unloaded and its server being closed, but not the process. */
export function memoryWorldPersistence(): WorldPersistence {
  const stores = new Map<string, HostedWorldStore>();
  return {
    records: memoryPersistence(),
    store({ gameId, serverId }) {
      const key = JSON.stringify([gameId, serverId]);
      const load: HostedWorldStore["load"] = async () => stores.get(key)?.load() ?? null;
      return {
        load,
        far: {
          loadNear: async () => stores.get(key)?.far?.loadNear() ?? null,
          read: async (chunkKey) => stores.get(key)?.far?.read(chunkKey),
          readWorld: load,
        },
        // Clients choose the ids, so a world takes no memory until it is first saved.
        save(record) {
          const store = stores.get(key) ?? asyncMemoryWorldStore();
          stores.set(key, store);
          return store.save(record);
        },
        delete: async () => void stores.delete(key),
        async commit(commit) {
          const store = stores.get(key);
          if (!store?.commit) throw new Error(`The world ${key} was never saved, so there is nothing to commit to.`);
          await store.commit(commit);
        },
      };
    },
  };
}
